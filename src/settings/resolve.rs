//! From a log of entries to a value for every flag: ranks, lists, policies, and then the rules.
//!
//! The work is in place, and in proportion to what was said and what that reaches.

use super::error::{Error, error};
use super::log::{Checkpoint, Log, Written, no_room};
use super::{Explanation, Policy, ProcessingMode, View};
use crate::base::buffer::Full;
use crate::base::{FAST, at, at_mut, bitset};
use crate::flag::row::{Row, Texts, store_span};
use crate::flag::{Attributes, Role};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::rule::solver::{Clash, Conflict, Solver};
use crate::rule::state::{Decider, Slot};
use crate::value::{Raw, Repr, Value};

/// What a resolution has found beside the values.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) policy: Policy,
    /// The log before any list was joined.
    pub(crate) said: Checkpoint,
    /// Whether any entry or rule is worth a second look, for an error or a warning.
    pub(crate) is_notable: bool,
    /// Those that any flag with an entry has.
    pub(super) attributes: Attributes,
    pub(super) is_frozen: bool,
}

impl Outcome {
    pub(super) const BLANK: Self = Self {
        policy: Policy::Standard,
        said: Checkpoint::START,
        is_notable: false,
        attributes: Attributes::NONE,
        is_frozen: false,
    };
}

/// A `Resolved` without its generics, while it is being made.
pub(crate) struct Work<'a> {
    pub(crate) log: Log<'a>,
    pub(super) slots: &'a mut [Slot],
    pub(super) touched: &'a mut [usize],
    pub(crate) pending: &'a mut [usize],
    pub(super) outcome: &'a mut Outcome,
    pub(crate) policy: &'a mut Policy,
    /// The installed values, if all but live flags must keep them.
    pub(crate) frozen: Option<&'a View<'a>>,
}

