//! What a change has done, for whoever asked for it.

use super::update::{OwnedRaw, Transition};
use crate::install::revision::Revision;
use crate::resolve::View;
use crate::rule::Origin;
use core::fmt;
use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::vec::Vec;

/// What a batch, a reload or a persist has done, or in a dry run would do. It displays as a line
/// for each item. [`Batch`](super::Batch) has an example.
#[derive(Clone, Debug, Default)]
pub struct Report {
    applied: Vec<Transition>,
    waiting: Vec<Transition>,
    displaced: Vec<Transition>,
    warnings: Vec<String>,
}

impl Report {
    /// Each flag that has another value now, through rules too.
    pub fn applied(&self) -> &[Transition] {
        &self.applied
    }

    /// After a reload or a persist, each flag that a restart will change: from its present value
    /// to the one that waits.
    pub fn waiting(&self) -> &[Transition] {
        &self.waiting
    }

    /// After a reload or a persist, each live write that has ended: from what was written to what
    /// the sources give.
    pub fn displaced(&self) -> &[Transition] {
        &self.displaced
    }

    /// The warnings that there were not before.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    #[cfg(feature = "console")]
    pub(crate) fn only_applied(&self, is_kept: &dyn Fn(&Transition) -> bool) -> Self {
        Self {
            applied: self.applied.iter().filter(|it| is_kept(it)).cloned().collect(),
            ..self.clone()
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [
            ("applied", &self.applied),
            ("waits for a restart", &self.waiting),
            ("displaced a live write", &self.displaced),
        ];
        for (label, transitions) in lists {
            transitions.iter().try_for_each(|transition| writeln!(f, "{label}: {transition}"))?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))
    }
}

impl Revision<'_> {
    /// The report on live writes that have been resolved.
    pub(super) fn report(&self) -> Report {
        let (now, next) = (self.now, self.next.view());
        let known: BTreeSet<_> = now.warnings().map(|warning| warning.to_string()).collect();
        let warnings = next.warnings().map(|warning| warning.to_string());
        Report {
            applied: Transition::between(now, &next),
            warnings: warnings.filter(|warning| !known.contains(warning)).collect(),
            ..Report::default()
        }
    }

    /// The report on sources that have been read again and resolved.
    pub(crate) fn report_on_sources(&self) -> Report {
        let (now, next) = (self.now, self.next.view());
        let waiting = next.waiting_entries().iter().filter_map(|it| next.waiting_entry(it.flag));
        let waiting = waiting.map(|entry| Transition {
            after: OwnedRaw::new(next.written().show(entry).raw),
            origin: entry.mark.origin,
            ..Transition::to(&next, entry.flag, next.raw(entry.flag))
        });
        let is_written = |view: &View<'_>, flag| {
            view.state().origin_of(view.state().unruled(flag)) == Origin::Live
        };
        let displaced = now.touched().filter(|&it| is_written(now, it) && !is_written(&next, it));
        Report {
            waiting: waiting.collect(),
            displaced: displaced.map(|flag| Transition::to(&next, flag, now.raw(flag))).collect(),
            ..self.report()
        }
    }
}
