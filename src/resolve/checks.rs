//! The checks on a finished resolution: constants, gates, required flags and constraints.

use super::callbacks::{Callbacks, Violation};
use super::notes::{Reads, Topic};
use super::work::Work;
use super::{Explanation, Phase, Policy, View};
use crate::base::{FAST, display, need};
use crate::error::{Error, constancy, error};
use crate::meta::row::store_range;
use crate::meta::{Attributes, EntryIndex, FlagIndex, Role};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};

use crate::rule::state::Decider;
use crate::value::list::{ItemTexts, LENGTH_BYTES};
use crate::value::{Invalid, Raw, Syntax};
use arrayvec::ArrayVec;
use core::fmt;

/// A change to a set looks at all flags that have checks, unless it can pick out so few of many.
const MOST_DOUBTFUL: usize = 64;

/// To look at so few costs less than to pick any out.
const FEW_CHECKED: usize = 8;

impl Work<'_> {
    /// Checks values that are final. All violations of the program's checks are one error.
    pub(crate) fn check(&mut self) -> Result<(), Error> {
        // A program that only starts up is spared the short cut, and one without it a second loop.
        if FAST { self.check_with(Err) } else { self.check_since(None) }
    }

    /// Hands each error to `on_error`, which says whether to go on.
    #[inline]
    pub(crate) fn check_with(
        &mut self,
        on_error: impl FnMut(Error) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.check_flags(self.flags_with_extras(), None, on_error)
    }

    /// As [`check`](Self::check), for a set that follows `earlier`, which has passed. A check is
    /// run only if it would see something else now.
    pub(crate) fn check_since(&mut self, earlier: Option<&View<'_>>) -> Result<(), Error> {
        let (table, callbacks) = (self.log.table, self.log.callbacks);
        let is_worth_it = FAST && callbacks.len() > FEW_CHECKED;
        match earlier.filter(|_| is_worth_it).and_then(|earlier| self.view().doubtful(earlier)) {
            Some(flags) => {
                let with_callbacks = |flag| Some((flag, &callbacks[table.row(flag).extra?.get()]));
                self.check_flags(flags.into_iter().filter_map(with_callbacks), earlier, Err)
            }
            None => self.check_flags(self.flags_with_extras(), earlier, Err),
        }
    }

    #[inline]
    fn flags_with_extras(&self) -> impl Iterator<Item = (FlagIndex, &'static Callbacks)> + use<> {
        self.log.table.parts.extras.iter().map(|extra| extra.flag).zip(self.log.callbacks)
    }

    #[inline]
    fn check_flags(
        &mut self,
        flags: impl Iterator<Item = (FlagIndex, &'static Callbacks)>,
        earlier: Option<&View<'_>>,
        mut on_error: impl FnMut(Error) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut violations = None;
        if need::CONSTANTS.arises() || need::ROLES.arises() {
            self.view().check_entries().or_else(&mut on_error)?;
        }
        if let Some(copies) = self.log.copy_code() {
            (copies.check)(&self.view()).or_else(&mut on_error)?;
        }
        if !need::EXTRAS.arises() {
            return Ok(());
        }
        for (flag, callbacks) in flags {
            let verdict = callbacks.verify.map_or(Ok(()), |verify| verify(&self.view(), flag));
            verdict.or_else(&mut on_error)?;
            if let Some(run_checks) = callbacks.run_checks {
                run_checks(self, flag, callbacks, earlier, &mut violations);
            }
        }
        violations.map_or(Ok(()), on_error)
    }
}

impl View<'_> {
    /// In order, the flags whose checks may not go as they did in `earlier`, if those are few. One
    /// that has its default in both, has no role, and whose constraint has read no other, is not.
    fn doubtful(&self, earlier: &View<'_>) -> Option<ArrayVec<FlagIndex, MOST_DOUBTFUL>> {
        let is_phase = |entry: &&Entry| entry.action == Action::Reached;
        let [phases, earlier_phases] =
            [self, earlier].map(|it| it.entries.iter().filter(is_phase).count());
        let constrained = earlier.constraints_with_reads().filter(|_| phases == earlier_phases)?;
        let (mut flags, mut fit) = (ArrayVec::new(), true);
        let mut doubt = |flag: FlagIndex| {
            if self.table.row(flag).extra.is_some()
                && let Err(at) = flags.binary_search(&flag)
            {
                fit &= flags.try_insert(at, flag).is_ok();
            }
        };
        self.for_each_touched_with(earlier, &mut doubt);
        self.table.parts.summary.roles.iter().flatten().copied().chain(constrained).for_each(doubt);
        fit.then_some(flags)
    }
}

