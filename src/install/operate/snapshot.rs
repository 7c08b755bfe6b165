//! A shared copy of a registry's present set, which each commit replaces once anybody has asked.

use crate::cell::{Latch, Lock, Swap};
use crate::install::current::{current, fill_with_present, row_of};
use crate::install::running::{HasState, running};
use crate::install::scope;
use crate::settings::Resolved;
use crate::table::Table;
use std::{sync::Arc, vec::Vec};

pub(crate) struct Snapshots<R: HasState> {
    latest: Swap<Resolved<R>>,
    /// The one before. If nobody still reads it, the next is made in its memory, in time that does
    /// not depend on the size of the table.
    retired: Lock<Option<Arc<Resolved<R>>>>,
}

impl<R: HasState> Snapshots<R> {
    pub(crate) const fn new() -> Self {
        Self { latest: Swap::new(), retired: Lock::new(None) }
    }
}

type Refresh = fn(&Latch);

/// The registries of which a snapshot has been taken.
static WATCHED: Lock<Vec<(&'static Table, Refresh)>> = Lock::new(Vec::new());

pub(crate) fn snapshot<R: HasState>() -> Arc<Resolved<R>> {
    let latest = || R::running().snapshots.latest.load().clone();
    if !scope::around(R::TABLE).is_empty() {
        return Arc::new(current());
    }
    latest().unwrap_or_else(|| {
        watch(R::TABLE, refresh::<R>);
        latest().unwrap_or_else(|| Arc::new(current()))
    })
}

#[cold]
fn watch(table: &'static Table, refresh: Refresh) {
    let latch = Latch::acquire();
    let mut watched = WATCHED.lock();
    if !watched.iter().any(|&(other, _)| core::ptr::eq(other, table)) {
        watched.push((table, refresh));
        refresh(&latch);
    }
}

/// A set that does not fit in its store leaves no snapshot, and `current` then says why.
fn refresh<R: HasState>(latch: &Latch) {
    let Snapshots { latest, retired } = &R::running().snapshots;
    let mut retired = retired.lock();
    let unread = retired.take().filter(|old| Arc::strong_count(old) == 1);
    let mut next = unread.unwrap_or_else(|| Arc::new(Resolved::blank()));
    let is_filled = fill_with_present(Arc::make_mut(&mut next), running::<R>(), &[], latch).is_ok();
    *retired = latest.replace_shared(is_filled.then_some(next));
}

/// Brings up to date the snapshots of all that share a flag with `changed`, after its commit.
pub(crate) fn refresh_snapshots(changed: &'static Table, latch: &Latch) {
    let overlaps = |table| changed.parts.groups.iter().any(|group| row_of(table, group).is_some());
    for (_, refresh) in WATCHED.lock().iter().filter(|(table, _)| overlaps(table)) {
        refresh(latch);
    }
}
