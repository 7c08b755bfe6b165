//! The values of all flags at one moment of a resolution.
//!
//! No value is stored. A flag only remembers which entry and which rule decide it, so an untouched
//! flag is all zeros, and every value comes with its reason.

use super::entry::{Entry, Origin};
use super::graph::{FlatRule, Graph, Node, Test};
use super::{Comparison, Strength};
use crate::base::{bytes, each};
use crate::flag::{Attributes, row::Texts};
use crate::value::{Raw, Repr};

/// Stands in `Slot::rule` for a flag in a loop that has not been fixed yet.
pub(super) const OPEN: u16 = u16::MAX;

/// What decides one flag. Each field is one more than an index, or zero.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The entry of the highest rank.
    pub(crate) entry: u32,
    /// The rule that outranks that entry.
    pub(crate) rule: u16,
    /// In a loop, what `rule` is about to become.
    pub(super) next: u16,
}

impl Slot {
    pub(crate) const BLANK: Self = Self { entry: 0, rule: 0, next: 0 };
}

/// The source of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decider {
    Default,
    Entry(usize),
    Rule(usize),
}

/// What a flag's rules say, as one more than the index of a rule, or zero.
pub(crate) struct Verdict {
    /// The rule that decides.
    pub(crate) rule: u16,
    /// One of equal strength that disagrees with it.
    pub(crate) rival: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    pub(crate) slots: &'a [Slot],
}

impl<'a> State<'a> {
    #[inline]
    pub(crate) const fn decider(&self, flag: usize) -> Decider {
        match self.slots[flag].rule {
            0 => self.unruled(flag),
            rule => Decider::Rule(rule as usize - 1),
        }
    }

    /// What would decide `flag` if it had no rules.
    #[inline]
    pub(crate) const fn unruled(&self, flag: usize) -> Decider {
        match self.slots[flag].entry {
            0 => Decider::Default,
            entry => Decider::Entry(entry as usize - 1),
        }
    }

    #[inline]
    pub(crate) const fn bits_by(&self, flag: usize, decider: Decider) -> u64 {
        match decider {
            Decider::Default => self.graph.row(flag).default,
            Decider::Entry(entry) => self.entries[entry].bits,
            Decider::Rule(rule) => self.graph.rule(rule).value,
        }
    }

    #[inline]
    pub(crate) const fn origin_of(&self, decider: Decider) -> Origin {
        match decider {
            Decider::Default => Origin::Default,
            Decider::Entry(entry) => self.entries[entry].mark.origin,
            Decider::Rule(rule) => self.graph.rule(rule).strength.origin(),
        }
    }

    #[inline]
    pub(crate) const fn bits(&self, flag: usize) -> u64 {
        self.bits_by(flag, self.decider(flag))
    }

