//! Settings without their generics: a log of entries, and the checks that each must pass.
//!
//! Nothing is overwritten, so a source that fails is undone by cutting the log back.

use super::callbacks::Callbacks;
use super::rule_code::{CopyCode, RuleCode};
use crate::base::buffer::{Buffer, Full};
use crate::base::{display, need};
use crate::error::{Error, Source, error, no_room, range};
use crate::meta::FlagIndex;
use crate::meta::row::{Texts, store_range, store_span};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::{Shown, Table};
use crate::value::{Encoded, Invalid, KeptSet, Raw, Repr, list};
use core::{fmt, ops::Range};

/// A log to read.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    pub(crate) table: &'static Table,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    pub(crate) kept: KeptSet<'a>,
}

impl<'a> Written<'a> {
    pub(crate) fn raw(&self, repr: Repr, bits: u64) -> Raw<'a> {
        Texts { table: self.table.parts.text, store: self.text }.raw(repr, bits)
    }

    #[inline(never)]
    pub(crate) fn show(&self, entry: &Entry) -> Shown<'a> {
        Shown { flag: self.table.flag(entry.flag), raw: self.value(entry) }
    }

    /// The value in an entry that has one.
    #[inline(never)]
    fn value(&self, entry: &Entry) -> Raw<'a> {
        let raw = self.raw(self.table.row(entry.flag).repr, entry.bits);
        self.table.with_object(entry.flag, raw, self.kept)
    }

    /// Where the bytes of an entry lie in the log's text, if it has any there.
    #[inline]
    pub(super) fn text_range(&self, entry: &Entry) -> Option<Range<usize>> {
        let has_span = match entry.action {
            _ if entry.is_value() => self.table.row(entry.flag).repr == Repr::Span,
            action => matches!(action, Action::Unknown | Action::Misspelt),
        };
        store_range(entry.bits).filter(|_| has_span)
    }

    /// Whether an entry points to any of the log's text, for its value or its source.
    #[inline]
    fn has_text(&self, entry: &Entry) -> bool {
        entry.mark.has_name() || self.text_range(entry).is_some()
    }

    /// Displays an entry as an option, with where it came from.
    fn describe(&self, entry: &Entry) -> impl fmt::Display {
        let (setting, source) =
            (self.table.dialect.setting(self.show(entry)), self.source(entry.mark));
        display(move |f| write!(f, "{setting} ({source})"))
    }

    /// The name in an entry that is about no flag.
    pub(crate) fn name(&self, entry: &Entry) -> &'a [u8] {
        self.raw(Repr::Span, entry.bits).bytes().unwrap_or_default()
    }

    #[inline(never)]
    pub(crate) fn source(&self, mark: Mark) -> Source<'a> {
        Source::new(mark, self.text)
    }
}

/// Calls its argument with an empty log, of the same registry and in the same type of store.
pub(crate) type Lend = fn(&mut dyn FnMut(Log<'_>));

/// A log to add to.
pub(crate) struct Log<'a> {
    pub(crate) table: &'static Table,
    pub(crate) callbacks: &'static [Callbacks],
    pub(crate) rules: Option<&'static RuleCode>,
    pub(crate) entries: &'a mut dyn Buffer<Entry>,
    pub(crate) text: &'a mut dyn Buffer<u8>,
    /// A set that holds at least the flags which the program has set here itself.
    pub(crate) set_by_program: &'a mut [usize],
    pub(crate) lend: Lend,
}

/// The length of a log at some moment.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint {
    pub(crate) entries: usize,
    text: usize,
}

impl Checkpoint {
    pub(crate) const START: Self = Self { entries: 0, text: 0 };
}