impl Work<'_> {
    pub(crate) fn view(&self) -> View<'_> {
        let (table, entries, text) =
            (self.log.table, self.log.entries.items(), self.log.text.items());
        View {
            table,
            entries,
            text,
            slots: self.slots,
            touched: self.touched,
            outcome: *self.outcome,
            watch: None,
        }
    }

    /// Makes it blank again, in time that follows what it holds and not the size of the table.
    pub(crate) fn clear(&mut self) {
        for flag in bitset::members(self.touched, 0..self.log.table.len()) {
            *at_mut(self.slots, flag) = Slot::BLANK;
        }
        self.touched.fill(0);
        self.log.roll_back(Checkpoint::START);
        *self.outcome = Outcome::BLANK;
    }

    /// Runs `step` on a blank set, with a store of the type that `lend` has.
    #[cfg(feature = "std")]
    pub(crate) fn with_spare<T>(
        table: &'static crate::registry::table::Table,
        lend: super::log::Lend,
        mut step: impl FnMut(&mut Work<'_>) -> T,
    ) -> T {
        let set = || std::vec![0; bitset::words_for(table.len())];
        let mut result = None;
        lend(table, &mut |mut log| {
            result = Some(step(&mut Work {
                log: log.reborrow(),
                slots: &mut std::vec![Slot::BLANK; table.len()],
                touched: &mut set(),
                pending: &mut set(),
                outcome: &mut { Outcome::BLANK },
                policy: &mut Policy::Standard,
                frozen: None,
            }));
        });
        result.expect("a store calls its borrower")
    }

    /// Becomes a copy of a set that may be in another type of store, and has `policy` of its own.
    pub(crate) fn become_copy_of(&mut self, from: &View<'_>, policy: Policy) -> Result<(), Error> {
        self.clear();
        *self.policy = policy;
        self.log.fill(&Written { entries: from.entries, ..from.written() })?;
        *self.outcome = from.outcome;
        self.touched.copy_from_slice(from.touched);
        from.touched().for_each(|flag| self.slots[flag] = from.slots[flag]);
        Ok(())
    }

    /// Drops what the last evaluation derived, so that more can be said.
    pub(super) fn reopen(&mut self) {
        self.log.roll_back(self.outcome.said);
    }

    /// Gives every flag its value. Gates and constraints are left to `View::check`.
    pub(crate) fn evaluate(&mut self) -> Result<(), Error> {
        let stages = &self.log.table.stages;
        *self.outcome = Outcome {
            policy: *self.policy,
            said: self.log.checkpoint(),
            is_frozen: self.frozen.is_some(),
            // A frozen flag is not decided again, so its warning must be remembered.
            is_notable: self.frozen.is_some_and(|frozen| frozen.outcome.is_notable),
            attributes: Attributes::NONE,
        };
        self.start_over();
        self.rank();
        self.run(stages.refine)?;
        if self.outcome.policy == Policy::Strict {
            self.view().check_repeats()?;
        }
        self.run(stages.apply_rules)
    }

    /// Lets the flag for the processing mode choose the policy, and joins lists.
    pub(super) fn refine(&mut self) -> Result<(), Error> {
        let state = self.view().state();
        let mode = self.log.table.role(Role::ProcessingMode).and_then(|flag| {
            <Option<ProcessingMode>>::decode(Raw::Bits(state.bits_by(flag, state.unruled(flag))))
        });
        let has_appended = state.entries.iter().any(|entry| entry.action == Action::Append);
        self.outcome.policy = mode.map_or(*self.policy, Policy::from);
        if has_appended { self.join_lists() } else { Ok(()) }
    }

    pub(super) fn apply_rules<const TANGLED: bool>(&mut self) -> Result<(), Error> {
        let (table, entries, text) =
            (self.log.table, self.log.entries.items(), self.log.text.items());
        let mut solver = Solver::<TANGLED> {
            graph: &table.graph,
            entries,
            text,
            slots: self.slots,
            touched: self.touched,
            pending: self.pending,
            is_lenient: self.outcome.policy == Policy::Lenient,
            is_frozen: self.frozen.is_some(),
            was_lenient: false,
        };
        for entry in entries.iter().filter(|entry| entry.is_value()) {
            solver.wake_given(entry.flag.into());
        }
        if let Some(frozen) = self.frozen {
            frozen.touched().for_each(|flag| solver.wake(flag));
        }
        let result = solver.run();
        self.outcome.is_notable |= solver.was_lenient;
        let Err(conflict) = result else { return Ok(()) };
        // Computed defaults read the flags that the conflict does not reach.
        while solver.pending.iter().any(|&steps| steps != 0) {
            let _ = solver.run();
        }
        Err(self.view().contradiction(conflict))
    }

    /// Goes back to the result with no arguments, or to the rules that decided the frozen values.
    fn start_over(&mut self) {
        let (table, old) = (self.log.table, &*self.touched);
        let new = self.frozen.map_or(table.baseline, |frozen| frozen.touched);
        for flag in bitset::members_by(|word| at(old, word) | at(new, word), 0..table.len()) {
            let rule = match self.frozen {
                Some(frozen) => at(frozen.slots, flag).rule,
                None => table.baseline_rules.get(flag).copied().unwrap_or(0),
            };
            *at_mut(self.slots, flag) = Slot { rule, ..Slot::BLANK };
        }
        self.touched.copy_from_slice(new);
        self.pending.fill(0);
    }

    /// Takes the entries from the lowest origin to the highest, so that the last one wins.
    fn rank(&mut self) {
        let (rows, entries) = (self.log.table.parts.rows, self.log.entries.items_mut());
        for origin in origins(entries) {
            rank_origin(origin, rows, entries, self.slots, self.touched, self.outcome);
        }
        let notable = Attributes::CONSTANT.union(Attributes::DEPRECATED);
        self.outcome.is_notable |= self.outcome.attributes.intersects(notable);
    }

    /// Gives each list that was added to one more entry, which holds all of its items.
    fn join_lists(&mut self) -> Result<(), Error> {
        let table = self.log.table;
        for flag in bitset::members(self.touched, 0..table.len()) {
            let Some(last) = (self.slots[flag].entry as usize).checked_sub(1) else { continue };
            let entries = self.log.entries.items();
            if extended(entries, &entries[last]).is_none() {
                continue;
            }
            let parts =
                || core::iter::successors(Some(&entries[last]), |entry| extended(entries, entry));
            let len = |entry: &Entry| (entry.bits >> 32) as usize;
            let start = self.log.text.items().len();
            for part in parts() {
                // Make the room first, in pieces, since a buffer only grows by appending.
                for piece in (0..len(part)).step_by(64) {
                    self.log
                        .text
                        .append(&[0; 64][..(len(part) - piece).min(64)])
                        .map_err(|Full| no_room("TEXT"))?;
                }
            }
            let (store, joined) = self.log.text.items_mut().split_at_mut(start);
            let mut end = joined.len();
            for part in parts() {
                let items = Texts { table: table.parts.text, store }.raw(Repr::Span, part.bits);
                joined[end - len(part)..end].copy_from_slice(items.bytes().unwrap_or_default());
                end -= len(part);
            }
            let whole = Entry {
                action: Action::Set,
                bits: store_span(start, start + joined.len()),
                ..entries[last]
            };
            self.slots[flag].entry = entries.len() as u32 + 1;
            self.log.push(whole)?;
        }
        Ok(())
    }
}

