//! What the rules of one flag say, taken together.

use super::graph::{FlatRule, RuleShape, Rules};
use super::state::State;
use super::{Comparison, Strength};
use crate::base::{FAST, each};
use crate::meta::{FlagIndex, RuleIndex};

/// The strongest rule of a flag whose condition holds.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub(crate) rule: RuleIndex,
    /// A rule of equal strength that holds too, and gives another value.
    pub(crate) rival: Option<RuleIndex>,
}

impl Verdict {
    const fn uncontested(rule: RuleIndex) -> Self {
        Self { rule, rival: None }
    }
}

/// Which rules have a say.
#[derive(Clone, Copy)]
pub(crate) enum Hearing {
    AllRules,
    /// Only those that read no flag that is still open in a loop.
    ClosedRules,
}

impl State<'_> {
    /// The verdict of one flag's `rules`, if any of them holds. Unless the flag is `TANGLED`, it
    /// has no presets to weigh against each other, and any rival makes an error, so it does not
    /// matter which of two comes first.
    #[inline(always)]
    pub(crate) const fn verdict<const TANGLED: bool>(
        &self,
        mut rules: Rules,
        hearing: Hearing,
    ) -> Option<Verdict> {
        let mut verdict = None;
        while let Some(rule) = rules.pop() {
            if self.is_heard(rule, hearing)
                && if TANGLED && !FAST { self.fires(rule) } else { self.fires_here(rule) }
            {
                verdict = Some(match verdict {
                    None => Verdict::uncontested(rule),
                    Some(so_far) => self.contest::<TANGLED>(so_far, rule),
                });
            }
        }
        match verdict {
            Some(Verdict { rule, rival: Some(_) }) if TANGLED => self.arbitrate(rule, hearing),
            _ => verdict,
        }
    }

    #[inline(always)]
    const fn is_heard(&self, rule: RuleIndex, hearing: Hearing) -> bool {
        match (hearing, self.graph.rule(rule).shape) {
            (Hearing::AllRules, _) => true,
            (_, RuleShape::Switch(switch)) if FAST => !self.slot(switch.flag).is_open(),
            _ => !self.reads_an_open_flag(rule),
        }
    }

    const fn reads_an_open_flag(&self, rule: RuleIndex) -> bool {
        let target = self.graph.rule(rule).target;
        each!(node in self.graph.condition(rule) => {
            if node.reads_a_flag() && !node.flag.is(target) && self.slot(node.flag).is_open() {
                return true;
            }
        });
        false
    }

    /// The verdict once `challenger` holds too.
    #[cfg_attr(feature = "fast", inline(never))]
    const fn contest<const TANGLED: bool>(self, so_far: Verdict, challenger: RuleIndex) -> Verdict {
        let (new, old) = (self.graph.rule(challenger), self.graph.rule(so_far.rule));
        match new.strength.origin() as i8 - old.strength.origin() as i8 {
            ..0 => so_far,
            1.. => Verdict::uncontested(challenger),
            0 if self.agree::<TANGLED>(challenger, so_far.rule) => {
                // An `always` rule is the firmer of two that agree. Otherwise the one that decides
                // now goes on doing so, which spares waking the flag's readers.
                let decides_now = RuleIndex::same(self.slot(new.target).rule, Some(challenger));
                let is_firmer = new.strength as u8 + decides_now as u8 > old.strength as u8;
                if is_firmer { Verdict { rule: challenger, ..so_far } } else { so_far }
            }
            0 if TANGLED && self.is_preferred(challenger, so_far.rule) => {
                Verdict { rule: challenger, rival: Some(so_far.rule) }
            }
            0 => Verdict { rival: Some(challenger), ..so_far },
        }
    }

    /// Whether two rules of one flag give it the same value.
    const fn agree<const TANGLED: bool>(&self, left: RuleIndex, right: RuleIndex) -> bool {
        let flag = self.graph.rule(left).target;
        self.same(flag, self.offer_of::<TANGLED>(left), self.offer_of::<TANGLED>(right))
    }

    /// Chooses between two rules that disagree, in a way that no order of declarations affects:
    /// the value that the flag has already, or else the lesser.
    const fn is_preferred(&self, rule: RuleIndex, to: RuleIndex) -> bool {
        let (flag, new, old) = (self.graph.rule(rule).target, self.offer(rule), self.offer(to));
        let is_ruled = self.slot(flag).rule.is_some() && !self.slot(flag).is_open();
        if is_ruled && self.same(flag, old, self.bits(flag)) {
            return false;
        }
        // `None` comes last, since no comparison orders it.
        let row = self.graph.row(flag);
        (is_ruled && self.same(flag, new, self.bits(flag)))
            || (row.is_optional && old == row.repr.unset())
            || self.compares(flag, new, Comparison::Less, old)
    }

    /// Judges the rules that are as strong as `preferred` again, without each preset that another
    /// of them includes. `preferred` is heard first, so that it decides if it is left.
    #[cold]
    const fn arbitrate(self, preferred: RuleIndex, hearing: Hearing) -> Option<Verdict> {
        let mut rules = self.graph.rules_of(self.graph.rule(preferred).target);
        let (mut verdict, mut next) = (None, Some(preferred));
        while let Some(rule) = next {
            if self.competes(rule, preferred, hearing) && !self.is_overruled(rule, hearing) {
                verdict = Some(match verdict {
                    None => Verdict::uncontested(rule),
                    Some(so_far @ Verdict { rule: best, .. }) if self.agree::<true>(rule, best) => {
                        so_far
                    }
                    Some(so_far) => Verdict { rival: Some(rule), ..so_far },
                });
            }
            next = rules.pop();
        }
        verdict
    }

    const fn competes(&self, rule: RuleIndex, with: RuleIndex, hearing: Hearing) -> bool {
        let (own, other) = (self.graph.rule(rule).strength, self.graph.rule(with).strength);
        own.origin() as u8 == other.origin() as u8
            && self.is_heard(rule, hearing)
            && self.fires(rule)
    }

    /// Whether `rule` is a preset's, and a preset that includes that one sets the flag too.
    const fn is_overruled(&self, rule: RuleIndex, hearing: Hearing) -> bool {
        let mut others = self.graph.rules_of(self.graph.rule(rule).target);
        while let Some(other) = others.pop() {
            if matches!(self.graph.rule(other).strength, Strength::Preset)
                && self.competes(other, rule, hearing)
                && self.turns_on(self.preset_of(other), self.preset_of(rule))
            {
                return true;
            }
        }
        false
    }

    /// The condition of a preset's rule is that preset alone.
    const fn preset_of(&self, rule: RuleIndex) -> FlagIndex {
        self.graph.node(self.graph.rule(rule).when).flag
    }

    /// Whether one preset includes another. The search ends, since presets that included each
    /// other would be a cycle of constants, which does not compile.
    const fn turns_on(&self, outer: FlagIndex, inner: FlagIndex) -> bool {
        let mut rules = self.graph.rules_of(inner);
        while let Some(rule) = rules.pop() {
            if let FlatRule { strength: Strength::Preset, value: 1, .. } = self.graph.rule(rule) {
                let parent = self.preset_of(rule);
                if parent.is(outer) || self.turns_on(outer, parent) {
                    return true;
                }
            }
        }
        false
    }
}
