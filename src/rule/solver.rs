//! The const step that settles one flag.
//!
//! The compiler has put the flags that rules set in an order where each follows all that it
//! depends on. Settling a flag wakes the later steps that read it, so one pass over the pending
//! steps reaches the fixpoint. The compiler makes that pass to resolve the defaults, and start-up
//! makes it again, through the flags' objects, over only what a setting can reach.

use super::Strength;
use super::entry::{Entry, Origin};
use super::graph::{Graph, Link, RuleShape, Rules, Step};
use super::state::{Copied, Decider, Slot, State};
use super::verdict::{Hearing, Verdict};
use crate::base::{BRISK, FAST, at, at_mut, attempt, bitset, each};
use crate::meta::{Attributes, FlagIndex, RuleIndex};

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

/// Why a flag has no value.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub(crate) clash: Clash,
    pub(crate) flag: FlagIndex,
    pub(crate) deciders: [Decider; 2],
}

/// A [`State`] that can change, and the steps that are still to be taken in it.
pub struct Solver<'a> {
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    /// One for each flag, and then a spare one for each member of the longest loop.
    pub(crate) slots: &'a mut [Slot],
    pub(crate) copies: &'a mut [Copied],
    /// The set of flags that may differ from their defaults.
    pub(crate) touched: &'a mut [usize],
    /// The set of steps to take.
    pub(crate) pending: &'a mut [usize],
    /// How many words at the start of `pending` the pass has left behind.
    pub(crate) done_words: usize,
    /// Whether a strong rule may override an explicit value, or fail to change a constant.
    pub(crate) is_lenient: bool,
    /// Whether only live flags may change.
    pub(crate) is_frozen: bool,
    /// Whether leniency was needed, so that there is something to warn of.
    pub(crate) was_lenient: bool,
}

