//! The values of all flags at one moment of a resolution.
//!
//! No value is stored. A flag only remembers which entry and which rule decide it, so an untouched
//! flag is all zeros, and every value comes with its reason.

use super::entry::{Entry, Origin};
use super::graph::{FlatRule, Graph, Node, Test};
use super::{Comparison, Strength};
use crate::base::{FAST, at, bytes, each};
use crate::meta::Attributes;
use crate::meta::row::Texts;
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
    pub(crate) next: u16,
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
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    /// The rule that decides.
    pub(crate) rule: u16,
    /// One of equal strength that disagrees with it.
    pub(crate) rival: u16,
}

impl Verdict {
    pub(super) const NONE: Self = Self { rule: 0, rival: 0 };
}

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    pub(crate) slots: &'a [Slot],
}

impl<'a> State<'a> {
    #[inline]
    pub(crate) const fn decider(&self, flag: usize) -> Decider {
        match at(self.slots, flag).rule {
            0 => self.unruled(flag),
            rule => Decider::Rule(rule as usize - 1),
        }
    }

    /// What would decide `flag` if it had no rules.
    #[inline]
    pub(crate) const fn unruled(&self, flag: usize) -> Decider {
        match at(self.slots, flag).entry {
            0 => Decider::Default,
            entry => Decider::Entry(entry as usize - 1),
        }
    }

    #[inline]
    pub(crate) const fn bits_by(&self, flag: usize, decider: Decider) -> u64 {
        match decider {
            Decider::Default => self.graph.row(flag).default,
            Decider::Entry(entry) => at(self.entries, entry).bits,
            Decider::Rule(rule) => self.graph.rule(rule).value,
        }
    }

    #[inline]
    pub(crate) const fn origin_of(&self, decider: Decider) -> Origin {
        match decider {
            Decider::Default => Origin::Default,
            Decider::Entry(entry) => at(self.entries, entry).mark.origin,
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
        self.texts().raw(self.graph.row(flag).repr, bits)
    }

    #[inline]
    pub(crate) const fn texts(&self) -> Texts<'a> {
        Texts { table: self.graph.text, store: self.text }
    }

    pub(crate) const fn compares(
        &self,
        flag: usize,
        left: u64,
        comparison: Comparison,
        right: u64,
    ) -> bool {
        comparison.holds_in(&self.texts(), self.graph.row(flag), left, right)
    }

    /// Whether two values of `flag` are the same, to the last bit of a float.
    #[inline]
    pub(crate) const fn same(&self, flag: usize, left: u64, right: u64) -> bool {
        left == right
            || (matches!(self.graph.row(flag).repr, Repr::Span)
                && self.compares(flag, left, Comparison::Equal, right))
    }

    /// Lends the bytes that storage keeps for a wide `flag`, and whether they are its default's.
    pub(crate) fn with_record<T>(
        &self,
        flag: usize,
        reader: impl FnOnce(Option<&[u8]>, bool) -> T,
    ) -> T {
        let (row, bits) = (self.graph.row(flag), self.bits(flag));
        let scalar = bits.to_le_bytes();
        let bytes =
            if row.repr == Repr::Span { self.texts().bytes(bits) } else { Some(&scalar[..]) };
        reader(bytes, self.same(flag, bits, row.default))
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
        let mut entry = at(self.slots, flag).entry as usize;
        while entry != 0 && matches!(at(self.entries, entry - 1).mark.origin, Origin::Forced) {
            entry = at(self.entries, entry - 1).previous as usize;
        }
        if entry != 0 && at(self.entries, entry - 1).mark.origin.is_explicit() {
            Some(entry - 1)
        } else {
            None
        }
    }

    /// No entry decides a constant, so its slot does not lead to them.
    #[cold]
    const fn search_explicit(&self, flag: usize) -> Option<usize> {
        each!(index in (0, self.entries.len()) {
            let entry = at(self.entries, index);
            if entry.flag as usize == flag && entry.is_value() && entry.mark.origin.is_explicit() {
                return Some(index);
            }
        });
        None
    }

    /// Whether the condition at `node` holds. It sees `target` as that would be without rules.
    pub(crate) const fn holds(&self, node: usize, target: usize) -> bool {
        let Node { test, flag, operand, .. } = *at(self.graph.nodes, node);
        let flag = flag as usize;
        let Test::Compare(comparison) = test else { return self.holds_compound(node, target) };
        let bits = self
            .bits_by(flag, if flag == target { self.unruled(flag) } else { self.decider(flag) });
        match comparison {
            Comparison::Equal | Comparison::NotEqual if FAST && self.graph.row(flag).is_switch => {
                (bits == operand) == matches!(comparison, Comparison::Equal)
            }
            _ => self.compares(flag, bits, comparison, operand),
        }
    }

