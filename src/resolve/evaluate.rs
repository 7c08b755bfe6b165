//! From a log of entries to a value for every flag: ranks, policies, and then the rules.
//!
//! The work is in place, and in proportion to what was said and what that reaches.

use super::sparse::for_each_in_either;
use super::work::{Outcome, Work};
use super::{Explanation, Policy, ProcessingMode, View};
use crate::base::bitset::words_for;
use crate::base::{at, at_mut, need};
use crate::error::{Error, error};
use crate::meta::{FlagIndex, Role};
use crate::rule::entry::{Action, Entry};
use crate::rule::solver::{Clash, Conflict, Solver};
use crate::rule::state::{Decider, Slot};
use crate::value::{Raw, Repr, Value};

impl Work<'_> {
    /// Gives every flag its value. Gates and constraints are left to `View::check`.
    pub(crate) fn evaluate(&mut self) -> Result<(), Error> {
        *self.outcome = Outcome {
            policy: *self.policy,
            said: self.log.checkpoint(),
            is_frozen: self.held().is_some(),
            // A frozen flag is not decided again, so its warning must be remembered.
            is_notable: self.held().is_some_and(|frozen| frozen.outcome.is_notable),
            ..Outcome::BLANK
        };
        self.start_over();
        if let Some(copies) = self.log.copy_code() {
            (copies.start_over)(self)?;
        }
        self.rank();
        if need::ROLES.arises() {
            self.outcome.policy = self.chosen_policy();
        }
        let is_part = |entry: &Entry| entry.action == Action::Append;
        let has_lists = need::LISTS.arises() && self.log.table.parts.summary.has_lists;
        if has_lists && self.log.entries.items().iter().any(is_part) {
            self.gather_lists()?;
        }
        if (need::POLICY.arises() || need::ROLES.arises()) && self.outcome.policy == Policy::Strict
        {
            self.view().check_repeats()?;
        }
        self.log.rules.map_or(Ok(()), |rules| (rules.apply)(self))
    }

    /// The program's policy, unless the flag for the processing mode chooses another.
    fn chosen_policy(&self) -> Policy {
        let state = self.view().state();
        let mode =
            self.log.table.role(Role::ProcessingMode).and_then(|flag| {
                <Option<ProcessingMode>>::decode(Raw::Bits(state.unruled_bits(flag)))
            });
        mode.map_or(*self.policy, Policy::from)
    }

    /// The fixpoint: each flag that a setting can reach is settled by its object, in the order that
    /// the compiler found.
    pub(super) fn apply_rules(&mut self) -> Result<(), Error> {
        let (table, entries, text) =
            (self.log.table, self.log.entries.items(), self.log.text.items());
        let (frozen, step_words) =
            (self.held(), words_for(table.graph.steps.len()).min(self.pending.len()));
        let mut solver = Solver {
            graph: &table.graph,
            entries,
            text,
            slots: self.slots,
            copies: self.copies,
            touched: self.touched,
            pending: &mut self.pending[..step_words],
            done_words: 0,
            is_lenient: self.outcome.policy == Policy::Lenient,
            is_frozen: frozen.is_some(),
            was_lenient: false,
        };
        for entry in entries.iter().filter(|entry| entry.is_value()) {
            solver.wake_given(entry.flag);
        }
        if let Some(frozen) = frozen {
            for_each_in_either([frozen.touched; 2], |flag| solver.wake(flag));
        }
        // A conflict does not end the loop, since computed defaults read the flags that it spares.
        let mut first_conflict = None;
        while let Some(step) = solver.next_step() {
            if let Err(conflict) = table.object(step.flag).settle(&mut solver, step) {
                keep_first(&mut first_conflict, conflict);
            }
        }
        self.outcome.is_notable |= solver.was_lenient;
        if need::FORBIDS.arises() && first_conflict.is_none() {
            first_conflict = solver.check_forbids().err();
        }
        match first_conflict {
            Some(conflict) => Err(self.view().contradiction(conflict)),
            None => Ok(()),
        }
    }

    /// Goes back to the result with no arguments, or to the rules that decided the frozen values.
    fn start_over(&mut self) {
        let (table, frozen, old) = (self.log.table, self.held(), &*self.touched);
        let new = frozen.map_or(table.baseline, |frozen| frozen.touched);
        for_each_in_either([old, new], |flag| {
            let flag = flag.get();
            let rule = match frozen {
                Some(frozen) => at(frozen.slots, flag).rule,
                None => table.baseline_rule(FlagIndex::new(flag)),
            };
            *at_mut(self.slots, flag) = Slot { entry: None, rule };
        });
        self.touched.copy_from_slice(new);
        self.pending.fill(0);
    }

    /// The same for the values that rules have copied. Those of a frozen set bring their text.
    pub(super) fn start_copies_over(&mut self) -> Result<(), Error> {
        let (table, frozen) = (self.log.table, self.held());
        self.copies.copy_from_slice(frozen.map_or(table.baseline_copies, |frozen| frozen.copies));
        let Some(frozen) = frozen else { return Ok(()) };
        for flag in frozen.copiers().filter(|&flag| table.row(flag).repr == Repr::Span) {
            at_mut(self.copies, table.graph.links[flag].step.get()).bits =
                self.log.keep_value(frozen.raw(flag))?;
        }
        Ok(())
    }
}

#[cold]
fn keep_first(first: &mut Option<Conflict>, conflict: Conflict) {
    first.get_or_insert(conflict);
}

impl View<'_> {
    /// The flags that have their values from rules that copy.
    pub(super) fn copiers(&self) -> impl Iterator<Item = FlagIndex> {
        let copies = |rule| self.table.graph.source_of(rule).is_some();
        self.touched().filter(move |&flag| self.slots[flag].rule.is_some_and(copies))
    }

    #[cold]
    pub(super) fn disagreement(&self, flag: FlagIndex, deciders: [Decider; 2]) -> Error {
        let line = |which: usize| Explanation::new(*self, flag, deciders[which]).line();
        let flag = self.table.flag(flag);
        error!(
            Contradiction,
            flag,
            "contradictory values for {flag}:\n  {}\n  {}",
            line(0),
            line(1)
        )
    }

    #[cold]
    pub(crate) fn contradiction(&self, Conflict { clash, flag, deciders }: Conflict) -> Error {
        let cause = Explanation::new(*self, flag, deciders[0]);
        let (first, flag) = (cause.line(), cause.flag());
        match clash {
            Clash::Disagreement => self.disagreement(flag.index, deciders),
            Clash::Unsettled => error!(Contradiction, flag, "{}", self.explain_loop(flag.index)),
            Clash::Forbidden => {
                let second = Explanation::new(*self, flag.index, deciders[1]).line();
                error!(Contradiction, flag, "{second} is forbidden by {}", cause.premises_text())
            }
            Clash::Constant => error!(
                ReadOnly,
                flag,
                "{}, but a rule needs {first}",
                crate::error::constancy(flag)
            ),
            Clash::Frozen => error!(Frozen, flag, "{flag} is frozen, but a rule needs {first}"),
        }
    }
}