impl Solver<'_> {
    #[inline]
    pub(crate) const fn state(&self) -> State<'_> {
        State {
            graph: self.graph,
            entries: self.entries,
            text: self.text,
            slots: self.slots,
            copies: self.copies,
        }
    }

    /// Schedules `flag`, whose value may have changed, and the flags that depend on it.
    pub(crate) const fn wake(&mut self, flag: FlagIndex) {
        let links = self.graph.links_of(flag);
        if !Rules::between(links).is_empty() {
            bitset::insert(self.pending, links[0].step.get());
        }
        self.wake_readers(links);
    }

    /// [`wake`](Self::wake) for a flag that has been given an entry since the state was settled.
    ///
    /// If none of its rules held then, none does now, unless it reads the flag itself or some other
    /// flag wakes it. So most flags that are given need no step.
    #[inline(always)]
    pub(crate) const fn wake_given(&mut self, flag: FlagIndex) {
        if !BRISK {
            return self.wake(flag);
        }
        let links @ [link, next] = self.graph.links_of(flag);
        let may_be_ruled = !Rules::between(links).is_empty()
            && (at(self.slots, flag.get()).rule.is_some()
                || at(self.graph.steps, link.step.get()).may_read_itself);
        if may_be_ruled {
            self.wake(flag);
        } else if link.readers < next.readers {
            self.wake_readers(links);
        }
    }

    #[inline]
    pub(super) const fn wake_readers(&mut self, [link, next]: &[Link; 2]) {
        each!(read in (link.readers as usize, next.readers as usize) {
            bitset::insert(self.pending, at(self.graph.readers, read).get());
        });
    }

    /// Takes the first pending step off the set.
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
        if step.len == 1 { self.decide_tangled(step.flag) } else { self.settle_loop(step) }
    }

    #[inline(never)]
    pub(super) const fn decide_tangled(&mut self, flag: FlagIndex) -> Result<(), Conflict> {
        self.decide::<true>(flag)
    }

    /// [`settle`](Self::settle) for a flag that is not tangled, without the code for those that are.
    #[inline(never)]
    pub(crate) const fn settle_plain(&mut self, step: Step) -> Result<(), Conflict> {
        let (flag, links) = (step.flag, self.graph.links_of(step.flag));
        // Most flags have one rule, on a switch, and nothing to weigh it against.
        if FAST
            && let Some(rule) = Rules::between(links).only()
            && let RuleShape::Switch(switch) = self.graph.rule(rule).shape
            && let Slot { entry: None, rule: old } = *at(self.slots, flag.get())
            && !self.is_fixed(flag)
        {
            let new = if self.state().switch_holds(switch) { Some(rule) } else { None };
            if !RuleIndex::same(old, new) {
                self.record(flag, new, links);
            }
            return Ok(());
        }
        self.decide_plain(flag)
    }

    #[cfg_attr(feature = "fast", inline(never))]
    const fn decide_plain(&mut self, flag: FlagIndex) -> Result<(), Conflict> {
        self.decide::<false>(flag)
    }

    /// Whether `flag` keeps its value whatever the rules say.
    pub(super) const fn is_fixed(&self, flag: FlagIndex) -> bool {
        let row = self.graph.row(flag);
        row.has(Attributes::CONSTANT) || (self.is_frozen && !row.has(Attributes::LIVE))
    }

    pub(super) const fn reaches(&self, rule: RuleIndex, origin: Origin) -> bool {
        self.graph.rule(rule).strength.origin() as u8 >= origin as u8
    }

    /// Decides a flag whose premises are final, and wakes its readers if that changes anything.
    #[inline(always)]
    const fn decide<const TANGLED: bool>(&mut self, flag: FlagIndex) -> Result<(), Conflict> {
        let links = self.graph.links_of(flag);
        let (state, is_fixed) = (self.state(), self.is_fixed(flag));
        let verdict = state.verdict::<TANGLED>(Rules::between(links), Hearing::AllRules);
        let slot = *state.slot(flag);
        let rule = match verdict {
            None => None,
            // Most rules meet no rival, and only a default.
            Some(Verdict { rule, rival: None }) if BRISK && slot.entry.is_none() && !is_fixed => {
                Some(rule)
            }
            Some(verdict) => {
                let offer = state.offer_of::<TANGLED>(verdict.rule);
                attempt!(self.judge(flag, is_fixed, verdict, offer))
            }
        };
        // A rule that copies may give another value than when it last decided.
        let copies = TANGLED && !is_fixed && self.propose_copy(flag, rule);
        if copies {
            self.take_copy(flag);
        }
        if copies || (!is_fixed && !RuleIndex::same(slot.rule, rule)) {
            self.record(flag, rule, links);
        }
        Ok(())
    }

    /// Lets `rule` decide a flag from now on, and wakes the flag's readers.
    #[inline(always)]
    const fn record(&mut self, flag: FlagIndex, rule: Option<RuleIndex>, links: &[Link; 2]) {
        at_mut(self.slots, flag.get()).rule = rule;
        bitset::insert(self.touched, flag.get());
        self.wake_readers(links);
    }

    /// Notes the value that `rule` would give `flag`, and returns whether the rule is one that copies.
    pub(super) const fn propose_copy(&mut self, flag: FlagIndex, rule: Option<RuleIndex>) -> bool {
        let Some(rule) = rule else { return false };
        let copies = self.graph.source_of(rule).is_some();
        if copies {
            let offer = self.state().offer(rule);
            at_mut(self.copies, self.graph.links_of(flag)[0].step.get()).next = offer;
        }
        copies
    }

    /// Lets the value that was last proposed for `flag` count, if a rule that copies decides it.
    pub(super) const fn take_copy(&mut self, flag: FlagIndex) {
        if !self.copies.is_empty() {
            let copied = at_mut(self.copies, self.graph.links_of(flag)[0].step.get());
            copied.bits = copied.next;
        }
    }

    /// The rule of a verdict, unless something outranks it. One that counts must have no rival, and
    /// must not override a firm value unless the policy allows that. `offer` is the rule's value.
    #[cfg_attr(feature = "fast", inline(never))]
    const fn judge(
        &mut self,
        flag: FlagIndex,
        is_fixed: bool,
        Verdict { rule, rival }: Verdict,
        offer: u64,
    ) -> Result<Option<RuleIndex>, Conflict> {
        let (state, strength) = (self.state(), self.graph.rule(rule).strength);
        let origin = state.origin_to_reach(flag, is_fixed);
        if (strength.origin() as u8) < origin as u8 {
            return Ok(None);
        }
        let is_constant = self.graph.row(flag).has(Attributes::CONSTANT);
        let present = if is_fixed { state.bits(flag) } else { state.unruled_bits(flag) };
        let clash = match rival {
            Some(_) => Clash::Disagreement,
            None if !origin.is_firm() || state.same(flag, offer, present) => return Ok(Some(rule)),
            None if is_fixed && !is_constant => Clash::Frozen,
            None if self.is_lenient && !matches!(strength, Strength::Always) => {
                // Warnings are looked for among the touched flags, so even a constant must be one.
                self.was_lenient = true;
                bitset::insert(self.touched, flag.get());
                return Ok(Some(rule));
            }
            None if is_constant => Clash::Constant,
            None => Clash::Disagreement,
        };
        let other = match rival {
            Some(rival) => Decider::Rule(rival),
            None => state.incumbent(flag, is_fixed),
        };
        Err(Conflict { clash, flag, deciders: [Decider::Rule(rule), other] })
    }

    /// Refuses an explicit value for a flag that a rule forbids in the final state.
    pub(crate) const fn check_forbids(&self) -> Result<(), Conflict> {
        let (state, mut rules) = (self.state(), self.graph.forbids());
        while let Some(rule) = rules.pop() {
            let flag = self.graph.rule(rule).target;
            if let Some(entry) = state.explicit_entry(flag)
                && state.fires(rule)
            {
                let deciders = [Decider::Rule(rule), Decider::Entry(entry)];
                return Err(Conflict { clash: Clash::Forbidden, flag, deciders });
            }
        }
        Ok(())
    }
}

impl State<'_> {
    const fn incumbent(&self, flag: FlagIndex, is_fixed: bool) -> Decider {
        match self.slot(flag) {
            Slot { rule: Some(rule), .. } if is_fixed => Decider::Rule(*rule),
            Slot { entry: Some(entry), .. } => Decider::Entry(*entry),
            _ => Decider::Default,
        }
    }

    /// Only a strong rule has a say about a flag that is fixed.
    pub(super) const fn origin_to_reach(&self, flag: FlagIndex, is_fixed: bool) -> Origin {
        match self.slot(flag).entry {
            _ if is_fixed => Origin::Strong,
            Some(entry) => self.entry(entry).mark.origin,
            None => Origin::Default,
        }
    }
}
