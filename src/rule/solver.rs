//! The resolver. The compiler runs it on every rule to resolve the defaults, and start-up runs it
//! again on only the flags that a setting can reach.

use super::Strength;
use super::entry::{Entry, Origin};
use super::graph::{Graph, Link, Step};
use super::state::{Decider, OPEN, Slot, State, Verdict};
use crate::base::{FAST, at, at_mut, attempt, bitset, bytes, each};
use crate::meta::Attributes;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clash {
    /// The two deciders give different values.
    Disagreement,
    /// The first is a rule that wants another value for a constant.
    Constant,
    /// The first is a rule that wants another value for a frozen flag.
    Frozen,
    /// The first is a rule that forbids the second.
    Forbidden,
    /// The flag is in a loop that has no stable state, or whose explicit values override each
    /// other. The deciders are two that compete for it.
    Unsettled,
}

#[derive(Clone, Copy)]
pub struct Conflict {
    pub(crate) clash: Clash,
    pub(crate) flag: usize,
    pub(crate) deciders: [Decider; 2],
}

pub struct Solver<'a> {
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    pub(crate) slots: &'a mut [Slot],
    /// The flags that may differ from their defaults.
    pub(crate) touched: &'a mut [usize],
    /// The steps to take.
    pub(crate) pending: &'a mut [usize],
    /// How many words at the start of `pending` are known to be empty.
    pub(crate) done_words: usize,
    /// Whether a strong rule may override an explicit value, or fail to change a constant.
    pub(crate) is_lenient: bool,
    /// Whether only live flags may change.
    pub(crate) is_frozen: bool,
    /// Set if leniency was needed.
    pub(crate) was_lenient: bool,
}

