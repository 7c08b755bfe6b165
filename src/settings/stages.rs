//! The stages of a resolution that only some registries need.
//!
//! The compiler picks them from the declarations, so a program links only those that it uses.

use super::Error;
use super::{log::Log, work::Work};
use crate::base::each;
use crate::flag::{Attributes, Role};
use crate::registry::arrays::Parts;
use crate::rule::{Strength, entry::Entry, graph::Graph};

type CheckEntry = fn(&Log<'_>, &Entry) -> Result<(), Error>;
type Stage = fn(&mut Work<'_>) -> Result<(), Error>;

#[doc(hidden)]
pub struct Stages {
    pub(super) check_entry: Option<CheckEntry>,
    pub(super) refine: Option<Stage>,
    pub(super) apply_rules: Option<Stage>,
    /// `Work::evaluate`, as often as computed defaults need it.
    pub(super) evaluate: Stage,
    pub(super) check: Option<Stage>,
}

impl Stages {
    pub const fn new(parts: &Parts<'_>, graph: &Graph<'_>) -> Self {
        let (mut is_tangled, mut computes, mut checks_entries) = (false, false, false);
        each!(index in (0, graph.rules.len()) {
            is_tangled |= graph.steps[index].len > 1;
            let strength = graph.rules[index].strength;
            is_tangled |= matches!(strength, Strength::Preset | Strength::Forbid);
        });
        each!(extra in parts.extras => {
            computes |= extra.options.computed.is_some();
            checks_entries |= extra.options.check.is_some();
        });
        let summary = parts.summary;
        let mut checks =
            !parts.extras.is_empty() || summary.attributes.intersects(Attributes::CONSTANT);
        each!(role in (0, Role::COUNT) {
            checks |= summary.roles[role] != 0;
        });
        let refines = summary.has_lists || summary.roles[Role::ProcessingMode as usize] != 0;
        Self {
            check_entry: if checks_entries { Some(check_entry) } else { None },
            refine: if refines { Some(refine) } else { None },
            apply_rules: match (graph.rules, is_tangled) {
                ([], _) => None,
                (_, false) => Some(apply_plain_rules),
                (_, true) => Some(apply_tangled_rules),
            },
            evaluate: if computes { evaluate_and_compute } else { evaluate },
            check: if checks { Some(check) } else { None },
        }
    }
}

impl Work<'_> {
    /// Runs a stage, if the registry has it.
    #[inline]
    pub(super) fn run(&mut self, stage: Option<Stage>) -> Result<(), Error> {
        stage.map_or(Ok(()), |stage| stage(self))
    }
}

// These are neither generic nor inlined, so a user's crate compiles none of them again.

#[inline(never)]
fn check_entry(log: &Log<'_>, entry: &Entry) -> Result<(), Error> {
    log.check(entry)
}

#[inline(never)]
fn evaluate(work: &mut Work<'_>) -> Result<(), Error> {
    work.evaluate()
}

#[inline(never)]
fn evaluate_and_compute(work: &mut Work<'_>) -> Result<(), Error> {
    work.evaluate_and_compute()
}

#[inline(never)]
fn check(work: &mut Work<'_>) -> Result<(), Error> {
    work.view().check()
}

#[inline(never)]
fn refine(work: &mut Work<'_>) -> Result<(), Error> {
    work.refine()
}

#[inline(never)]
fn apply_plain_rules(work: &mut Work<'_>) -> Result<(), Error> {
    work.apply_rules::<false>()
}

#[inline(never)]
fn apply_tangled_rules(work: &mut Work<'_>) -> Result<(), Error> {
    work.apply_rules::<true>()
}
