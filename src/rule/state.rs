//! The values of all flags at one moment of a resolution, and the conditions that they make true.
//!
//! A flag remembers which entry and which rule decide it, and not the value that those give. So a
//! flag that nothing has touched is all zeros, and every value comes with its reason.

use super::Comparison;
use super::entry::{Entry, Origin};
use super::graph::{FlatRule, Graph, RuleShape, SwitchCondition, Test};
use crate::base::{BRISK, at, each};
use crate::meta::row::Texts;
use crate::meta::{Attributes, EntryIndex, FlagIndex, NodeIndex, RuleIndex};
use crate::value::{Raw, Repr};

/// What decides one flag: the rule if there is one, or else the entry, or else the default.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The entry that wins over all others about the flag.
    pub(crate) entry: Option<EntryIndex>,
    /// The rule that holds and outranks that entry.
    pub(crate) rule: Option<RuleIndex>,
}

impl Slot {
    pub(crate) const BLANK: Self = Self { entry: None, rule: None };

    /// Stands in `rule` while a flag in a loop has no value yet. No registry has so many rules.
    pub(super) const OPEN: Option<RuleIndex> = Some(RuleIndex::new(u16::MAX as usize - 1));

    pub(super) const fn is_open(&self) -> bool {
        RuleIndex::same(self.rule, Self::OPEN)
    }
}

/// The value that a flag has taken from another. It is kept, because the other can change first:
/// in a loop, or by a live write after this one is frozen.
#[derive(Clone, Copy)]
pub struct Copied {
    pub(crate) bits: u64,
    /// What `bits` is about to become, while the flags of a loop change together.
    pub(super) next: u64,
}

impl Copied {
    pub(crate) const BLANK: Self = Self { bits: 0, next: 0 };
}

#[cfg_attr(feature = "fast", inline(never))]
const fn copied(copies: &[Copied], graph: &Graph<'_>, flag: FlagIndex) -> u64 {
    at(copies, graph.links_of(flag)[0].step.get()).bits
}

/// The source of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decider {
    Default,
    Entry(EntryIndex),
    Rule(RuleIndex),
}

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub(crate) graph: &'a Graph<'a>,
    pub(crate) entries: &'a [Entry],
    /// The bytes of the entries' wide values.
    pub(crate) text: &'a [u8],
    pub(crate) slots: &'a [Slot],
    /// One for each step, or none if no rule copies.
    pub(crate) copies: &'a [Copied],
}

