//! A reload that applies all it can. A frozen flag waits for a restart, and so does a live value
//! that is valid only together with it.

use super::reload::{Following, frozen_edit};
use super::revision::Revision;
use crate::base::bitset;
use crate::error::{Error, Source};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::revise::Basis;
use crate::rule::Origin;
use crate::rule::entry::Entry;
use std::collections::BTreeSet;
use std::vec::Vec;

/// With more postponed flags than this, no pairs of them are tried.
const MOST_FOR_PAIRS: usize = 32;

/// What the sources say now, and how much of it to take.
#[derive(Clone, Copy)]
pub(crate) struct Reload<'a> {
    pub(crate) fresh: &'a View<'a>,
    pub(crate) is_as_at_start: &'a dyn Fn(Source<'_>) -> bool,
    /// If present, only these flags take what the sources say, and their live writes end.
    pub(crate) only: Option<&'a BTreeSet<FlagIndex>>,
}

impl Reload<'_> {
    fn covers(&self, flag: FlagIndex) -> bool {
        self.only.is_none_or(|only| only.contains(&flag))
    }

    fn insists_on(&self, flag: FlagIndex) -> bool {
        self.only.is_some_and(|only| only.contains(&flag))
    }

    /// The set of flags that have a value of their own in either set, or one that waits.
    fn flags(&self, now: &View<'_>) -> Vec<usize> {
        let mut flags: Vec<_> =
            now.touched.iter().zip(self.fresh.touched).map(|(now, fresh)| now | fresh).collect();
        now.waiting_entries().iter().for_each(|entry| bitset::insert(&mut flags, entry.flag.get()));
        flags
    }
}

impl Revision<'_> {
    /// Makes the next set from what can be applied of `reload`, and notes the rest as waiting.
    pub(crate) fn reload_or_postpone(&mut self, reload: Reload<'_>) -> Result<(), Error> {
        let mut postponed = BTreeSet::new();
        if let Err(error) = self.attempt(reload, &postponed) {
            postponed = self.what_must_wait(reload, &error).ok_or(error)?;
            self.attempt(reload, &postponed)?;
        }
        let (now, fresh, freedom) = (self.now, reload.fresh, self.freedom);
        let next = self.next.view();
        let is_as_before = |flag| {
            !reload.covers(flag)
                && (freedom.can_change(flag) || now.table.row(flag).has(Attributes::SECRET))
        };
        let waits = |&flag: &FlagIndex| match freedom.can_change(flag) {
            _ if is_as_before(flag) => now.waiting_entry(flag).is_some(),
            true => postponed.contains(&flag),
            false => frozen_edit(&next, fresh, flag)
                .is_some_and(|edit| edit.counts(fresh, reload.is_as_at_start)),
        };
        let waiting: Vec<_> = FlagIndex::in_set(&reload.flags(now)).filter(waits).collect();
        let runs = waiting.chunk_by(|&left, &right| is_as_before(left) == is_as_before(right));
        self.next.add_waiting(runs.map(|run| {
            let is_old = is_as_before(run[0]);
            let entry = move |&flag| match is_old {
                true => now.waiting_entry(flag).copied(),
                false => Some(fresh.as_entry(flag)),
            };
            (if is_old { now } else { fresh }, run.iter().filter_map(entry))
        }))
    }

    /// Resolves with the `postponed` flags as they are.
    fn attempt(
        &mut self,
        reload: Reload<'_>,
        postponed: &BTreeSet<FlagIndex>,
    ) -> Result<(), Error> {
        let freedom = self.freedom;
        let follows = |entry: &Entry| {
            let is_proposal = matches!(entry.mark.origin, Origin::Ergonomic | Origin::Forced);
            freedom.can_change(entry.flag)
                && (is_proposal || (reload.covers(entry.flag) && !postponed.contains(&entry.flag)))
        };
        self.next.clear();
        let insists = &|flag| reload.insists_on(flag);
        self.take_sources(reload.fresh, Following { follows: &follows, insists })?;
        self.resolve(Some(reload.fresh))
    }

    /// Whether all would be well if frozen flags could change. If not, waiting is no remedy: the
    /// sources are at odds with a live write, or with a constraint of a later phase.
    fn passes_unfrozen(&mut self, reload: Reload<'_>) -> bool {
        let following = Following { follows: &|_| true, insists: &|flag| reload.insists_on(flag) };
        let basis =
            Basis { earlier: self.now, fresh: Some(reload.fresh), ergonomics: self.ergonomics };
        self.next.clear();
        let taken = self.take_sources(reload.fresh, following);
        self.next.hold(None);
        taken.and_then(|()| self.next.revise(basis)).is_ok()
    }

    /// A set of edited live flags without which the reload passes, and of which none can be spared.
    fn what_must_wait(&mut self, reload: Reload<'_>, error: &Error) -> Option<BTreeSet<FlagIndex>> {
        if !self.passes_unfrozen(reload) {
            return None;
        }
        let (now, fresh, freedom) = (self.now, reload.fresh, self.freedom);
        let mut edited: BTreeSet<_> = FlagIndex::in_set(&reload.flags(now)).collect();
        edited.retain(|&flag| {
            let differs = now.given(flag) != fresh.given(flag) || now.differs(fresh, flag);
            differs && freedom.can_change(flag) && reload.covers(flag)
        });

        // The flag that an error names is the likeliest, but a rule names its target.
        let (mut postponed, mut blamed) = (BTreeSet::new(), error.flag());
        loop {
            let suspect = blamed.and_then(|flag| edited.take(&flag.index));
            postponed.insert(suspect.or_else(|| edited.pop_first())?);
            match self.attempt(reload, &postponed) {
                Ok(()) => break,
                Err(error) => blamed = error.flag(),
            }
        }
        while self.release_some(reload, &mut postponed) {}
        Some(postponed)
    }

    /// Lets each flag go that passes alone, or else each two that pass only together. Returns
    /// whether there were any.
    fn release_some(&mut self, reload: Reload<'_>, postponed: &mut BTreeSet<FlagIndex>) -> bool {
        let flags: Vec<_> = postponed.iter().copied().collect();
        let mut release = |some: [FlagIndex; 2]| {
            let rest = &*postponed - &BTreeSet::from(some);
            let passes = rest.len() < postponed.len() && self.attempt(reload, &rest).is_ok();
            passes.then(|| *postponed = rest).is_some()
        };
        if flags.iter().filter(|&&flag| release([flag, flag])).count() > 0 {
            return true;
        }
        let partners = |at: usize| flags[..at].iter().map(move |&other| (at, other));
        let mut pairs = (0..flags.len()).flat_map(partners);
        flags.len() <= MOST_FOR_PAIRS && pairs.any(|(at, other)| release([flags[at], other]))
    }
}