/// Runs the `check` and the `constraint` of one flag.
#[inline(never)]
pub(crate) fn run_checks(
    work: &mut Work<'_>,
    flag: FlagIndex,
    callbacks: &Callbacks,
    earlier: Option<&View<'_>>,
    violations: &mut Option<Error>,
) {
    let (view, topic) = (work.view(), Topic::ReadByConstraint(flag));
    let value = view.raw(flag);
    let earlier = earlier.filter(|earlier| earlier.raw(flag) == value);
    if let (Some(check), None) = (callbacks.check, earlier) {
        view.add_violation(flag, check(value), violations);
    }
    let Some((constraint, phase)) = callbacks.constraint else { return };
    if let Some(earlier) = earlier.filter(|earlier| earlier.has_reached(phase))
        && let read = earlier.noted(topic)
        && read.differing(earlier, &view).is_none()
    {
        work.note_again(topic, read);
    } else if view.has_reached(phase) {
        let reads = Reads::default();
        let verdict = constraint(&View { watch: Some(&reads), ..view }, value);
        view.add_violation(flag, reads.check_all_were_there().and(verdict), violations);
        work.note_reads(topic, reads);
    }
}

/// The library's own checks on a flag that is `required`, has declared text that const code cannot
/// parse, or has a role.
#[inline(never)]
pub(crate) fn verify(view: &View<'_>, flag: FlagIndex) -> Result<(), Error> {
    view.check_gate(flag)?;
    view.check_disallow_stands(flag)?;
    if view.table.extra(flag).options.has_computed_bound() {
        view.check_range(flag)?;
    }
    view.check_presence(flag)
}

