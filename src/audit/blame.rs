//! Reads from a resolution which of the search's decisions made it go as it did.

use super::domain::is_constant;
use super::lab::{Lab, Setting};
use super::wiring::{forbids_of, leaves, loop_of, rules_of, target};
use crate::meta::{FlagIndex, NodeIndex, RuleIndex};
use crate::rule::graph::Test;
use crate::rule::state::{Decider, State};
use crate::table::Table;
use crate::{Error, ErrorKind, Origin};
use std::collections::{BTreeMap, BTreeSet};
use std::{vec, vec::Vec};

/// For each flag that a search has decided: its setting, or `None` if it is not to be given.
pub(super) type Decisions = BTreeMap<FlagIndex, Option<Setting>>;

/// No command line that keeps the decisions on these flags can resolve and do otherwise.
#[derive(Clone, Default)]
pub(super) struct Culprits {
    pub(super) flags: BTreeSet<FlagIndex>,
    /// Whether that is only likely: the program's own code had a say, or values went untried.
    pub(super) is_doubtful: bool,
}

impl Culprits {
    pub(super) fn and(mut self, other: Self) -> Self {
        self.flags.extend(other.flags);
        self.is_doubtful |= other.is_doubtful;
        self
    }
}

/// A flag that had a say and has not been decided.
#[derive(Clone, Copy)]
pub(super) struct Undecided(pub(super) FlagIndex);

pub(super) type Blamed = Result<Culprits, Undecided>;

pub(super) struct Blame<'a> {
    table: &'static Table,
    state: State<'a>,
    decisions: &'a Decisions,
    /// What `value` has answered, or `None` while it is being asked.
    answers: BTreeMap<FlagIndex, Option<Blamed>>,
}

impl<'a> Blame<'a> {
    pub(super) fn new(lab: &'a Lab, decisions: &'a Decisions) -> Self {
        Self { table: lab.table, state: lab.state(), decisions, answers: BTreeMap::new() }
    }

    /// Why the resolution failed. `None` if the program's own code refused.
    pub(super) fn failure(&mut self, error: &Error) -> Option<Blamed> {
        let flag = error.flag()?.index;
        match error.kind() {
            ErrorKind::Contradiction | ErrorKind::ReadOnly => Some(self.conflict(flag)),
            ErrorKind::MissingValue => Some(self.cone(flag)),
            ErrorKind::Locked => Some(
                self.table
                    .gates(flag)
                    .fold(self.entry(flag), |so_far, gate| Ok(so_far?.and(self.cone(gate)?))),
            ),
            _ => None,
        }
    }

    fn conflict(&mut self, flag: FlagIndex) -> Blamed {
        let (state, table) = (self.state, self.table);
        if let Some(forbid) = forbids_of(table, flag).find(|&rule| state.fires(rule))
            && state.is_given(flag)
        {
            return Ok(self.entry(flag)?.and(self.rule(forbid)?));
        }
        let value = |rule: RuleIndex| state.offer(rule);
        let strong = self.strong_rules(flag);
        if state.is_given(flag) || is_constant(table.flag(flag)) {
            let held = state.bits_by(flag, state.unruled(flag));
            if let Some(&rule) = strong.iter().find(|&&rule| !state.same(flag, value(rule), held)) {
                return Ok(self.entry(flag)?.and(self.rule(rule)?));
            }
        }
        match strong.iter().find(|&&rule| !state.same(flag, value(rule), value(strong[0]))) {
            Some(&rival) => Ok(self.rule(strong[0])?.and(self.rule(rival)?)),
            None => forbids_of(table, flag)
                .fold(self.cone(flag), |so_far, rule| Ok(so_far?.and(self.rule(rule)?))),
        }
    }