    /// Some `bits` as a value of `flag`.
    #[inline]
    pub(crate) const fn raw(&self, flag: usize, bits: u64) -> Raw<'a> {
        Texts { table: self.graph.text, store: self.text }.raw(self.graph.row(flag).repr, bits)
    }

    #[inline(never)]
    pub(crate) const fn compares(
        &self,
        flag: usize,
        left: u64,
        comparison: Comparison,
        right: u64,
    ) -> bool {
        let row = self.graph.row(flag);
        comparison.holds(row.repr, row.is_optional, self.raw(flag, left), self.raw(flag, right))
    }

    /// Whether two values of `flag` are the same, to the last bit of a float.
    #[inline]
    pub(crate) const fn same(&self, flag: usize, left: u64, right: u64) -> bool {
        left == right
            || (matches!(self.graph.row(flag).repr, Repr::Span)
                && self.compares(flag, left, Comparison::Equal, right))
    }

    /// Whether `decider` gives `flag` the value that it has.
    pub(crate) const fn gives_present(&self, flag: usize, decider: Decider) -> bool {
        self.same(flag, self.bits_by(flag, decider), self.bits(flag))
    }

    /// Whether `flag` was given explicitly, even if ergonomics has forced another value since.
    pub(crate) const fn is_given(&self, flag: usize) -> bool {
        self.explicit_entry(flag).is_some()
    }

    pub(crate) const fn explicit_entry(&self, flag: usize) -> Option<usize> {
        if self.graph.row(flag).has(Attributes::CONSTANT) {
            return self.search_explicit(flag);
        }
        let mut entry = self.slots[flag].entry as usize;
        while entry != 0 && matches!(self.entries[entry - 1].mark.origin, Origin::Forced) {
            entry = self.entries[entry - 1].previous as usize;
        }
        if entry != 0 && self.entries[entry - 1].mark.origin.is_explicit() {
            Some(entry - 1)
        } else {
            None
        }
    }

    /// No entry decides a constant, so its slot does not lead to them.
    #[cold]
    const fn search_explicit(&self, flag: usize) -> Option<usize> {
        each!(index in (0, self.entries.len()) {
            let entry = &self.entries[index];
            if entry.flag as usize == flag && entry.is_value() && entry.mark.origin.is_explicit() {
                return Some(index);
            }
        });
        None
    }

    /// Whether the condition at `node` holds. It sees `target` as that would be without rules.
    pub(crate) const fn holds(&self, node: usize, target: usize) -> bool {
        let Node { test, flag, operand, .. } = self.graph.nodes[node];
        let flag = flag as usize;
        let Test::Compare(comparison) = test else { return self.holds_compound(node, target) };
        let bits = self
            .bits_by(flag, if flag == target { self.unruled(flag) } else { self.decider(flag) });
        match comparison {
            Comparison::Equal | Comparison::NotEqual if self.graph.row(flag).is_switch => {
                (bits == operand) == matches!(comparison, Comparison::Equal)
            }
            _ => self.compares(flag, bits, comparison, operand),
        }
    }

    #[inline(never)]
    const fn holds_compound(&self, node: usize, target: usize) -> bool {
        let root = &self.graph.nodes[node];
        if matches!(root.test, Test::Given) {
            return self.is_given(root.flag as usize);
        }
        // `Any` is decided by an operand that holds, and the others by one that does not.
        let (decisive, mut operand) = (matches!(root.test, Test::Any), node + 1);
        while operand < node + root.len as usize {
            if self.holds(operand, target) == decisive {
                return !matches!(root.test, Test::All);
            }
            operand += self.graph.nodes[operand].len as usize;
        }
        matches!(root.test, Test::All)
    }

    #[inline]
    pub(crate) const fn fires(&self, rule: usize) -> bool {
        self.would_fire(self.graph.rule(rule))
    }

    #[inline(always)]
    const fn would_fire(&self, rule: &FlatRule) -> bool {
        let premise = rule.premise as usize;
        match (rule.by_default, &self.slots[premise]) {
            (Some(holds), Slot { entry: 0, rule: 0, .. }) => holds,
            (Some(holds), _) => {
                holds == ((self.bits(premise) == 1) == (self.graph.row(premise).default == 1))
            }
            (None, _) => self.holds(rule.when as usize, rule.target as usize),
        }
    }

    /// Whether a rule reads `flag`, or with `None` any other flag that is still [`OPEN`].
    pub(super) const fn reads(&self, rule: usize, flag: Option<u16>) -> bool {
        each!(node in self.graph.condition(rule) => {
            let wanted = match flag {
                Some(flag) => node.flag == flag,
                None => self.slots[node.flag as usize].rule == OPEN,
            };
            if wanted && node.reads_a_flag() && node.flag != self.graph.rule(rule).target {
                return true;
            }
        });
        false
    }

    /// Which of the rules of `flag` decides it, if any outranks `floor`.
    /// Only `TANGLED` rules can be presets'.
    #[inline(always)]
    pub(crate) const fn verdict<const TANGLED: bool>(
        &self,
        flag: usize,
        floor: Origin,
        in_open_loop: bool,
    ) -> Verdict {
        let (start, end) = self.graph.rules_of(flag);
        let (mut best, mut rank, mut dispute) = (0, floor as u8, None);
        let rules = bytes::part(self.graph.rules, start, end - start);
        each!(offset in (0, rules.len()) {
            let rule = start + offset;
            if (in_open_loop && self.reads(rule, None)) || !self.would_fire(&rules[offset]) {
                continue;
            }
            let strength = rules[offset].strength.origin() as u8;
            if strength < rank {
                continue;
            }
            if strength > rank || best == 0 {
                (best, rank, dispute) = (rule + 1, strength, None);
            } else {
                let is_preferred = match self.agree(flag, rule, best - 1) {
                    true => self.is_firmer(flag, rule, best - 1),
                    false => {
                        dispute = Some(Verdict { rule: best as u16, rival: rule as u16 + 1 });
                        TANGLED && self.is_preferred(flag, rule, best - 1)
                    }
                };
                best = if is_preferred { rule + 1 } else { best };
            }
        });
        match dispute {
            None => Verdict { rule: best as u16, rival: 0 },
            Some(_) if TANGLED => self.arbitrate(flag, best - 1, in_open_loop),
            Some(dispute) => dispute,
        }
    }

    /// Settles rules of equal strength that disagree: a preset overrules those that it includes.
    #[cold]
    const fn arbitrate(&self, flag: usize, preferred: usize, in_open_loop: bool) -> Verdict {
        let (start, end) = self.graph.rules_of(flag);
        let mut verdict = Verdict { rule: 0, rival: 0 };
        each!(turn in (0, end - start + 1) {
            let rule = if turn == 0 { preferred } else { start + turn - 1 };
            if !self.competes(rule, preferred, in_open_loop) {
                continue;
            }
            let mut is_overruled = false;
            each!(other in (start, end) {
                is_overruled |=
                    self.competes(other, preferred, in_open_loop) && self.includes(other, rule);
            });
            match verdict.rule {
                _ if is_overruled => {}
                0 => verdict.rule = rule as u16 + 1,
                best if self.agree(flag, rule, best as usize - 1) => {}
                _ => verdict.rival = rule as u16 + 1,
            }
        });
        verdict
    }

    const fn competes(&self, rule: usize, with: usize, in_open_loop: bool) -> bool {
        let rules = self.graph.rules;
        rules[rule].strength.origin() as u8 == rules[with].strength.origin() as u8
            && !(in_open_loop && self.reads(rule, None))
            && self.fires(rule)
    }

    const fn agree(&self, flag: usize, rule: usize, other: usize) -> bool {
        self.same(flag, self.graph.rule(rule).value, self.graph.rule(other).value)
    }

    /// Chooses between two rules that agree: an `always` rule, or else the one that decides now.
    const fn is_firmer(&self, flag: usize, rule: usize, than: usize) -> bool {
        let (new, old) = (self.graph.rule(rule).strength, self.graph.rule(than).strength);
        new as u8 > old as u8
            || (new as u8 == old as u8 && self.slots[flag].rule as usize == rule + 1)
    }

    /// Chooses between two rules that disagree, in a way that no order of declarations affects:
    /// the value that the flag has already, or else the lesser.
    const fn is_preferred(&self, flag: usize, rule: usize, to: usize) -> bool {
        let (new, old, present) =
            (self.graph.rule(rule), self.graph.rule(to), self.slots[flag].rule);
        match present {
            0 | OPEN => {}
            _ if self.agree(flag, to, present as usize - 1) => return false,
            _ if self.agree(flag, rule, present as usize - 1) => return true,
            _ => {}
        }
        // `None` comes last, since no comparison orders it.
        let row = self.graph.row(flag);
        (row.is_optional && old.value == row.repr.unset())
            || self.compares(flag, new.value, Comparison::Less, old.value)
    }

    /// Whether both rules are presets', and the first preset turns on the second.
    const fn includes(&self, outer: usize, inner: usize) -> bool {
        matches!(self.graph.rule(outer).strength, Strength::Preset)
            && self
                .turns_on(self.graph.condition(outer)[0].flag, self.graph.condition(inner)[0].flag)
    }

    /// Presets cannot include each other: their declarations would be a cycle of constants.
    const fn turns_on(&self, outer: u16, inner: u16) -> bool {
        let (start, end) = self.graph.rules_of(inner as usize);
        each!(rule in (start, end) {
            if let FlatRule { strength: Strength::Preset, value: 1, .. } = self.graph.rules[rule] {
                let parent = self.graph.condition(rule)[0].flag;
                if parent == outer || self.turns_on(outer, parent) {
                    return true;
                }
            }
        });
        false
    }
}