impl View<'_> {
    /// Refuses the unknown names, and the values for constants, that no flag has silenced.
    fn check_entries(&self) -> Result<(), Error> {
        if !self.outcome.is_notable || self.switch(Role::IgnoreUnknown) == Some(true) {
            return Ok(());
        }
        let mut entries = self.written().entries.iter().enumerate();
        entries.try_for_each(|(index, entry)| self.check_entry(EntryIndex::new(index), entry))
    }

    fn check_entry(&self, index: EntryIndex, entry: &Entry) -> Result<(), Error> {
        let written = self.written();
        if entry.action == Action::Unknown {
            let source = written.source(entry.mark);
            return Err(crate::error::unknown_flag(
                self.table,
                self.table.dialect,
                written.name(entry),
                source,
                true,
            ));
        }
        match self.is_lost_on_constant(entry) && self.policy() != Policy::Lenient {
            true => Err(error!(
                ReadOnly,
                self.table.flag(entry.flag),
                "{}",
                self.lost_on_constant(index)
            )),
            false => Ok(()),
        }
    }

    /// The compiler checks the range of every default and every value in a rule, unless a rule
    /// copies the value or the range is computed.
    pub(super) fn check_range(&self, flag: FlagIndex) -> Result<(), Error> {
        if self.table.is_in_range(flag, self.state().bits(flag), self.text) {
            return Ok(());
        }
        let flag = self.table.flag(flag);
        Err(error!(
            OutOfRange,
            flag,
            "{} is out of range: expected {}",
            self.why(flag).line(),
            crate::error::range(flag, None)
        ))
    }

    /// Whether `entry` asks a constant for another value. Defaults yield in silence.
    pub(super) fn is_lost_on_constant(&self, entry: &Entry) -> bool {
        let flag = entry.flag;
        entry.action == Action::Misused
            || (entry.is_value()
                && entry.mark.origin.is_firm()
                && self.table.row(flag).has(Attributes::CONSTANT)
                && !self.state().same(flag, entry.bits, self.table.row(flag).default))
    }

    pub(super) fn lost_on_constant(&self, index: EntryIndex) -> impl fmt::Display {
        let entry = &self.entries[index];
        let (flag, source) = (self.table.flag(entry.flag), self.written().source(entry.mark));
        display(move |f| write!(f, "{}, so it cannot be changed ({source})", constancy(flag)))
    }

    /// A gate must be on when its flag is set, or in the end.
    fn check_gate(&self, gate: FlagIndex) -> Result<(), Error> {
        for (attribute, role) in Role::GATES {
            if self.table.role(role) == Some(gate)
                && self.outcome.attributes.intersects(attribute)
                && self.switch(role) == Some(false)
                && let Some(entry) = self.first_while_off(gate, attribute)
            {
                let source = self.written().source(entry.mark);
                return Err(crate::error::locked(self.table, entry.flag, gate, source));
            }
        }
        Ok(())
    }

    /// The first explicit value, by rank, that a flag with `attribute` got while `gate` was off.
    #[cold]
    fn first_while_off(&self, gate: FlagIndex, attribute: Attributes) -> Option<&Entry> {
        let mut is_on = self.table.row(gate).default != 0;
        self.written().by_precedence().filter(|entry| entry.is_value()).find(|entry| {
            match self.table.row(entry.flag) {
                row if row.has(Attributes::CONSTANT) => false,
                _ if entry.flag == gate => {
                    is_on = entry.bits != 0;
                    false
                }
                row => row.has(attribute) && entry.mark.origin.is_explicit() && !is_on,
            }
        })
    }

    /// Unsafe values are kept out by a switch, so once that is given nothing may override it.
    fn check_disallow_stands(&self, flag: FlagIndex) -> Result<(), Error> {
        let state = self.state();
        if self.table.role(Role::DisallowUnsafe) == Some(flag)
            && let Some(given) = state.explicit_entry(flag).map(Decider::Entry)
            && state.bits_by(flag, given) > state.bits(flag)
        {
            return Err(self.disagreement(flag, [state.decider(flag), given]));
        }
        Ok(())
    }

    /// Checks what const code could not: that a flag is given, or that its declared text parses.
    fn check_presence(&self, flag: FlagIndex) -> Result<(), Error> {
        let info = self.table.flag(flag);
        if info.has(Attributes::REQUIRED) && self.origin_at(flag) == Origin::Default {
            return Err(error!(MissingValue, info, "{info} is required"));
        }
        if !info.kind().has_unchecked_literals() || store_range(self.state().bits(flag)).is_some() {
            return Ok(());
        }
        let parses = |text: &[u8]| {
            // There is room for an item's length, so only a value that has parsed can run out.
            let mut out = arrayvec::ArrayVec::<u8, LENGTH_BYTES>::new();
            let read = self.table.object(flag).parse(text, Syntax::PLAIN, &mut out);
            matches!(read, Ok(_) | Err(Invalid::NoRoom))
        };
        match self.raw(flag) {
            Raw::Unset | Raw::Kept(_) => Ok(()),
            raw if info.kind().list && ItemTexts(raw).all(parses) => Ok(()),
            raw if !info.kind().list && raw.bytes().is_some_and(parses) => Ok(()),
            _ => Err(error!(
                BadValue,
                info,
                "{} is declared with text that its type cannot parse",
                self.why(info).line()
            )),
        }
    }

    fn add_violation(
        &self,
        flag: FlagIndex,
        verdict: Result<(), Violation>,
        all: &mut Option<Error>,
    ) {
        let Err(why) = verdict else { return };
        let value = Explanation::new(*self, flag, self.state().decider(flag));
        match all {
            Some(error) => error.add(format_args!("\n{value}: {why}")),
            None => *all = Some(error!(Constraint, value.flag(), "{value}: ").because(&why)),
        }
    }

    pub(crate) fn has_reached(&self, phase: Phase) -> bool {
        phase == Phase::AFTER_ERGONOMICS
            || self
                .entries
                .iter()
                .rev()
                .any(|entry| entry.action == Action::Reached && entry.bits == phase.0)
    }
}
