//! The making of a registry's next set from its installed one.
//!
//! A revision edits a copy of what was said, and hands that to the resolver. Which value then wins is
//! the resolver's to say, exactly as at start-up.

use super::running::KeptResult;
use crate::base::bitset;
use crate::cell::Draft;
use crate::error::Error;
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::ergonomics::KeptErgonomics;
use crate::resolve::revise::Basis;
use crate::resolve::work::Work;
use crate::resolve::{Phase, View};
use crate::rule::Origin;
use crate::rule::entry::Entry;
use crate::table::Table;

/// The installed set, and the one that is to take its place.
pub(crate) struct Revision<'a> {
    pub(crate) now: &'a View<'a>,
    /// It starts blank.
    pub(super) next: Work<'a>,
    pub(super) ergonomics: &'a KeptErgonomics,
    pub(super) freedom: Freedom,
}

/// Says which flags of a registry can still change.
#[derive(Clone, Copy)]
pub(super) struct Freedom {
    pub(super) table: &'static Table,
    /// Whether the registry has frozen. If not, another may still have frozen a group of it.
    pub(super) is_frozen: bool,
}

impl Freedom {
    pub(super) fn can_change(self, flag: FlagIndex) -> bool {
        let has_frozen_group = || {
            let storage = self.table.flag(flag).group().row.storage;
            storage.is_some_and(|storage| storage.region.is_frozen())
        };
        self.table.row(flag).has(Attributes::LIVE) || !(self.is_frozen || has_frozen_group())
    }

    /// Whether `entry` is a computed default that a change may compute anew.
    pub(super) fn may_outdate(self, entry: &Entry) -> bool {
        entry.mark.origin == Origin::Computed && self.takes_effect(entry)
    }

    /// Whether `entry` is a value for a flag that can change.
    pub(super) fn takes_effect(self, entry: &Entry) -> bool {
        entry.is_value() && self.can_change(entry.flag)
    }
}

impl Revision<'_> {
    /// Runs `step` on a change from the front of an installed registry's `draft` to its back.
    pub(super) fn within<T>(
        draft: &mut Draft<'_, KeptResult>,
        step: &mut dyn FnMut(&mut Revision<'_>) -> T,
    ) -> T {
        let (Some(now), next) = draft.halves() else { unreachable!("the registry is installed") };
        let (view, choices) = (now.resolved.view(), now.resolved.choices());
        next.is_frozen = now.is_frozen;
        next.resolved.clear();
        step(&mut Revision {
            now: &view,
            next: next.resolved.work(choices),
            ergonomics: choices.1,
            freedom: Freedom { table: view.table, is_frozen: now.is_frozen },
        })
    }

    /// Takes back the live writes to `flag`.
    pub(crate) fn reset(&mut self, flag: FlagIndex) -> Result<(), Error> {
        self.carry_over_except(core::iter::once(flag))?;
        self.resolve(None)
    }

    /// Brings the constraints of `phase` into force. No default is computed again for that.
    pub(crate) fn reach(&mut self, phase: Phase) -> Result<(), Error> {
        self.next.log.copy_all(&self.now.written())?;
        if !self.now.has_reached(phase) {
            self.next.log.reach(phase)?;
        }
        self.resolve(None)
    }

    /// Copies what was said and is to be `kept`, but no computed default that may change.
    pub(super) fn carry_over(&mut self, mut kept: impl FnMut(&Entry) -> bool) -> Result<(), Error> {
        let freedom = self.freedom;
        self.next
            .log
            .copy_if(&self.now.written(), |entry| !freedom.may_outdate(entry) && kept(entry))
    }

    /// Carries over all but the live writes to `flags`.
    pub(super) fn carry_over_except(
        &mut self,
        flags: impl Iterator<Item = FlagIndex>,
    ) -> Result<(), Error> {
        self.with_flag_set(|change, replaced| {
            flags.for_each(|flag| bitset::insert(replaced, flag.get()));
            change.carry_over(|entry| {
                entry.mark.origin != Origin::Live || !bitset::contains(replaced, entry.flag.get())
            })
        })
    }

    /// Lends an empty set of flags. It is the solver's list of steps, so `step` must not resolve.
    pub(super) fn with_flag_set<T>(
        &mut self,
        step: impl FnOnce(&mut Self, &mut [usize]) -> T,
    ) -> T {
        let set = core::mem::take(&mut self.next.pending);
        set.fill(0);
        let result = step(self, set);
        self.next.pending = set;
        result
    }

    /// Makes the solver leave the frozen flags as they are.
    pub(super) fn hold_frozen(&mut self) {
        self.next.hold(self.freedom.is_frozen.then_some(self.now));
    }

    /// Resolves and checks the next set. `fresh` is what a reload has read.
    pub(super) fn resolve(&mut self, fresh: Option<&View<'_>>) -> Result<(), Error> {
        self.hold_frozen();
        self.next.revise(Basis { earlier: self.now, fresh, ergonomics: self.ergonomics })?;
        #[cfg(feature = "files")]
        if let (None, waiting @ [_, ..]) = (fresh, self.now.waiting_entries()) {
            self.next.add_waiting([(self.now, waiting.iter().copied())])?;
        }
        Ok(())
    }
}