    /// The strong rules on `flag` whose conditions hold.
    fn strong_rules(&self, flag: FlagIndex) -> Vec<RuleIndex> {
        let is_strong = |rule| self.state.origin_of(Decider::Rule(rule)) == Origin::Strong;
        rules_of(self.table, flag)
            .filter(|&rule| is_strong(rule) && self.state.fires(rule))
            .collect()
    }

    /// Why the condition of `rule` holds, or why it does not.
    pub(super) fn rule(&mut self, rule: RuleIndex) -> Blamed {
        self.condition(self.table.graph.rule(rule).when, target(self.table, rule))
    }

    fn condition(&mut self, at: NodeIndex, target: FlagIndex) -> Blamed {
        let (state, graph) = (self.state, &self.table.graph);
        let (node, holds) = (graph.node(at), state.holds(at, target));
        let (flag, operands) = (node.flag, graph.operands(at));
        match node.test {
            Test::Given => self.entry(flag),
            // Only a comparison of two flags has an operand.
            Test::Compare(_) | Test::CompareFlags(_) | Test::Read => {
                let own = if flag == target { self.entry(flag) } else { self.value(flag) };
                operands.fold(own, |so_far, other| Ok(so_far?.and(self.condition(other, target)?)))
            }
            // One operand is enough, and best of all one that needs no more decisions.
            Test::All | Test::Any if holds == (node.test == Test::Any) => operands
                .filter(|&operand| state.holds(operand, target) == holds)
                .map(|operand| self.condition(operand, target))
                .min_by_key(Result::is_err)
                .unwrap_or_else(|| Ok(Culprits::default())),
            _ => operands.into_iter().try_fold(Culprits::default(), |so_far, operand| {
                Ok(so_far.and(self.condition(operand, target)?))
            }),
        }
    }

    /// Why `flag` has its value.
    pub(super) fn value(&mut self, flag: FlagIndex) -> Blamed {
        if let Some(answer) = self.answers.get(&flag) {
            return answer.clone().unwrap_or_else(|| self.cone(flag));
        }
        self.answers.insert(flag, None);
        let answer = match self.state.decider(flag) {
            _ if self.is_held(flag) => self.entry(flag),
            Decider::Rule(rule) if self.strong_rules(flag).contains(&rule) => self.rule(rule),
            _ => self.cone(flag),
        };
        self.answers.insert(flag, Some(answer.clone()));
        answer
    }

    /// Whether `flag` is a constant or has the value that it was decided to give it.
    fn is_held(&self, flag: FlagIndex) -> bool {
        match self.decisions.get(&flag) {
            Some(Some(setting)) => setting.raw() == self.state.raw(flag, self.state.bits(flag)),
            _ => is_constant(self.table.flag(flag)),
        }
    }

    /// Why `flag` is given as it is, or is not given.
    fn entry(&self, flag: FlagIndex) -> Blamed {
        let info = self.table.flag(flag);
        match self.decisions.get(&flag) {
            _ if is_constant(info) => Ok(Culprits::default()),
            None => Err(Undecided(flag)),
            Some(setting) => Ok(Culprits {
                flags: [flag].into(),
                is_doubtful: setting.is_none() && info.computed().is_some(),
            }),
        }
    }

    /// Blames everything that the resolver can have read to decide `root`.
    fn cone(&self, root: FlagIndex) -> Blamed {
        let (mut culprits, mut seen) = (Culprits::default(), BTreeSet::from([root]));
        let mut queue = vec![root];
        while let Some(flag) = queue.pop() {
            culprits = culprits.and(self.entry(flag)?);
            let rules = rules_of(self.table, flag);
            let read = rules.flat_map(|rule| leaves(self.table, rule)).map(|node| node.flag);
            for other in read.chain(loop_of(self.table, flag)) {
                let is_outside = loop_of(self.table, flag).all(|member| member != other);
                if is_outside && self.is_held(other) {
                    culprits = culprits.and(self.entry(other)?);
                } else if seen.insert(other) {
                    queue.push(other);
                }
            }
        }
        Ok(culprits)
    }
}
