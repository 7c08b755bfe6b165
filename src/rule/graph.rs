//! A registry's rules as flat arrays without pointers.

use super::{Comparison, Strength};
use crate::base::{at, bytes};
use crate::meta::row::Row;

/// What one node of a condition does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    Compare(Comparison),
    Given,
    Not,
    All,
    Any,
}

/// Conditions are trees in prefix order: a node's operands follow it.
#[derive(Clone, Copy)]
pub struct Node {
    pub(crate) operand: u64,
    /// The number of nodes in its subtree, itself included.
    pub(crate) len: u32,
    pub(crate) flag: u16,
    pub(crate) test: Test,
}

impl Node {
    pub(crate) const BLANK: Self = Self { operand: 0, len: 1, flag: 0, test: Test::All };

    pub(crate) const fn reads_a_flag(&self) -> bool {
        matches!(self.test, Test::Compare(_) | Test::Given)
    }
}

#[derive(Clone, Copy)]
pub struct FlatRule {
    pub(crate) value: u64,
    /// The index of its condition's root.
    pub(crate) when: u16,
    /// If the condition is one other switch: that, and whether it holds at that one's default.
    pub(crate) premise: u16,
    pub(crate) by_default: Option<bool>,
    pub(crate) target: u16,
    pub(crate) strength: Strength,
}

impl FlatRule {
    pub(crate) const BLANK: Self = Self {
        value: 0,
        when: 0,
        premise: 0,
        by_default: None,
        target: 0,
        strength: Strength::Weak,
    };
}

/// A flag's place in the graph. Its rules and its readers end where the next flag's start.
#[derive(Clone, Copy)]
pub struct Link {
    pub(crate) readers: u16,
    pub(crate) rules: u16,
    /// Its index in the order, if any rule sets it.
    pub(crate) step: u16,
}

/// One flag that rules set, in an order where it follows all that it depends on.
#[derive(Clone, Copy)]
pub struct Step {
    pub(crate) flag: u16,
    /// The steps that form a loop with it are `first..first + len`; alone, `len` is 1.
    pub(crate) first: u16,
    pub(crate) len: u16,
    /// Whether a rule that sets the flag may also read it.
    pub(crate) may_read_itself: bool,
}

/// How far rules bear on a flag, which says how much of the solver it needs.
#[derive(Clone, Copy)]
pub(crate) enum Involvement {
    /// No rule sets it, so it has no step.
    Unruled,
    /// Rules set it, and all that they read can be settled first.
    Ruled,
    /// It is in a loop, or a preset sets it.
    Tangled,
}

impl Step {
    pub(super) const BLANK: Self = Self { flag: 0, first: 0, len: 0, may_read_itself: false };
}

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub(crate) rows: &'a [Row],
    pub(crate) text: &'a [u8],
    pub(crate) nodes: &'a [Node],
    /// Sorted by the flag that they set. The rules that forbid come last.
    pub(crate) rules: &'a [FlatRule],
    /// One for each flag and one to end the last; none if there are no rules.
    pub(crate) links: &'a [Link],
    /// For each flag, the steps of the flags whose rules read it.
    pub(crate) readers: &'a [u16],
    pub(crate) steps: &'a [Step],
}

impl<'a> Graph<'a> {
    #[inline]
    pub(crate) const fn row(&self, flag: usize) -> &'a Row {
        at(self.rows, flag)
    }

    #[inline]
    pub(crate) const fn rule(&self, index: usize) -> &'a FlatRule {
        at(self.rules, index)
    }

    /// The link of `flag`, and the next one. There are none without rules.
    #[inline]
    pub(super) const fn links_of(&self, flag: usize) -> &'a [Link; 2] {
        bytes::part(self.links, flag, 2).first_chunk().unwrap()
    }

    /// The indexes of the rules that set `flag`.
    #[inline]
    pub(crate) const fn rules_of(&self, flag: usize) -> (usize, usize) {
        match self.links {
            [] => (0, 0),
            _ => {
                let [link, next] = self.links_of(flag);
                (link.rules as usize, next.rules as usize)
            }
        }
    }

    /// The flags that have a rule which reads `flag`.
    pub(crate) fn readers_of(&self, flag: usize) -> impl Iterator<Item = usize> {
        let readers = match self.links {
            [] => &[],
            links => &self.readers[links[flag].readers as usize..links[flag + 1].readers as usize],
        };
        readers.iter().map(|&step| self.steps[usize::from(step)].flag.into())
    }

    /// The indexes of the rules that forbid.
    pub(crate) const fn forbids(&self) -> (usize, usize) {
        match self.links {
            [] => (0, 0),
            [.., end] => (end.rules as usize, self.rules.len()),
        }
    }

    /// The nodes of a rule's condition.
    pub(crate) const fn condition(&self, rule: usize) -> &'a [Node] {
        let root = self.rule(rule).when as usize;
        bytes::part(self.nodes, root, at(self.nodes, root).len as usize)
    }
}