impl<'a> Log<'a> {
    pub(crate) fn written(&self) -> Written<'_> {
        let (entries, text) = (self.entries.items(), self.text.items());
        Written { table: self.table, entries, text, kept: KeptSet::of(self.text) }
    }

    pub(crate) fn reborrow(&mut self) -> Log<'_> {
        Log { entries: self.entries, text: self.text, set_by_program: self.set_by_program, ..*self }
    }

    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { entries: self.entries.items().len(), text: self.text.items().len() }
    }

    pub(crate) fn roll_back(&mut self, to: Checkpoint) {
        self.entries.cut_to(to.entries);
        self.text.cut_to(to.text);
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) -> Result<(), Error> {
        self.entries.add(entry).map_err(|Full| no_room("SETTINGS"))
    }

    /// Keeps `bytes`, and returns their span.
    pub(crate) fn keep(&mut self, bytes: &[u8]) -> Result<u64, Error> {
        let start = self.text.items().len();
        self.text.append(bytes).map_err(|Full| no_room("TEXT"))?;
        Ok(store_span(start, start + bytes.len()))
    }

    /// Keeps a value of another set's, with its object if it has one, and returns its bits.
    pub(crate) fn keep_value(&mut self, value: Raw<'_>) -> Result<u64, Error> {
        let bits = match (value, value.bytes()) {
            (Raw::Bits(bits), _) => bits,
            (_, Some(bytes)) => self.keep(bytes)?,
            (_, None) => Repr::Span.unset(),
        };
        value.kept().inspect(|kept| kept.attach_to(self.text));
        Ok(bits)
    }

    /// Keeps the name of a file or a variable, and returns what `Mark::source` is for it.
    pub(crate) fn keep_source(&mut self, name: &[u8]) -> Result<u32, Error> {
        let start = self.text.items().len();
        list::pack(self.text, |out| Ok(out.append(name)?)).map_err(|_| no_room("TEXT"))?;
        Ok(start as u32)
    }

    /// Adds a value that the program gives.
    pub(crate) fn set(
        &mut self,
        flag: FlagIndex,
        action: Action,
        mark: Mark,
        encode: impl FnOnce(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>,
    ) -> Result<(), Error> {
        let before = self.checkpoint();
        let result = match self.encode(encode) {
            Ok(bits) => self.admit(Entry::new(action, flag, bits, mark)),
            Err(invalid) => Err(self.rejection(flag, mark, None, invalid)),
        };
        result.inspect_err(|_| self.roll_back(before))
    }

    /// Runs an encoder, and returns the bits of what it made.
    #[inline]
    pub(crate) fn encode(
        &mut self,
        encode: impl FnOnce(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>,
    ) -> Result<u64, Invalid> {
        let start = self.text.items().len();
        Ok(match encode(self.text)? {
            Encoded::Bits(bits) => bits,
            Encoded::Appended => store_span(start, self.text.items().len()),
            Encoded::Unset => Repr::Span.unset(),
        })
    }

    /// Adds a value if it is in its flag's range and passes its check.
    pub(crate) fn admit(&mut self, entry: Entry) -> Result<(), Error> {
        let (flag, table) = (entry.flag, self.table);
        if !table.is_in_range(flag, entry.bits, self.text.items()) {
            let flag = table.flag(flag);
            return Err(error!(
                OutOfRange,
                flag,
                "{} is out of range: expected {}",
                self.written().describe(&entry),
                range(flag, None)
            ));
        }
        self.callbacks_of(flag).add.unwrap_or(push)(self, entry)
    }

    /// The functions of `flag`, which are blank if it has none.
    #[inline]
    pub(crate) fn callbacks_of(&self, flag: FlagIndex) -> &'static Callbacks {
        let extra = need::EXTRAS.arises().then(|| self.table.row(flag).extra).flatten();
        extra.and_then(|extra| self.callbacks.get(extra.get())).unwrap_or(&Callbacks::NONE)
    }

    #[inline]
    pub(super) fn copy_code(&self) -> Option<&'static CopyCode> {
        self.rules.filter(|_| need::COPIES.arises())?.copies.as_ref()
    }

    /// Copies the entries of another log that `convert` keeps, as it changes them.
    #[inline]
    pub(crate) fn copy(
        &mut self,
        from: &Written<'_>,
        convert: impl FnMut(Entry) -> Option<Entry>,
    ) -> Result<(), Error> {
        self.copy_these(from, from.entries.iter().copied().filter_map(convert))
    }

    /// Copies the entries of another log that are to be `kept`.
    #[inline]
    pub(crate) fn copy_if(
        &mut self,
        from: &Written<'_>,
        mut kept: impl FnMut(&Entry) -> bool,
    ) -> Result<(), Error> {
        self.copy_these(from, from.entries.iter().filter(|entry| kept(entry)).copied())
    }

    /// Copies `entries`, whose text is in another log.
    #[inline]
    pub(super) fn copy_these(
        &mut self,
        from: &Written<'_>,
        mut entries: impl Iterator<Item = Entry>,
    ) -> Result<(), Error> {
        let mut last_source = None;
        entries.try_for_each(|entry| match from.has_text(&entry) {
            true => self.push_with_text(from, entry, &mut last_source),
            false => self.push(entry),
        })
    }

    /// Adds `entry` with what it points to in another log. `last_source` is the last name of a
    /// source that was copied: where it was, and where it is.
    #[inline(never)]
    fn push_with_text(
        &mut self,
        from: &Written<'_>,
        mut entry: Entry,
        last_source: &mut Option<(u32, u32)>,
    ) -> Result<(), Error> {
        if let Some(range) = from.text_range(&entry) {
            let bits = self.keep(&from.text[range])?;
            if entry.is_value() && from.table.keeper(entry.flag).is_some() {
                from.value(&entry).kept().inspect(|kept| kept.attach_to(self.text));
            }
            entry.bits = bits;
        }
        if let Some(name) = from.source(entry.mark).name() {
            let old = entry.mark.source;
            entry.mark.source = match *last_source {
                Some((from, to)) if from == old => to,
                _ => self.keep_source(name)?,
            };
            *last_source = Some((old, entry.mark.source));
        }
        self.push(entry)
    }

    /// [`copy_all`](Self::copy_all) into an empty log, where all text can stay in its place.
    pub(crate) fn fill(&mut self, from: &Written<'_>) -> Result<(), Error> {
        self.entries.append(from.entries).map_err(|Full| no_room("SETTINGS"))?;
        from.kept.share_with(self.text);
        self.text.append(from.text).map_err(|Full| no_room("TEXT"))
    }

    pub(crate) fn copy_all(&mut self, from: &Written<'_>) -> Result<(), Error> {
        self.copy_if(from, |_| true)
    }

    /// Notes that a phase of constraints has been reached.
    pub(crate) fn reach(&mut self, phase: super::Phase) -> Result<(), Error> {
        self.push(Entry::note(Action::Reached, phase.0, Mark::program(Origin::Default)))
    }
}

fn push(log: &mut Log<'_>, entry: Entry) -> Result<(), Error> {
    log.push(entry)
}

/// Adds an entry if it passes the `check` of its flag.
pub(crate) fn push_checked(log: &mut Log<'_>, entry: Entry) -> Result<(), Error> {
    let (written, check) = (log.written(), log.callbacks_of(entry.flag).check);
    let value = written.show(&entry);
    match check.map_or(Ok(()), |check| check(value.raw)) {
        Ok(()) => log.push(entry),
        Err(why) => {
            Err(error!(Constraint, value.flag, "{}: ", written.describe(&entry)).because(&why))
        }
    }
}
