//! A registry's rules as flat arrays. They hold indexes and no pointers, so the loader has nothing
//! to relocate in them.

use super::{Comparison, Strength};
use crate::base::{at, bytes, each};
use crate::meta::row::Row;
use crate::meta::{FlagIndex, NodeIndex, RuleIndex, StepIndex};

/// What one node of a condition does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    /// Compares its flag with its `operand`.
    Compare(Comparison),
    /// Compares its flag with that of the one node below it, which is a `Read`.
    CompareFlags(Comparison),
    /// Always holds. It names a flag whose value the rule uses.
    Read,
    Given,
    Not,
    All,
    Any,
}

/// Conditions are trees in prefix order: a node's operands follow it.
#[derive(Clone, Copy)]
pub struct Node {
    /// The value that `flag` is compared with.
    pub(crate) operand: u64,
    /// The number of nodes in its subtree, itself included.
    pub(crate) len: u32,
    /// It means nothing unless the node [reads a flag](Self::reads_a_flag).
    pub(crate) flag: FlagIndex,
    pub(crate) test: Test,
}

impl Node {
    pub(crate) const BLANK: Self = Self { operand: 0, len: 1, flag: FlagIndex(0), test: Test::All };

    pub(crate) const fn reads_a_flag(&self) -> bool {
        matches!(self.test, Test::Compare(_) | Test::CompareFlags(_) | Test::Read | Test::Given)
    }
}

#[derive(Clone, Copy)]
pub struct FlatRule {
    /// The bits that it gives, unless it copies.
    pub(crate) value: u64,
    /// The root of its condition.
    pub(crate) when: NodeIndex,
    pub(crate) shape: RuleShape,
    pub(crate) target: FlagIndex,
    pub(crate) strength: Strength,
}

#[derive(Clone, Copy)]
pub(crate) enum RuleShape {
    General,
    /// Its condition is as simple as most are, and is repeated here.
    Switch(SwitchCondition),
    /// It gives the value of the flag that the last node of its condition reads.
    Copy,
}

/// A condition that only asks whether some other flag is on, or whether it is off. It is packed so
/// that a rule takes two words.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct SwitchCondition {
    pub(crate) flag: FlagIndex,
    pub(crate) holds_by_default: bool,
}

impl FlatRule {
    pub(crate) const BLANK: Self = Self {
        value: 0,
        when: NodeIndex(0),
        shape: RuleShape::General,
        target: FlagIndex(0),
        strength: Strength::Weak,
    };
}

/// A flag's place in the graph.
#[derive(Clone, Copy)]
pub struct Link {
    /// Where its readers start in [`Graph::readers`]. They end where the next flag's start.
    pub(crate) readers: u16,
    /// The same for its rules, in [`Graph::rules`].
    pub(crate) rules: u16,
    /// It means nothing unless the flag has rules.
    pub(crate) step: StepIndex,
}

/// One flag that rules set, in an order where it follows all that it depends on.
#[derive(Clone, Copy)]
pub struct Step {
    pub(crate) flag: FlagIndex,
    /// The `len` steps from `first` on form a loop with it. Outside a loop, that is itself alone.
    pub(crate) first: StepIndex,
    pub(crate) len: u16,
    /// Whether a rule that sets the flag may also read it.
    pub(crate) may_read_itself: bool,
}

impl Step {
    pub(super) const BLANK: Self =
        Self { flag: FlagIndex(0), first: StepIndex(0), len: 0, may_read_itself: false };
}

/// How far rules bear on a flag, which says how much of the solver it needs.
#[derive(Clone, Copy)]
pub(crate) enum Involvement {
    /// No rule sets it, so it has no step.
    Unruled,
    /// Rules set it, and all that they read can be settled first.
    Ruled,
    /// It is in a loop, a preset sets it, or it takes the value of another flag.
    Tangled,
}

/// Rules that stand next to each other.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    start: usize,
    end: usize,
}