impl<'a> State<'a> {
    #[inline]
    pub(crate) const fn slot(&self, flag: FlagIndex) -> &'a Slot {
        at(self.slots, flag.get())
    }

    #[inline]
    pub(crate) const fn entry(&self, entry: EntryIndex) -> &'a Entry {
        at(self.entries, entry.get())
    }

    #[inline]
    pub(crate) const fn decider(&self, flag: FlagIndex) -> Decider {
        match self.slot(flag).rule {
            Some(rule) => Decider::Rule(rule),
            None => self.unruled(flag),
        }
    }

    /// What would decide `flag` if it had no rules.
    #[inline]
    pub(crate) const fn unruled(&self, flag: FlagIndex) -> Decider {
        match self.slot(flag).entry {
            Some(entry) => Decider::Entry(entry),
            None => Decider::Default,
        }
    }

    /// The value that `decider` gives `flag`.
    #[inline(never)]
    pub(crate) const fn bits_by(&self, flag: FlagIndex, decider: Decider) -> u64 {
        match decider {
            Decider::Default => self.graph.row(flag).default,
            Decider::Entry(entry) => self.entry(entry).bits,
            Decider::Rule(rule) => match RuleIndex::same(self.slot(flag).rule, Some(rule)) {
                true => self.bits(flag),
                false => self.offer(rule),
            },
        }
    }

    /// [`offer`](Self::offer), without the code for a rule that copies unless its flag is `TANGLED`.
    #[inline(always)]
    pub(super) const fn offer_of<const TANGLED: bool>(&self, rule: RuleIndex) -> u64 {
        if TANGLED { self.offer(rule) } else { self.graph.rule(rule).value }
    }

    /// The value that `rule` would give if it decided now.
    pub(crate) const fn offer(&self, rule: RuleIndex) -> u64 {
        match self.graph.source_of(rule) {
            Some(source) => self.bits(source),
            None => self.graph.rule(rule).value,
        }
    }

    #[inline(never)]
    pub(crate) const fn origin_of(&self, decider: Decider) -> Origin {
        match decider {
            Decider::Default => Origin::Default,
            Decider::Entry(entry) => self.entry(entry).mark.origin,
            Decider::Rule(rule) => self.graph.rule(rule).strength.origin(),
        }
    }

    /// The value that `flag` has.
    #[inline]
    pub(crate) const fn bits(&self, flag: FlagIndex) -> u64 {
        let Some(rule) = self.slot(flag).rule else { return self.unruled_bits(flag) };
        match self.graph.rule(rule) {
            FlatRule { shape: RuleShape::Copy, .. } => copied(self.copies, self.graph, flag),
            FlatRule { value, .. } => *value,
        }
    }

    /// The value that `flag` would have if it had no rules.
    #[inline]
    pub(crate) const fn unruled_bits(&self, flag: FlagIndex) -> u64 {
        match self.slot(flag).entry {
            Some(entry) => self.entry(entry).bits,
            None => self.graph.row(flag).default,
        }
    }

    /// Some `bits` as a value of `flag`.
    #[inline]
    pub(crate) const fn raw(&self, flag: FlagIndex, bits: u64) -> Raw<'a> {
        self.texts().raw(self.graph.row(flag).repr, bits)
    }

    #[inline]
    pub(crate) const fn texts(&self) -> Texts<'a> {
        Texts { table: self.graph.text, store: self.text }
    }

    /// Whether two values of `flag` stand in that relation.
    pub(crate) const fn compares(
        &self,
        flag: FlagIndex,
        left: u64,
        comparison: Comparison,
        right: u64,
    ) -> bool {
        comparison.holds_in(&self.texts(), self.graph.row(flag), left, right)
    }

    /// Whether two values of `flag` are the same, to the last bit of a float.
    #[inline]
    pub(crate) const fn same(&self, flag: FlagIndex, left: u64, right: u64) -> bool {
        left == right
            || (matches!(self.graph.row(flag).repr, Repr::Span)
                && self.compares(flag, left, Comparison::Equal, right))
    }

    /// Whether `decider` gives `flag` the value that it has.
    #[inline(never)]
    pub(crate) const fn gives_present(&self, flag: FlagIndex, decider: Decider) -> bool {
        self.same(flag, self.bits_by(flag, decider), self.bits(flag))
    }

    /// Whether `flag` was given explicitly, even if ergonomics has forced another value since.
    pub(crate) const fn is_given(&self, flag: FlagIndex) -> bool {
        if BRISK { self.explicit_entry(flag) } else { self.search_explicit(flag) }.is_some()
    }

    /// The entry by which `flag` [is given](Self::is_given).
    #[inline(never)]
    pub(crate) const fn explicit_entry(&self, flag: FlagIndex) -> Option<EntryIndex> {
        if self.graph.row(flag).has(Attributes::CONSTANT) {
            return self.search_explicit(flag);
        }
        let mut candidate = self.slot(flag).entry;
        while let Some(index) = candidate {
            match self.entry(index) {
                entry if entry.mark.origin.is_explicit() => return candidate,
                entry if matches!(entry.mark.origin, Origin::Forced) => candidate = entry.previous,
                _ => break,
            }
        }
        None
    }

    /// No entry decides a constant, so its slot does not lead to the entries that name it.
    #[cold]
    const fn search_explicit(&self, flag: FlagIndex) -> Option<EntryIndex> {
        each!(index in (0, self.entries.len()) {
            let entry = at(self.entries, index);
            if entry.flag.is(flag) && entry.is_value() && entry.mark.origin.is_explicit() {
                return Some(EntryIndex::new(index));
            }
        });
        None
    }

    /// Whether the condition of `rule` holds.
    #[inline(never)]
    pub(crate) const fn fires(&self, rule: RuleIndex) -> bool {
        self.fires_here(rule)
    }

    /// [`fires`](Self::fires) without a call, for the loop in which the solver spends most time.
    #[inline(always)]
    pub(crate) const fn fires_here(&self, rule: RuleIndex) -> bool {
        let FlatRule { shape, when, target, .. } = *self.graph.rule(rule);
        // The copy lets the compiler keep the caller's state in registers around the call.
        let (RuleShape::Switch(switch), true) = (shape, BRISK) else {
            return { *self }.holds(when, target);
        };
        self.switch_holds(switch)
    }

    #[inline(always)]
    pub(super) const fn switch_holds(&self, switch: SwitchCondition) -> bool {
        match self.slot(switch.flag) {
            Slot { entry: None, rule: None } => switch.holds_by_default,
            _ => {
                let was_on = self.graph.row(switch.flag).default == 1;
                switch.holds_by_default == ((self.bits(switch.flag) == 1) == was_on)
            }
        }
    }

    /// Whether the condition at `node` holds, in a rule that sets `target`. A rule that reads its
    /// own target sees that as it would be without rules.
    pub(crate) const fn holds(&self, node: NodeIndex, target: FlagIndex) -> bool {
        let leaf = self.graph.node(node);
        let Test::Compare(comparison) = leaf.test else { return self.holds_compound(node, target) };
        self.compares(leaf.flag, self.bits_for(leaf.flag, target), comparison, leaf.operand)
    }

    const fn bits_for(&self, flag: FlagIndex, target: FlagIndex) -> u64 {
        if flag.is(target) { self.unruled_bits(flag) } else { self.bits(flag) }
    }

    #[cfg_attr(feature = "fast", inline(never))]
    const fn holds_compound(&self, node: NodeIndex, target: FlagIndex) -> bool {
        let root = self.graph.node(node);
        match root.test {
            Test::Given => return self.is_given(root.flag),
            Test::Read => return true,
            Test::CompareFlags(comparison) => {
                let other = self.bits_for(self.graph.node(NodeIndex(node.0 + 1)).flag, target);
                return self.compares(
                    root.flag,
                    self.bits_for(root.flag, target),
                    comparison,
                    other,
                );
            }
            _ => {}
        }
        // `Any` is decided by an operand that holds, and `All` and `Not` by one that does not.
        let decisive = matches!(root.test, Test::Any);
        let (mut operand, end) = (NodeIndex(node.0 + 1), self.graph.after(node));
        while operand.0 < end.0 {
            if self.holds(operand, target) == decisive {
                return !matches!(root.test, Test::All);
            }
            operand = self.graph.after(operand);
        }
        matches!(root.test, Test::All)
    }
}
