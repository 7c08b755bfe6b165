//! From a log of entries to a value for every flag: ranks, lists, policies, and then the rules.
//!
//! The work is in place, and in proportion to what was said and what that reaches.

use super::error::{Error, error};
use super::log::{Checkpoint, Log, Written, no_room};
use super::{Explanation, Policy, ProcessingMode, View};
use crate::base::bitset;
use crate::base::buffer::Full;
use crate::flag::row::{Texts, store_span};
use crate::flag::{Attributes, Role};
use crate::registry::table::Table;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::rule::solver::{Clash, Conflict, Solver};
use crate::rule::state::{Decider, Slot, State};
use crate::value::{Repr, Value};

/// Flags whose entries need more than to be ranked.
const SPECIAL: Attributes = Attributes::CONSTANT
    .union(Attributes::DEPRECATED)
    .union(Attributes::DIAGNOSTIC)
    .union(Attributes::EXPERIMENTAL);

/// What a resolution has found beside the values.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) policy: Policy,
    /// The log before any list was joined.
    pub(crate) said: Checkpoint,
    /// Whether any entry or rule is worth a second look, for an error or a warning.
    pub(crate) is_notable: bool,
    /// For each gate, the first entry that was made while it was off.
    pub(super) locked: [Option<usize>; 2],
    pub(super) is_frozen: bool,
}

impl Outcome {
    pub(super) const BLANK: Self = Self {
        policy: Policy::Standard,
        said: Checkpoint::START,
        is_notable: false,
        locked: [None; 2],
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
    pub(super) policy: Policy,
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

    pub(super) fn become_copy_of(&mut self, from: &View<'_>) -> Result<(), Error> {
        self.log.copy_all(&from.written())?;
        *self.outcome = Outcome { said: self.log.checkpoint(), ..from.outcome };
        self.log.copy_all(&Written {
            entries: &from.entries[from.outcome.said.entries..],
            ..from.written()
        })?;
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
        let table = self.log.table;
        *self.outcome = Outcome {
            said: self.log.checkpoint(),
            is_frozen: self.frozen.is_some(),
            // A frozen flag is not decided again, so its warning must be remembered.
            is_notable: self.frozen.is_some_and(|frozen| frozen.outcome.is_notable),
            ..Outcome::BLANK
        };
        self.start_over();
        let Ranking { repeat, has_lists } = self.rank();
        if let Some(join_lists) = table.stages.join_lists.filter(|_| has_lists) {
            join_lists(self)?;
        }

        let (entries, text) = (self.log.entries.items(), self.log.text.items());
        let state = State { graph: &table.graph, entries, text, slots: self.slots };
        let mode = table.role(Role::ProcessingMode).and_then(|flag| {
            <Option<ProcessingMode>>::decode(crate::value::Raw::Bits(
                state.bits_by(flag, state.unruled(flag)),
            ))
        });
        self.outcome.policy = mode.map_or(self.policy, Policy::from);
        if let Some(conflict) = repeat.filter(|_| self.outcome.policy == Policy::Strict) {
            return Err(self.view().contradiction(conflict));
        }
        table.stages.apply_rules.map_or(Ok(()), |apply_rules| apply_rules(self))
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
        let table = self.log.table;
        for flag in bitset::members(self.touched, 0..table.len()) {
            self.slots[flag] = Slot::BLANK;
        }
        self.pending.fill(0);
        self.touched.copy_from_slice(self.frozen.map_or(table.baseline, |frozen| frozen.touched));
        for flag in bitset::members(self.touched, 0..table.len()) {
            self.slots[flag].rule = self
                .frozen
                .map_or_else(|| table.baseline_rules[flag], |frozen| frozen.slots[flag].rule);
        }
    }

    /// Takes the entries from the lowest origin to the highest, so that the last one wins.
    fn rank(&mut self) -> Ranking {
        let (table, entries, text) =
            (self.log.table, self.log.entries.items_mut(), self.log.text.items());
        let (slots, touched) = (&mut *self.slots, &mut *self.touched);
        let mut ranking = Ranking { repeat: None, has_lists: false };
        let mut origins =
            entries.iter().fold(0_u32, |set, entry| set | 1 << entry.mark.origin as u8);
        while origins != 0 {
            let origin = origins.trailing_zeros() as u8;
            origins &= origins - 1;
            for index in 0..entries.len() {
                let entry = &entries[index];
                if entry.mark.origin as u8 != origin {
                    continue;
                }
                let flag = usize::from(entry.flag);
                let is_plain = entry.action == Action::Set
                    && entry.alias == 0
                    && slots[flag].entry == 0
                    && !table.row(flag).has(SPECIAL);
                let state = || State { graph: &table.graph, entries, text, slots };
                if is_plain || ranking.inspect(table, state(), index, self.outcome) {
                    entries[index].previous =
                        core::mem::replace(&mut slots[flag].entry, index as u32 + 1);
                    bitset::insert(touched, flag);
                }
            }
        }
        ranking
    }

    /// Gives each list that was added to one more entry, which holds all of its items.
    pub(super) fn join_lists(&mut self) -> Result<(), Error> {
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

struct Ranking {
    /// The first two explicit values of one rank that differ.
    repeat: Option<Conflict>,
    has_lists: bool,
}

impl Ranking {
    /// Notes what is unusual about the entry at `index`, and returns whether it gives a value.
    #[inline(never)]
    fn inspect(
        &mut self,
        table: &Table,
        state: State<'_>,
        index: usize,
        outcome: &mut Outcome,
    ) -> bool {
        let entry = &state.entries[index];
        if !entry.is_value() {
            outcome.is_notable |= entry.action != Action::Reached;
            return false;
        }
        let (flag, origin) = (usize::from(entry.flag), entry.mark.origin);
        let row = table.row(flag);
        outcome.is_notable |= row.has(Attributes::CONSTANT.union(Attributes::DEPRECATED))
            || entry.alias != 0
            || origin == Origin::Forced;
        if row.has(Attributes::CONSTANT) {
            return false;
        }
        self.has_lists |= entry.action == Action::Append;
        if !origin.is_explicit() {
            return true;
        }
        for gate in table.gates(flag).filter(|&gate| state.bits_by(gate, state.unruled(gate)) == 0)
        {
            let which = usize::from(Some(gate) == table.role(Role::UnlockExperimental));
            outcome.locked[which].get_or_insert(index);
        }
        if let (Decider::Entry(earlier), None) = (state.unruled(flag), self.repeat)
            && state.entries[earlier].mark.origin == origin
            && !state.same(flag, state.entries[earlier].bits, entry.bits)
            && !table.kind(flag).list
        {
            let deciders = [Decider::Entry(earlier), Decider::Entry(index)];
            self.repeat = Some(Conflict { clash: Clash::Disagreement, flag, deciders });
        }
        true
    }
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