impl Rules {
    /// The rules between two links, which are those of the first one's flag.
    #[inline(always)]
    pub(super) const fn between([link, next]: &[Link; 2]) -> Self {
        Self { start: link.rules as usize, end: next.rules as usize }
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub(crate) const fn len(self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub(super) const fn only(self) -> Option<RuleIndex> {
        if self.start + 1 == self.end { Some(RuleIndex::new(self.start)) } else { None }
    }

    /// Takes the first one. Const code cannot use an iterator.
    #[inline(always)]
    pub(crate) const fn pop(&mut self) -> Option<RuleIndex> {
        if self.is_empty() {
            return None;
        }
        self.start += 1;
        Some(RuleIndex::new(self.start - 1))
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = RuleIndex> + Clone {
        (self.start..self.end).map(RuleIndex::new)
    }
}

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub(crate) rows: &'a [Row],
    pub(crate) text: &'a [u8],
    pub(crate) nodes: &'a [Node],
    /// Sorted by the flag that they set. The rules that forbid come last.
    pub(crate) rules: &'a [FlatRule],
    /// One for each flag and one to end the last. Without rules there are none.
    pub(crate) links: &'a [Link],
    /// For each flag, the steps of the flags whose rules read it.
    pub(crate) readers: &'a [StepIndex],
    pub(crate) steps: &'a [Step],
}

impl<'a> Graph<'a> {
    /// How many members the longest loop has. A step outside any loop counts as a loop of one.
    pub(crate) const fn longest_loop(&self) -> usize {
        let mut longest = 0;
        each!(step in self.steps => {
            if step.len > longest {
                longest = step.len;
            }
        });
        longest as usize
    }

    #[inline]
    pub(crate) const fn row(&self, flag: FlagIndex) -> &'a Row {
        at(self.rows, flag.get())
    }

    #[inline]
    pub(crate) const fn rule(&self, rule: RuleIndex) -> &'a FlatRule {
        at(self.rules, rule.get())
    }

    #[inline]
    pub(crate) const fn node(&self, node: NodeIndex) -> &'a Node {
        at(self.nodes, node.get())
    }

    /// The link of `flag`, and the next one. The registry must have rules.
    #[inline]
    pub(super) const fn links_of(&self, flag: FlagIndex) -> &'a [Link; 2] {
        bytes::part(self.links, flag.get(), 2).first_chunk().unwrap()
    }

    /// The rules that set `flag`.
    #[inline]
    pub(crate) const fn rules_of(&self, flag: FlagIndex) -> Rules {
        match self.links {
            [] => Rules { start: 0, end: 0 },
            _ => Rules::between(self.links_of(flag)),
        }
    }

    /// The rules that forbid.
    pub(crate) const fn forbids(&self) -> Rules {
        let start = if let [.., end] = self.links { end.rules as usize } else { 0 };
        Rules { start, end: self.rules.len() }
    }

    pub(crate) const fn all_rules(&self) -> Rules {
        Rules { start: 0, end: self.rules.len() }
    }

    /// The rules that set any flag.
    pub(crate) const fn setters(&self) -> Rules {
        Rules { start: 0, end: self.forbids().start }
    }

    /// The flags that have a rule which reads `flag`.
    pub(crate) fn readers_of(&self, flag: FlagIndex) -> impl Iterator<Item = FlagIndex> {
        let readers = match self.links.get(flag.get()..flag.get() + 2) {
            Some([link, next]) => {
                bytes::part(self.readers, link.readers.into(), (next.readers - link.readers).into())
            }
            _ => &[],
        };
        readers.iter().map(|step| at(self.steps, step.get()).flag)
    }

    /// The steps of the loop that `flag` is in, which must have rules.
    pub(crate) const fn loop_of(&self, flag: FlagIndex) -> &'a [Step] {
        let step = at(self.steps, self.links_of(flag)[0].step.get());
        bytes::part(self.steps, step.first.get(), step.len as usize)
    }

    /// The nodes of a rule's condition.
    pub(crate) const fn condition(&self, rule: RuleIndex) -> &'a [Node] {
        let root = self.rule(rule).when;
        bytes::part(self.nodes, root.get(), self.node(root).len as usize)
    }

    /// The flag whose value `rule` gives, if it copies.
    #[inline]
    pub(crate) const fn source_of(&self, rule: RuleIndex) -> Option<FlagIndex> {
        match self.rule(rule) {
            FlatRule { shape: RuleShape::Copy, when, .. } => {
                Some(self.node(NodeIndex(self.after(*when).0 - 1)).flag)
            }
            _ => None,
        }
    }

    /// The node that follows the subtree at `node`: its next sibling, if it has one.
    #[inline]
    pub(crate) const fn after(&self, node: NodeIndex) -> NodeIndex {
        NodeIndex::new(node.get() + self.node(node).len as usize)
    }

    /// The roots of the operands of `node`.
    pub(crate) fn operands(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> + Clone {
        let end = self.after(node);
        let inside = move |operand| (operand < end).then_some(operand);
        core::iter::successors(inside(NodeIndex(node.0 + 1)), move |&operand| {
            inside(self.after(operand))
        })
    }
}