    #[inline(never)]
    const fn holds_compound(&self, node: usize, target: usize) -> bool {
        let root = at(self.graph.nodes, node);
        if matches!(root.test, Test::Given) {
            return self.is_given(root.flag as usize);
        }
        // `Any` is decided by an operand that holds, and the others by one that does not.
        let (decisive, mut operand) = (matches!(root.test, Test::Any), node + 1);
        while operand < node + root.len as usize {
            if self.holds(operand, target) == decisive {
                return !matches!(root.test, Test::All);
            }
            operand += at(self.graph.nodes, operand).len as usize;
        }
        matches!(root.test, Test::All)
    }

    #[inline]
    pub(crate) const fn fires(&self, rule: usize) -> bool {
        self.would_fire(self.graph.rule(rule))
    }

    #[inline(always)]
    const fn would_fire(&self, rule: &FlatRule) -> bool {
        let (premise, Some(holds), true) = (rule.premise as usize, rule.by_default, FAST) else {
            return { *self }.holds(rule.when as usize, rule.target as usize);
        };
        match at(self.slots, premise) {
            Slot { entry: 0, rule: 0, .. } => holds,
            _ => holds == ((self.bits(premise) == 1) == (self.graph.row(premise).default == 1)),
        }
    }

    /// Whether a rule reads `flag`, or with `None` any other flag that is still [`OPEN`].
    pub(super) const fn reads(&self, rule: usize, flag: Option<u16>) -> bool {
        each!(node in self.graph.condition(rule) => {
            let wanted = match flag {
                Some(flag) => node.flag == flag,
                None => at(self.slots, node.flag as usize).rule == OPEN,
            };
            if wanted && node.reads_a_flag() && node.flag != self.graph.rule(rule).target {
                return true;
            }
        });
        false
    }

    /// What the strongest of one flag's rules say. Only `TANGLED` rules can be presets'.
    #[inline(always)]
    pub(crate) const fn verdict<const TANGLED: bool>(
        &self,
        (start, end): (usize, usize),
        in_open_loop: bool,
    ) -> Verdict {
        let mut verdict = Verdict::NONE;
        let rules = bytes::part(self.graph.rules, start, end - start);
        each!(offset in (0, rules.len()) {
            let rule = start + offset;
            if !(in_open_loop && self.reads(rule, None)) && self.would_fire(&rules[offset]) {
                verdict = match verdict.rule {
                    0 => Verdict { rule: rule as u16 + 1, rival: 0 },
                    _ => self.contest::<TANGLED>(verdict, rule),
                };
            }
        });
        match verdict.rival {
            1.. if TANGLED => self.arbitrate(verdict.rule as usize - 1, in_open_loop),
            _ => verdict,
        }
    }

    /// The verdict once `rule` holds too.
    #[cfg_attr(feature = "fast", inline(never))]
    const fn contest<const TANGLED: bool>(self, so_far: Verdict, rule: usize) -> Verdict {
        let (best, own) = (so_far.rule as usize - 1, rule as u16 + 1);
        let (new, old) = (self.graph.rule(rule), self.graph.rule(best));
        let flag = new.target as usize;
        match new.strength.origin() as i8 - old.strength.origin() as i8 {
            ..0 => so_far,
            1.. => Verdict { rule: own, rival: 0 },
            0 if self.same(flag, new.value, old.value) => {
                // Of two that agree: an `always` rule, or else the one that decides now.
                let is_firmer = new.strength as u8 + (at(self.slots, flag).rule == own) as u8
                    > old.strength as u8;
                if is_firmer { Verdict { rule: own, ..so_far } } else { so_far }
            }
            0 if TANGLED && self.is_preferred(flag, rule, best) => {
                Verdict { rule: own, rival: so_far.rule }
            }
            0 => Verdict { rival: own, ..so_far },
        }
    }

    /// Settles rules of equal strength that disagree: a preset overrules those that it includes.
    #[cold]
    const fn arbitrate(self, preferred: usize, in_open_loop: bool) -> Verdict {
        let flag = self.graph.rule(preferred).target as usize;
        let (start, end) = self.graph.rules_of(flag);
        let mut verdict = Verdict::NONE;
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

    /// Chooses between two rules that disagree, in a way that no order of declarations affects:
    /// the value that the flag has already, or else the lesser.
    const fn is_preferred(&self, flag: usize, rule: usize, to: usize) -> bool {
        let (new, old, present) =
            (self.graph.rule(rule), self.graph.rule(to), at(self.slots, flag).rule);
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
