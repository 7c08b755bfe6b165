//! Settings that the rules refuse, alone or two together.
//!
//! Each setting is resolved alone to find its footprint: the flags that it changes, and those
//! whose rules read them. Two settings whose footprints do not meet cannot affect each other.

use super::lab::{Lab, Setting, unlocked};
use super::search::Explorer;
use super::wiring::{loop_of, target};
use super::{Finding, wiring};
use crate::meta::FlagIndex;
use crate::resolve::sparse::for_each_in_either;
use crate::value::Form;
use crate::{Error, ErrorKind};
use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::{vec, vec::Vec};

/// `base` is what every command line needs in order to resolve.
pub(super) fn contradictions(explorer: &mut Explorer, base: &[Setting]) -> Vec<Finding> {
    let Explorer { lab, domains } = explorer;
    let table = lab.table;
    let readers = wiring::readers(table);
    let mut in_rules: Vec<_> = readers.iter().map(|readers| !readers.is_empty()).collect();
    table.graph.all_rules().iter().for_each(|rule| in_rules[target(table, rule)] = true);
    let is_in_rules = |flag: FlagIndex| in_rules[flag];
    // A computed default may read any flag.
    let is_computed =
        |&flag: &FlagIndex| table.flag(flag).computed().is_some() && is_in_rules(flag);
    let computed: Vec<_> = table.indexes().filter(is_computed).collect();
    if resolve(lab, base, &[]).is_err() {
        return Vec::new();
    }
    let before: Vec<_> = table.indexes().map(|flag| lab.state().bits(flag)).collect();
    let touched_before = lab.view().touched.to_vec();

    let (mut findings, mut reported) = (Vec::new(), BTreeSet::new());
    let mut accepted: Vec<&Setting> = Vec::new();
    // For each flag, the accepted settings whose footprints it is in.
    let mut visitors = vec![Vec::new(); table.len()];
    // Gates, roles and presets that act at once reach other flags without a rule.
    let may_clash = |&flag: &FlagIndex| {
        is_in_rules(flag)
            || !computed.is_empty()
            || table.row(flag).extra.is_some()
            || table.gates(flag).next().is_some()
    };
    let settings = table.indexes().filter(may_clash).flat_map(|flag| domains[flag].distinct());
    for second in settings.filter(|it| can_be_typed(it)) {
        if let Err(error) = resolve(lab, base, &[second]) {
            if let Some(why) = conflict(&error).filter(|_| reported.insert([sort(second); 2])) {
                findings.push(Finding::Refused { setting: second.clone(), why });
            }
            continue;
        }
        let (state, mut changed) = (lab.state(), Vec::new());
        for_each_in_either([lab.view().touched, &touched_before], |flag| {
            changed.extend((state.bits(flag) != before[flag]).then_some(flag));
        });
        let given = second.flag().gates().map(|gate| gate.index).chain([second.index()]);
        let footprint: BTreeSet<FlagIndex> = changed
            .into_iter()
            .chain(given)
            .filter(|&flag| is_in_rules(flag))
            .chain(computed.iter().copied())
            .flat_map(|flag| {
                readers[flag].iter().map(|&(rule, _)| target(table, rule)).chain([flag])
            })
            .flat_map(|flag| loop_of(table, flag).chain([flag]))
            .collect();

        let met: BTreeSet<usize> =
            footprint.iter().flat_map(|&it| &visitors[it]).copied().collect();
        for first in met.into_iter().map(|index| accepted[index]) {
            let key = [sort(first), sort(second)];
            let mut pair = [first, second];
            pair.sort_by_key(|setting| setting.flag().name());
            if first.flag() != second.flag()
                && !reported.contains(&key)
                && let Some(why) = resolve(lab, base, &pair).err().as_ref().and_then(conflict)
            {
                reported.insert(key);
                findings.push(Finding::Contradiction { settings: pair.map(Clone::clone), why });
            }
        }
        footprint.into_iter().for_each(|flag| visitors[flag].push(accepted.len()));
        accepted.push(second);
    }
    findings
}

fn resolve(lab: &mut Lab, base: &[Setting], settings: &[&Setting]) -> Result<(), Error> {
    let kept = base.iter().filter(|old| settings.iter().all(|new| new.flag() != old.flag()));
    lab.resolve(&unlocked(settings.iter().copied().chain(kept), |_| false))
}

/// The message of an error that comes from the rules.
fn conflict(error: &Error) -> Option<String> {
    let is_conflict = matches!(error.kind(), ErrorKind::Contradiction | ErrorKind::ReadOnly);
    is_conflict.then(|| error.to_string())
}

/// Only the program can unset a tri-state or an optional string.
fn can_be_typed(setting: &Setting) -> bool {
    let kind = setting.flag().kind();
    !(setting.value().is_none() && (kind.is_switch() || kind.is_text()))
}

/// What makes a finding a new one: a switch's or a choice's value counts, but one number or text
/// stands for all that clash in the same pair.
fn sort(setting: &Setting) -> (FlagIndex, u64) {
    let is_named = matches!(setting.flag().kind().form(), Form::Switch | Form::Choice);
    (setting.index(), if is_named { setting.raw().bits() } else { 0 })
}
