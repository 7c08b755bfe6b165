//! Puts settings to the real resolver, and keeps the result to look at.

use crate::meta::FlagIndex;
use crate::meta::row::store_range;
use crate::resolve::log::{Checkpoint, Log, Written};
use crate::resolve::work::Work;
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::rule::state::State;
use crate::table::Table;
use crate::value::{Raw, Repr};
use crate::{Error, FlagInfo, Growing, Origin, Registry, Resolved, Settings, Shown, Store, View};
use std::{boxed::Box, fmt, vec::Vec};

/// One flag with one value. It displays as a user would type it.
/// [`Audit`](super::Audit) has an example.
#[derive(Clone)]
pub struct Setting {
    flag: FlagInfo,
    bits: u64,
    /// The bytes of a value that is neither a scalar nor in the table.
    bytes: Option<Box<[u8]>>,
}

impl Setting {
    /// A scalar, or a value that the table holds.
    pub(super) fn new(flag: FlagInfo, bits: u64) -> Self {
        Self { flag, bits, bytes: None }
    }

    /// Every value that was said in `settings`.
    pub(super) fn all_of<R: Registry, S: Store>(settings: &Settings<R, S>) -> Vec<Self> {
        let log = settings.written();
        let values = log.entries.iter().filter(|entry| entry.is_value());
        values.map(|entry| Self::copied(&log, entry)).collect()
    }

    fn copied(log: &Written<'_>, entry: &Entry) -> Self {
        let flag = log.table.flag(entry.flag);
        let range = store_range(entry.bits).filter(|_| flag.kind().repr == Repr::Span);
        Self { flag, bits: entry.bits, bytes: range.map(|range| log.text[range].into()) }
    }

    /// The flag.
    pub fn flag(&self) -> FlagInfo {
        self.flag
    }

    /// Its value.
    pub fn value(&self) -> Shown<'_> {
        self.flag.show(self.raw())
    }

    pub(super) fn index(&self) -> FlagIndex {
        self.flag.index
    }

    pub(super) fn raw(&self) -> Raw<'_> {
        match &self.bytes {
            Some(bytes) => Raw::Bytes(bytes),
            None => self.flag.table.raw(self.index(), self.bits),
        }
    }

    fn add_to(&self, log: &mut Log<'_>) -> Result<(), Error> {
        let bits = self.bytes.as_ref().map_or(Ok(self.bits), |bytes| log.keep(bytes))?;
        let position = log.entries.items().len() as u32 + 1;
        let mark =
            Mark { medium: Medium::Argument, position, ..Mark::program(Origin::CommandLine) };
        log.admit(Entry::new(Action::Set, self.index(), bits, mark))
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.flag == other.flag && self.raw() == other.raw()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.flag.table.dialect.setting(self.value()).fmt(f)
    }
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A `Resolved` without its generics.
trait AnyTrial: Send {
    /// The set with an empty log. Its values are stale until it is evaluated or cleared.
    fn start_afresh(&mut self) -> Work<'_>;
    fn view(&self) -> View<'_>;
    fn another(&self) -> Box<dyn AnyTrial>;
}

impl<R: Registry> AnyTrial for Resolved<R, Growing> {
    fn start_afresh(&mut self) -> Work<'_> {
        let mut work = self.work();
        work.log.roll_back(Checkpoint::START);
        work
    }

    fn view(&self) -> View<'_> {
        Self::view(self)
    }

    fn another(&self) -> Box<dyn AnyTrial> {
        Box::new(self.clone())
    }
}

pub(super) struct Lab {
    pub(super) table: &'static Table,
    scratch: Box<dyn AnyTrial>,
    /// The first resolution that passed. Later ones run only the checks that would see a change.
    passed: Option<Box<dyn AnyTrial>>,
}

impl Lab {
    pub(super) fn new<R: Registry>() -> Self {
        Self { table: R::TABLE, scratch: Box::new(Resolved::<R, Growing>::blank()), passed: None }
    }

    /// The last resolution. If it failed, only the flags that lead up to the failure are final.
    pub(super) fn view(&self) -> View<'_> {
        self.scratch.view()
    }

    pub(super) fn state(&self) -> State<'_> {
        self.view().state()
    }

    /// Resolves `settings`, in which the last for a flag wins.
    pub(super) fn resolve<'a>(
        &mut self,
        settings: impl IntoIterator<Item = &'a Setting>,
    ) -> Result<(), Error> {
        self.resolve_with(|log| settings.into_iter().try_for_each(|setting| setting.add_to(log)))
    }

    /// Resolves a command line.
    pub(super) fn run(&mut self, arguments: &[impl crate::Word]) -> Result<(), Error> {
        self.resolve_with(|log| parser(log).args(arguments.iter().map(crate::Word::as_word)))
    }

    fn resolve_with(
        &mut self,
        say: impl FnOnce(&mut Log<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut work, passed) = (self.scratch.start_afresh(), self.passed.as_deref());
        let earlier = passed.map(AnyTrial::view);
        say(&mut work.log).inspect_err(|_| work.clear())?;
        work.evaluate_and_compute_since(earlier.as_ref())?;
        work.check_since(earlier.as_ref())?;
        self.passed.get_or_insert_with(|| self.scratch.another());
        Ok(())
    }

    /// Whether the value is in its flag's range and passes its check.
    pub(super) fn admits(&mut self, setting: &Setting) -> bool {
        setting.add_to(&mut self.scratch.start_afresh().log).is_ok()
    }

    /// What the parser makes of `text`, if the flag takes it.
    pub(super) fn parse(&mut self, flag: FlagInfo, text: &str) -> Option<Setting> {
        let mut log = self.scratch.start_afresh().log;
        // Most guesses are not even of the flag's type, and the parser would word an error for each.
        let object = log.table.object(flag.index);
        object
            .parse(text.as_bytes(), log.table.syntax(flag.index, log.table.dialect), log.text)
            .ok()?;
        log.roll_back(Checkpoint::START);
        parser(&mut log).option(flag.name(), Some(text)).ok()?;
        let written = log.written();
        let entry = written.entries.last().filter(|entry| entry.is_value())?;
        Some(Setting::copied(&written, entry))
    }
}

/// Puts `settings` in an order that passes the gates: each gate that they need is turned on first,
/// and a gate's own setting comes last. A gate that `is_left_alone` is not touched.
pub(super) fn unlocked<'a>(
    settings: impl IntoIterator<Item = &'a Setting>,
    is_left_alone: impl Fn(FlagIndex) -> bool,
) -> Vec<Setting> {
    let mut line: Vec<Setting> = settings.into_iter().cloned().collect();
    let mut keys: Vec<Setting> = Vec::new();
    for gate in line.iter().flat_map(|setting| setting.flag.gates()) {
        if !is_left_alone(gate.index) && keys.iter().all(|key| key.flag != gate) {
            keys.push(Setting::new(gate, 1));
        }
    }
    line.retain(|setting| !keys.contains(setting));
    line.sort_by_key(|setting| keys.iter().any(|key| key.flag == setting.flag));
    // One gate may be behind the other.
    keys.sort_by_key(|key| key.flag.gates().count());
    keys.extend(line);
    keys
}

fn parser<'a>(log: &'a mut Log<'_>) -> crate::Parser<'a> {
    let grammar = log.table.dialect.grammar();
    crate::Parser::new(log.reborrow(), grammar)
}