impl Solver<'_> {
    #[inline]
    const fn state(&self) -> State<'_> {
        State { graph: self.graph, entries: self.entries, text: self.text, slots: self.slots }
    }

    /// Schedules `flag`, whose entry has changed, and the flags that depend on it.
    pub(crate) const fn wake(&mut self, flag: usize) {
        let links @ [link, next] = self.graph.links_of(flag);
        if link.rules < next.rules {
            bitset::insert(self.pending, link.step as usize);
        }
        self.wake_readers(links);
    }

    /// [`wake`](Self::wake) for a flag that had no entry before. If none of its rules held then,
    /// none does now, until a flag that the rule reads wakes it.
    #[inline(always)]
    pub(crate) const fn wake_given(&mut self, flag: usize) {
        if !FAST {
            return self.wake(flag);
        }
        let links @ [link, next] = self.graph.links_of(flag);
        let may_be_ruled = link.rules < next.rules
            && (at(self.slots, flag).rule != 0
                || at(self.graph.steps, link.step as usize).may_read_itself);
        if may_be_ruled {
            self.wake(flag);
        } else if link.readers < next.readers {
            self.wake_readers(links);
        }
    }

    #[inline]
    const fn wake_readers(&mut self, [link, next]: &[Link; 2]) {
        each!(read in (link.readers as usize, next.readers as usize) {
            bitset::insert(self.pending, *at(self.graph.readers, read) as usize);
        });
    }

    /// The next step that is pending. A step only wakes later ones, so each is taken at most once.
    #[inline]
    pub(crate) const fn next_step(&mut self) -> Option<Step> {
        while self.done_words < self.pending.len() {
            if let steps @ 1.. = at_mut(self.pending, self.done_words) {
                let index = self.done_words * bitset::WORD + steps.trailing_zeros() as usize;
                *steps &= *steps - 1;
                return Some(*at(self.graph.steps, index));
            }
            self.done_words += 1;
        }
        None
    }

    /// Takes any step: decides its flag, or all the flags of its loop.
    #[inline(never)]
    pub(crate) const fn settle(&mut self, step: Step) -> Result<(), Conflict> {
        let (first, len) = (step.first as usize, step.len as usize);
        if len == 1 {
            return self.decide::<true>(step.flag as usize);
        }
        let result = self.settle_loop(first, len);
        each!(member in (first, first + len) {
            bitset::remove(self.pending, member);
        });
        result
    }

    /// [`settle`](Self::settle) for a flag that is not tangled, without the code for those that are.
    #[inline(never)]
    pub(crate) const fn settle_plain(&mut self, step: Step) -> Result<(), Conflict> {
        self.decide::<false>(step.flag as usize)
    }

    const fn is_fixed(&self, flag: usize) -> bool {
        let row = self.graph.row(flag);
        row.has(Attributes::CONSTANT) || (self.is_frozen && !row.has(Attributes::LIVE))
    }

    /// What a rule of `flag` would replace, and the origin that it must reach to do so. Only a
    /// strong rule has a say about a flag that is fixed.
    const fn incumbent(&self, flag: usize, is_fixed: bool) -> (Decider, Origin) {
        let state = self.state();
        match is_fixed {
            true => (state.decider(flag), Origin::Strong),
            false => (state.unruled(flag), state.origin_of(state.unruled(flag))),
        }
    }

    const fn reaches(&self, verdict: Verdict, floor: Origin) -> bool {
        verdict.rule != 0
            && self.graph.rule(verdict.rule as usize - 1).strength.origin() as u8 >= floor as u8
    }

    /// Decides a flag whose premises are final, and checks the result.
    #[inline(always)]
    const fn decide<const TANGLED: bool>(&mut self, flag: usize) -> Result<(), Conflict> {
        let links @ [link, next] = self.graph.links_of(flag);
        let verdict =
            self.state().verdict::<TANGLED>((link.rules as usize, next.rules as usize), false);
        let (is_fixed, slot) = (self.is_fixed(flag), *at(self.slots, flag));
        // Most rules meet no rival, and no value that they could not replace.
        let is_unopposed = FAST && verdict.rival == 0 && slot.entry == 0 && !is_fixed;
        let counts = is_unopposed || attempt!(self.judge(flag, is_fixed, verdict));
        let rule = if counts { verdict.rule } else { 0 };
        if !is_fixed && slot.rule != rule {
            at_mut(self.slots, flag).rule = rule;
            bitset::insert(self.touched, flag);
            self.wake_readers(links);
        }
        Ok(())
    }

    /// Whether a verdict counts. One that does must have no rival, and must not override a firm
    /// value unless the policy allows that.
    #[cfg_attr(feature = "fast", inline(never))]
    const fn judge(
        &mut self,
        flag: usize,
        is_fixed: bool,
        verdict: Verdict,
    ) -> Result<bool, Conflict> {
        let (mut other, floor) = self.incumbent(flag, is_fixed);
        if !self.reaches(verdict, floor) {
            return Ok(false);
        }
        let (state, index) = (self.state(), verdict.rule as usize - 1);
        let (rule, mut clash) = (self.graph.rule(index), Clash::Disagreement);
        if verdict.rival != 0 {
            other = Decider::Rule(verdict.rival as usize - 1);
        } else if !floor.is_firm() || state.same(flag, rule.value, state.bits_by(flag, other)) {
            return Ok(true);
        } else if is_fixed && !self.graph.row(flag).has(Attributes::CONSTANT) {
            clash = Clash::Frozen;
        } else if self.is_lenient && !matches!(rule.strength, Strength::Always) {
            self.was_lenient = true;
            bitset::insert(self.touched, flag);
            return Ok(true);
        } else if is_fixed {
            clash = Clash::Constant;
        }
        Err(Conflict { clash, flag, deciders: [Decider::Rule(index), other] })
    }

    /// Resolves the flags of a loop: fixes them in order of origin, and then iterates.
    #[inline(never)]
    const fn settle_loop(&mut self, first: usize, len: usize) -> Result<(), Conflict> {
        let members = bytes::part(self.graph.steps, first, len);
        each!(member in members => {
            bitset::insert(self.touched, member.flag as usize);
            if !self.is_fixed(member.flag as usize) {
                self.slots[member.flag as usize].rule = OPEN;
            }
        });
        self.fix_by_origin(first, first + len);

        let mut rounds = 2 * members.len() + 8;
        while let Some(swing) = self.iterate(members) {
            rounds -= 1;
            if rounds == 0 {
                return Err(swing);
            }
        }
        each!(member in members => {
            let flag = member.flag as usize;
            attempt!(self.check_mutual_override(flag, members));
            attempt!(self.decide::<true>(flag));
            self.wake_readers(self.graph.links_of(flag));
        });
        Ok(())
    }

    /// Fixes the open members of the steps `first..end`, from the highest origin down.
    const fn fix_by_origin(&mut self, first: usize, end: usize) {
        loop {
            each!(step in (first, end) {
                bitset::insert(self.pending, step);
            });
            let Some(rank) = self.fix_highest(first, end, 0) else { return };
            // Only a member that is woken can rise to this rank, so the others are left alone.
            while self.fix_highest(first, end, rank).is_some() {}
        }
    }

    /// Fixes together the open, pending members of the highest rank, if that reaches `floor`.
    const fn fix_highest(&mut self, first: usize, end: usize, floor: u8) -> Option<u8> {
        let (mut highest, mut from) = (None, first);
        while let Some(step) = bitset::first(self.pending, from, end) {
            let flag = self.graph.steps[step].flag as usize;
            match (self.propose_if_open(flag), highest) {
                (Some(rank), Some(top)) if floor <= rank && rank <= top => {}
                (Some(rank), _) if floor <= rank => highest = Some(rank),
                _ => bitset::remove(self.pending, step),
            }
            from = step + 1;
        }
        let (Some(highest), mut from) = (highest, first) else { return None };
        while let Some(step) = bitset::first(self.pending, from, end) {
            let flag = self.graph.steps[step].flag as usize;
            if self.slots[flag].rule == OPEN && self.rank_of_next(flag) == highest {
                self.slots[flag].rule = self.slots[flag].next;
                self.wake_readers(self.graph.links_of(flag));
            }
            from = step + 1;
        }
        Some(highest)
    }

    /// Sets `next` of an open member, and returns its rank.
    const fn propose_if_open(&mut self, flag: usize) -> Option<u8> {
        if self.slots[flag].rule != OPEN {
            return None;
        }
        self.slots[flag].next = self.proposal(flag, true);
        Some(self.rank_of_next(flag))
    }

    /// The rule that would decide a member of a loop.
    #[inline(never)]
    const fn proposal(&self, flag: usize, in_open_loop: bool) -> u16 {
        let verdict = self.state().verdict::<true>(self.graph.rules_of(flag), in_open_loop);
        if self.reaches(verdict, self.incumbent(flag, self.is_fixed(flag)).1) {
            verdict.rule
        } else {
            0
        }
    }

    /// The origin that `next` would give, with all explicit ranks as one.
    const fn rank_of_next(&self, flag: usize) -> u8 {
        let state = self.state();
        match self.slots[flag].next {
            0 if state.origin_of(state.unruled(flag)).is_firm() => Origin::File as u8,
            0 => state.origin_of(state.unruled(flag)) as u8,
            next => state.origin_of(Decider::Rule(next as usize - 1)) as u8,
        }
    }

    /// Decides all members at once from their present values. Returns one whose value changed.
    const fn iterate(&mut self, members: &[Step]) -> Option<Conflict> {
        each!(member in members => {
            let flag = member.flag as usize;
            self.slots[flag].next = match self.is_fixed(flag) {
                true => self.slots[flag].rule,
                false => self.proposal(flag, false),
            };
        });
        let mut swing = None;
        each!(member in members => {
            let flag = member.flag as usize;
            let before = self.state().decider(flag);
            self.slots[flag].rule = self.slots[flag].next;
            let state = self.state();
            // An error is most use if it names a flag that the user gave.
            if !state.gives_present(flag, before) && (swing.is_none() || state.is_given(flag)) {
                let deciders = [before, state.decider(flag)];
                swing = Some(Conflict { clash: Clash::Unsettled, flag, deciders });
            }
        });
        swing
    }

    /// Two explicit values that override each other are a conflict under every policy.
    const fn check_mutual_override(&self, flag: usize, members: &[Step]) -> Result<(), Conflict> {
        let state = self.state();
        if !state.is_given(flag) || state.gives_present(flag, state.unruled(flag)) {
            return Ok(());
        }
        each!(member in members => {
            let other = member.flag as usize;
            if self.is_overridden_by(flag, other) && self.is_overridden_by(other, flag) {
                let deciders = [state.decider(flag), state.unruled(flag)];
                return Err(Conflict { clash: Clash::Unsettled, flag, deciders });
            }
        });
        Ok(())
    }

    /// Whether the explicit value of `flag` is lost, and only to rules that read `other`.
    const fn is_overridden_by(&self, flag: usize, other: usize) -> bool {
        let (state, (start, end)) = (self.state(), self.graph.rules_of(flag));
        each!(rule in (start, end) {
            let is_strong = matches!(self.graph.rule(rule).strength.origin(), Origin::Strong);
            if is_strong && state.fires(rule) && !state.reads(rule, Some(other as u16)) {
                return false;
            }
        });
        state.is_given(flag) && !state.gives_present(flag, state.unruled(flag))
    }

    /// Refuses an explicit value for a flag that a rule forbids in the final state.
    pub(crate) const fn check_forbids(&self) -> Result<(), Conflict> {
        let (state, (start, end)) = (self.state(), self.graph.forbids());
        each!(rule in (start, end) {
            let flag = self.graph.rule(rule).target as usize;
            if let Some(entry) = state.explicit_entry(flag)
                && state.fires(rule)
            {
                let deciders = [Decider::Rule(rule), Decider::Entry(entry)];
                return Err(Conflict { clash: Clash::Forbidden, flag, deciders });
            }
        });
        Ok(())
    }
}
