//! Defaults that are computed at start-up.
//!
//! Nothing declares what a computation reads. It is simply run, and if it has read a flag that is
//! not final yet, its result is dropped and it runs again in the next round.

use super::View;
use super::error::{Error, ErrorKind, error};
use super::log::Log;
use super::work::Work;
use crate::Policy;
use crate::base::bitset;
use crate::flag::Attributes;
use crate::rule::Origin;
use crate::rule::entry::{Action, Mark};
use core::cell::Cell;

/// Watches what one computation reads.
pub(crate) struct Watch<'a> {
    /// The flags that may still change, once other defaults are computed.
    unsettled: &'a [usize],
    read_too_early: Cell<Option<usize>>,
}

impl View<'_> {
    pub(super) fn note_read(&self, flag: usize) {
        if let Some(watch) = self.watch.filter(|watch| bitset::contains(watch.unsettled, flag)) {
            watch.read_too_early.set(Some(flag));
        }
    }

    /// The flags whose computed defaults would count and have not been worked out.
    fn uncomputed(&self) -> impl Iterator<Item = usize> {
        let extras = self.table.parts.extras.iter();
        let computed = extras.filter(|extra| extra.options.computed.is_some());
        computed.map(|extra| extra.flag).filter(|&flag| {
            let row = self.table.row(flag);
            self.slots[flag].entry == 0
                && !row.has(Attributes::CONSTANT)
                && (row.has(Attributes::LIVE) || !self.outcome.is_frozen)
        })
    }

    /// Finds the other uncomputed flags than `own`, and all that rules derive from those.
    fn find_unsettled(&self, own: usize, unsettled: &mut [usize]) {
        unsettled.fill(0);
        for other in self.uncomputed().filter(|&other| other != own) {
            self.spread(other, own, unsettled);
        }
    }

    fn spread(&self, flag: usize, own: usize, unsettled: &mut [usize]) {
        let state = self.state();
        bitset::insert(unsettled, flag);
        for reader in self.table.graph.readers_of(flag) {
            // A rule that changed an explicit value would be an error.
            let is_final = self.policy() != Policy::Lenient
                && state.is_given(reader)
                && state.gives_present(reader, state.unruled(reader));
            if reader != own && !is_final && !bitset::contains(unsettled, reader) {
                self.spread(reader, own, unsettled);
            }
        }
    }

    /// Adds to `out` each default that can be computed now. `scratch` has a bit for each flag.
    fn compute(&self, out: &mut Log<'_>, scratch: &mut [usize]) -> Result<(), Error> {
        let mut waiting = None;
        for flag in self.uncomputed() {
            let Some((_, compute)) = self.table.extra(flag).options.computed else { continue };
            self.find_unsettled(flag, scratch);
            let watch = Watch { unsettled: scratch, read_too_early: Cell::new(None) };
            let (before, watched) = (out.checkpoint(), View { watch: Some(&watch), ..*self });
            let mark = Mark::program(Origin::Computed);
            let result = out.set(flag, Action::Set, mark, |text| compute(&watched, text));
            match watch.read_too_early.get() {
                Some(other) => {
                    out.roll_back(before);
                    waiting = Some([flag, other].map(|flag| self.table.flag(flag)));
                }
                None => result?,
            }
        }
        match waiting {
            Some([flag, other]) if out.written().entries.is_empty() => Err(error!(
                Contradiction,
                flag,
                "the computed default of {flag} depends on {other}, in a loop; give one a value"
            )),
            _ => Ok(()),
        }
    }
}

impl Work<'_> {
    /// Evaluates until every computed default is known.
    pub(super) fn evaluate_and_compute(&mut self) -> Result<(), Error> {
        loop {
            let result = self.evaluate();
            // A conflict may be due to a placeholder. One that is not comes again in the end.
            let has_run_out = result.as_ref().is_err_and(|error| error.kind() == ErrorKind::NoRoom);
            if has_run_out || self.view().uncomputed().next().is_none() {
                return result;
            }
            self.with_proposals(&mut |work, computed| {
                let scratch = core::mem::take(&mut work.pending);
                let progress = work.view().compute(computed, scratch);
                work.pending = scratch;
                progress?;
                work.reopen();
                work.log.copy_all(&computed.written())
            })?;
        }
    }
}
