//! How the rules connect the flags.

use crate::meta::{FlagIndex, RuleIndex};
use crate::rule::graph::{Node, Test};
use crate::table::Table;
use std::{vec, vec::Vec};

/// The rules that set `flag`.
pub(super) fn rules_of(table: &Table, flag: FlagIndex) -> impl Iterator<Item = RuleIndex> + use<> {
    table.graph.rules_of(flag).iter()
}

/// The rules that forbid `flag`.
pub(super) fn forbids_of(table: &Table, flag: FlagIndex) -> impl Iterator<Item = RuleIndex> {
    table.graph.forbids().iter().filter(move |&rule| target(table, rule) == flag)
}

pub(super) fn target(table: &Table, rule: RuleIndex) -> FlagIndex {
    table.graph.rule(rule).target
}

/// The nodes of a rule's condition that read a flag.
pub(super) fn leaves(
    table: &Table,
    rule: RuleIndex,
) -> impl Iterator<Item = &'static Node> + use<> {
    table.graph.condition(rule).iter().filter(|node| node.reads_a_flag())
}

/// The flags that form a loop with `flag`, itself included; or none.
pub(super) fn loop_of(table: &Table, flag: FlagIndex) -> impl Iterator<Item = FlagIndex> + use<> {
    let steps = (!table.graph.rules_of(flag).is_empty()).then(|| table.graph.loop_of(flag));
    steps.filter(|steps| steps.len() > 1).into_iter().flatten().map(|step| step.flag)
}

/// For each flag, the rules that read it, each with the node that does.
pub(super) fn readers(table: &Table) -> Vec<Vec<(RuleIndex, &'static Node)>> {
    let mut readers = vec![Vec::new(); table.len()];
    for rule in table.graph.all_rules().iter() {
        leaves(table, rule).for_each(|node| readers[node.flag].push((rule, node)));
    }
    readers
}

/// The flags that the rules in `readers` compare `flag` with, or give its value to.
pub(super) fn partners(
    table: &Table,
    flag: FlagIndex,
    readers: &[(RuleIndex, &Node)],
) -> Vec<FlagIndex> {
    let is_paired = |node: &Node| matches!(node.test, Test::CompareFlags(_) | Test::Read);
    let rules = readers.iter().filter(|(_, node)| is_paired(node)).map(|&(rule, _)| rule);
    let met = rules.flat_map(|rule| {
        let copier = table.graph.source_of(rule).map(|_| target(table, rule));
        leaves(table, rule).filter(|node| is_paired(node)).map(|node| node.flag).chain(copier)
    });
    let is_alike = |other| table.kind(other).digest() == table.kind(flag).digest();
    met.filter(|&other| other != flag && is_alike(other)).collect()
}

/// The values that the rules of `flag` give it, but for those that they copy.
pub(super) fn values_given(table: &Table, flag: FlagIndex) -> impl Iterator<Item = u64> {
    let own = rules_of(table, flag).filter(|&rule| table.graph.source_of(rule).is_none());
    own.map(|rule| table.graph.rule(rule).value)
}

/// Those, its default, and the values that conditions compare it with.
pub(super) fn values_mentioned(table: &Table, flag: FlagIndex) -> impl Iterator<Item = u64> {
    let compares = move |node: &&Node| node.flag == flag && matches!(node.test, Test::Compare(_));
    let operands = table.graph.nodes.iter().filter(compares).map(|node| node.operand);
    values_given(table, flag).chain([table.row(flag).default]).chain(operands)
}