/// Lets the entries of one origin decide their flags, each in the place of the one before.
#[cfg_attr(feature = "fast", inline(never))]
fn rank_origin(
    origin: u8,
    rows: &[Row],
    entries: &mut [Entry],
    slots: &mut [Slot],
    touched: &mut [usize],
    outcome: &mut Outcome,
) {
    for (entry, place) in entries.iter_mut().zip(1..) {
        if entry.mark.origin as u8 != origin {
            continue;
        }
        if !entry.is_value() {
            outcome.is_notable |= entry.action != Action::Reached;
            continue;
        }
        if entry.alias != 0 || origin == Origin::Forced as u8 {
            outcome.is_notable = true;
        }
        let (flag, row) = (usize::from(entry.flag), at(rows, entry.flag.into()));
        outcome.attributes = outcome.attributes.union(row.attributes);
        if !row.has(Attributes::CONSTANT) {
            entry.previous = core::mem::replace(&mut at_mut(slots, flag).entry, place);
            bitset::insert(touched, flag);
        }
    }
}

/// The origins that `entries` may have, as numbers, from the lowest up.
pub(super) fn origins(entries: &[Entry]) -> impl Iterator<Item = u8> + use<> {
    let present = || entries.iter().fold(0_u32, |set, entry| set | 1 << entry.mark.origin as u8);
    let set = if FAST { present() } else { u32::MAX };
    (0..Origin::Strong as u8).filter(move |origin| set >> origin & 1 != 0)
}

/// The entry that `entry` adds items to. Items accumulate across the ranks of sources, but replace
/// any default, and a live write starts afresh.
fn extended<'a>(entries: &'a [Entry], entry: &Entry) -> Option<&'a Entry> {
    let previous = entries.get((entry.previous as usize).wrapping_sub(1))?;
    let (old, new) = (previous.mark.origin, entry.mark.origin);
    (entry.action == Action::Append
        && (old == new || (old >= Origin::File && new <= Origin::Override)))
        .then_some(previous)
}

impl View<'_> {
    /// Refuses two explicit values of one rank that differ.
    fn check_repeats(&self) -> Result<(), Error> {
        for (index, entry) in self.entries.iter().enumerate() {
            let (flag, earlier) = (entry.flag.into(), (entry.previous as usize).wrapping_sub(1));
            if let Some(other) = self.entries.get(earlier)
                && other.mark.origin == entry.mark.origin
                && entry.mark.origin.is_explicit()
                && !self.state().same(flag, other.bits, entry.bits)
                && !self.table.kind(flag).list
            {
                let deciders = [Decider::Entry(earlier), Decider::Entry(index)];
                return Err(self.contradiction(Conflict {
                    clash: Clash::Disagreement,
                    flag,
                    deciders,
                }));
            }
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn contradiction(&self, Conflict { clash, flag, deciders }: Conflict) -> Error {
        let [first, second] = deciders.map(|decider| Explanation::new(*self, flag, decider));
        let flag = self.table.flag(flag);
        match clash {
            Clash::Disagreement => error!(
                Contradiction,
                flag, "contradictory values for {flag}:\n  {first}\n  {second}"
            ),
            Clash::Unsettled => error!(Contradiction, flag, "{}", self.explain_loop(flag.index)),
            Clash::Forbidden => {
                error!(Contradiction, flag, "{second} is forbidden by {}", first.premises_text())
            }
            Clash::Constant => error!(
                ReadOnly,
                flag,
                "{}, but a rule needs {first}",
                super::checks::constancy(flag)
            ),
            Clash::Frozen => error!(Frozen, flag, "{flag} is frozen, but a rule needs {first}"),
        }
    }
}
