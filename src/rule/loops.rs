//! Settles flags whose rules read each other, so that no order puts each after its premises.
//!
//! The members of a loop start out open. They are closed in order of origin, equals together, and a
//! rule counts once the members that it reads are closed. That gives a first guess which no order
//! of declarations affects. All members are then decided at once, again and again, until none
//! changes.

use super::entry::Origin;
use super::graph::Step;
use super::solver::{Clash, Conflict, Solver};
use super::state::Slot;
use super::verdict::{Hearing, Verdict};
use crate::base::{at, at_mut, attempt, bitset, bytes, each};
use crate::meta::{FlagIndex, RuleIndex};

/// The steps of one loop, as members of the set of pending steps.
#[derive(Clone, Copy)]
struct StepRange {
    start: usize,
    end: usize,
}

/// A flag in a loop.
#[derive(Clone, Copy)]
struct LoopMember {
    flag: FlagIndex,
    /// The slot where a proposal for it waits, until all members change together.
    spare: usize,
}

impl Solver<'_> {
    /// Settles the whole loop that `step` is in, and leaves none of its steps pending.
    #[inline(never)]
    pub(super) const fn settle_loop(&mut self, step: Step) -> Result<(), Conflict> {
        let span = StepRange { start: step.first.get(), end: step.first.get() + step.len as usize };
        let result = self.settle_members(span);
        each!(member in (span.start, span.end) {
            bitset::remove(self.pending, member);
        });
        result
    }

    const fn settle_members(&mut self, span: StepRange) -> Result<(), Conflict> {
        let members = bytes::part(self.graph.steps, span.start, span.end - span.start);
        each!(member in members => {
            bitset::insert(self.touched, member.flag.get());
            if !self.is_fixed(member.flag) {
                at_mut(self.slots, member.flag.get()).rule = Slot::OPEN;
            }
        });
        self.close_by_origin(span);

        // A change goes round the loop in as many rounds as it has members. One that is still
        // going after twice that is taken to go on for ever.
        let mut rounds = 2 * members.len() + 8;
        while let Some(swing) = self.iterate(span) {
            rounds -= 1;
            if rounds == 0 {
                return Err(swing);
            }
        }

        each!(member in members => {
            attempt!(self.check_mutual_override(member.flag, members));
            attempt!(self.decide_tangled(member.flag));
            self.wake_readers(self.graph.links_of(member.flag));
        });
        Ok(())
    }

    /// Closes every open member, from the highest origin down. Meanwhile the loop's pending steps
    /// are the members that are worth another look.
    const fn close_by_origin(&mut self, span: StepRange) {
        loop {
            each!(step in (span.start, span.end) {
                bitset::insert(self.pending, step);
            });
            let Some(origin) = self.close_highest(span, Origin::Default) else { return };
            // Only a member that was woken can have risen to this origin.
            while self.close_highest(span, origin).is_some() {}
        }
    }

    /// Closes together the open, pending members of the highest origin, if that reaches `floor`.
    const fn close_highest(&mut self, span: StepRange, floor: Origin) -> Option<Origin> {
        let (mut highest, mut from) = (None::<Origin>, span.start);
        // The steps from the first of that origin to the last.
        let mut best = span;
        while let Some(step) = bitset::first(self.pending, from, span.end) {
            match (self.propose_if_open(self.member(span, step)), highest) {
                (Some(origin), _) if (origin as u8) < floor as u8 => {
                    bitset::remove(self.pending, step)
                }
                (Some(origin), Some(top)) if (origin as u8) < top as u8 => {}
                (Some(origin), Some(top)) if origin as u8 == top as u8 => best.end = step + 1,
                (Some(origin), _) => {
                    (highest, best) = (Some(origin), StepRange { start: step, end: step + 1 })
                }
                (None, _) => bitset::remove(self.pending, step),
            }
            from = step + 1;
        }

        let (Some(highest), mut from) = (highest, best.start) else { return None };
        while let Some(step) = bitset::first(self.pending, from, best.end) {
            let member @ LoopMember { flag, .. } = self.member(span, step);
            if at(self.slots, flag.get()).is_open()
                && self.origin_of_next(member) as u8 == highest as u8
            {
                self.advance(member);
                self.wake_readers(self.graph.links_of(flag));
            }
            from = step + 1;
        }
        Some(highest)
    }

    /// Makes a proposal for an open member, and returns the origin that it would then have.
    #[inline(always)]
    const fn propose_if_open(&mut self, member: LoopMember) -> Option<Origin> {
        if !at(self.slots, member.flag.get()).is_open() {
            return None;
        }
        self.propose(member, Hearing::ClosedRules);
        Some(self.origin_of_next(member))
    }

    /// Proposes the rule that would decide a member. Whether it may is judged at the end.
    #[inline(never)]
    const fn propose(&mut self, LoopMember { flag, spare }: LoopMember, hearing: Hearing) {
        let next = match self.state().verdict::<true>(self.graph.rules_of(flag), hearing) {
            Some(Verdict { rule, .. })
                if self.reaches(rule, self.state().origin_to_reach(flag, self.is_fixed(flag))) =>
            {
                Some(rule)
            }
            _ => None,
        };
        at_mut(self.slots, spare).rule = next;
        if !self.copies.is_empty() {
            self.propose_copy(flag, next);
        }
    }

    const fn member(&self, span: StepRange, step: usize) -> LoopMember {
        LoopMember {
            flag: at(self.graph.steps, step).flag,
            spare: self.graph.rows.len() + step - span.start,
        }
    }

    /// Gives a member what was proposed for it.
    const fn advance(&mut self, LoopMember { flag, spare }: LoopMember) {
        at_mut(self.slots, flag.get()).rule = at(self.slots, spare).rule;
        self.take_copy(flag);
    }

    /// The origin that a member would have by its proposal. All explicit values count as equals.
    #[cfg_attr(not(feature = "fast"), inline(never))]
    const fn origin_of_next(&self, LoopMember { flag, spare }: LoopMember) -> Origin {
        let state = self.state();
        if let Some(rule) = at(self.slots, spare).rule {
            return self.graph.rule(rule).strength.origin();
        }
        match state.origin_to_reach(flag, false) {
            origin if origin.is_firm() => Origin::File,
            origin => origin,
        }
    }

    /// Decides all members at once from their present values. Returns one whose value changed.
    const fn iterate(&mut self, span: StepRange) -> Option<Conflict> {
        each!(step in (span.start, span.end) {
            let member = self.member(span, step);
            if !self.is_fixed(member.flag) {
                self.propose(member, Hearing::AllRules);
            }
        });
        let mut swing = None;
        each!(step in (span.start, span.end) {
            let member @ LoopMember { flag, .. } = self.member(span, step);
            if self.is_fixed(flag) {
                continue;
            }
            let (before, bits) = (self.state().decider(flag), self.state().bits(flag));
            self.advance(member);
            let state = self.state();
            // An error is most use if it names a flag that the user gave.
            if !state.same(flag, bits, state.bits(flag)) && (swing.is_none() || state.is_given(flag)) {
                let deciders = [before, state.decider(flag)];
                swing = Some(Conflict { clash: Clash::Unsettled, flag, deciders });
            }
        });
        swing
    }

    /// Two explicit values that override each other are a conflict under every policy.
    const fn check_mutual_override(
        &self,
        flag: FlagIndex,
        members: &[Step],
    ) -> Result<(), Conflict> {
        if !self.has_lost_its_value(flag) {
            return Ok(());
        }
        each!(other in members => {
            if self.is_overridden_by(flag, other.flag) && self.is_overridden_by(other.flag, flag) {
                let deciders = [self.state().decider(flag), self.state().unruled(flag)];
                return Err(Conflict { clash: Clash::Unsettled, flag, deciders });
            }
        });
        Ok(())
    }

    /// Whether `flag` was given explicitly, and a rule has replaced that value.
    #[inline(never)]
    const fn has_lost_its_value(&self, flag: FlagIndex) -> bool {
        let state = self.state();
        state.is_given(flag) && !state.gives_present(flag, state.unruled(flag))
    }

    /// Whether the explicit value of `flag` is lost, and only to rules that read `other`.
    #[inline(never)]
    const fn is_overridden_by(&self, flag: FlagIndex, other: FlagIndex) -> bool {
        let mut rules = self.graph.rules_of(flag);
        while let Some(rule) = rules.pop() {
            if self.reaches(rule, Origin::Strong)
                && self.state().fires(rule)
                && !self.reads(rule, other)
            {
                return false;
            }
        }
        self.has_lost_its_value(flag)
    }

    /// Whether `rule` reads `flag`, which does not count if that is its own target.
    const fn reads(&self, rule: RuleIndex, flag: FlagIndex) -> bool {
        each!(node in self.graph.condition(rule) => {
            if node.reads_a_flag() && node.flag.is(flag) {
                return !flag.is(self.graph.rule(rule).target);
            }
        });
        false
    }
}
