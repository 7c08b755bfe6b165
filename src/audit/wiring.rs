//! How the rules connect the flags.

use crate::meta::{FlagIndex, RuleIndex};
use crate::rule::graph::Node;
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
