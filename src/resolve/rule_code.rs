//! The code that only a registry with rules needs. Nothing else names it, so the linker leaves it
//! out of a program that has none.

use super::work::Work;
use super::{Explanation, View};
use crate::error::{EXPLAINS, Error};
use crate::table::Table;
use core::fmt;

pub(crate) struct RuleCode {
    pub(super) apply: fn(&mut Work<'_>) -> Result<(), Error>,
    /// Is present if some rule copies a value.
    pub(super) copies: Option<CopyCode>,
    /// Is present if errors have messages.
    pub(super) write_chain: Option<fn(Explanation<'_>, &mut fmt::Formatter<'_>) -> fmt::Result>,
}

pub(super) struct CopyCode {
    pub(super) start_over: fn(&mut Work<'_>) -> Result<(), Error>,
    pub(super) check: fn(&View<'_>) -> Result<(), Error>,
}

impl RuleCode {
    /// What `table` needs. Callers work it out in a `const` block.
    pub(crate) const fn of(table: &Table) -> Option<Self> {
        if table.graph.rules.is_empty() {
            return None;
        }
        let copies = CopyCode { start_over: start_copies_over, check: check_copies };
        Some(Self {
            apply: apply_rules,
            copies: if table.baseline_copies.is_empty() { None } else { Some(copies) },
            write_chain: if EXPLAINS { Some(write_chain) } else { None },
        })
    }
}

#[cfg_attr(feature = "std", inline(never))]
fn apply_rules(work: &mut Work<'_>) -> Result<(), Error> {
    work.apply_rules()
}

#[inline(never)]
fn start_copies_over(work: &mut Work<'_>) -> Result<(), Error> {
    work.start_copies_over()
}

#[inline(never)]
fn check_copies(view: &View<'_>) -> Result<(), Error> {
    view.copiers().try_for_each(|flag| view.check_range(flag))
}

#[inline(never)]
fn write_chain(explanation: Explanation<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    explanation.write(f, 0)
}
