//! How the rules connect the flags.

use crate::rule::graph::Node;
use crate::table::Table;
use std::{ops::Range, vec, vec::Vec};

/// The rules that set `flag`.
pub(super) fn rules_of(table: &Table, flag: usize) -> Range<usize> {
    let (start, end) = table.graph.rules_of(flag);
    start..end
}

/// The rules that forbid `flag`.
pub(super) fn forbids_of(table: &Table, flag: usize) -> impl Iterator<Item = usize> {
    let (start, end) = table.graph.forbids();
    (start..end).filter(move |&rule| target(table, rule) == flag)
}

pub(super) fn target(table: &Table, rule: usize) -> usize {
    table.graph.rules[rule].target.into()
}

/// The nodes of a rule's condition that read a flag.
pub(super) fn leaves(table: &Table, rule: usize) -> impl Iterator<Item = &'static Node> + use<> {
    table.graph.condition(rule).iter().filter(|node| node.reads_a_flag())
}

/// The flags that form a loop with `flag`, itself included; or none.
pub(super) fn loop_of(table: &Table, flag: usize) -> impl Iterator<Item = usize> + use<> {
    let graph = table.graph;
    let step = (!rules_of(table, flag).is_empty())
        .then(|| graph.steps[usize::from(graph.links[flag].step)])
        .filter(|step| step.len > 1);
    let steps = step.map_or(&[][..], |step| &graph.steps[step.first.into()..][..step.len.into()]);
    steps.iter().map(|step| step.flag.into())
}

/// For each flag, the rules that read it, each with the node that does.
pub(super) fn readers(table: &Table) -> Vec<Vec<(usize, &'static Node)>> {
    let mut readers = vec![Vec::new(); table.len()];
    for rule in 0..table.graph.rules.len() {
        leaves(table, rule).for_each(|node| readers[usize::from(node.flag)].push((rule, node)));
    }
    readers
}
