//! A registry's present set, which has the values that `get()` reads.
//!
//! That is usually the set that the registry installed. But its groups may have been installed by
//! others, as those of a nested registry are, or be overridden by another's scope in a test. The
//! set is then put together from theirs. None of the program's functions runs for that.

use super::running::{AnyRunning, HasState, KeptResult, installed, running};
use super::scope::{self, Scoped};
use super::sharing::{agree, flags_of, have_one_storage};
use crate::cell::Latch;
use crate::error::Error;
use crate::meta::FlagIndex;
use crate::resolve::View;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::Mark;
use crate::rule::state::Decider;
use crate::settings::Resolved;
use crate::table::{GroupRow, Table};
use core::ptr;

/// A copy of the present set.
pub(crate) fn current<R: HasState>() -> Resolved<R> {
    let (scopes, mut copy) = (scope::around(R::TABLE), Resolved::blank());
    expect_room(fill_with_present(&mut copy, running::<R>(), &scopes, &Latch::acquire()));
    copy
}

/// Makes `copy` the present set, whatever it has held.
pub(super) fn fill_with_present<R: HasState>(
    copy: &mut Resolved<R>,
    running: &dyn AnyRunning,
    scopes: &[Scoped],
    latch: &Latch,
) -> Result<(), Error> {
    let holders = Holders { running, scopes, latch };
    if let Some(own) = holders.own() {
        copy.ergonomics = own.resolved.choices().1.clone();
    }
    holders.copy_to(&mut copy.work())
}

fn expect_room(copied: Result<(), Error>) {
    if let Err(error) = copied {
        panic!("the values that another registry has installed cannot be copied: {error}");
    }
}

/// Calls `reader` with the present set.
pub(super) fn lend_present(holders: Holders<'_>, reader: &mut dyn FnMut(View<'_>)) {
    match holders.own() {
        Some(own) => reader(own.resolved.view()),
        None => Work::with_spare(holders.running.standing().spare, |copy| {
            expect_room(holders.copy_to(copy));
            reader(copy.view());
        }),
    }
}

/// All the sets that have a say in a registry's values, while none of them can change.
#[derive(Clone, Copy)]
pub(super) struct Holders<'a> {
    pub(super) running: &'a dyn AnyRunning,
    /// The scopes that override some of its groups, the innermost first.
    pub(super) scopes: &'a [Scoped],
    pub(super) latch: &'a Latch,
}

impl<'a> Holders<'a> {
    /// The registry's own set, if that is the present one.
    #[inline]
    pub(super) fn own(self) -> Option<&'a KeptResult> {
        let first = self.scopes.first().map_or(self.running, Scoped::running);
        let is_own = self.scopes.is_empty()
            || ptr::eq(first.standing().table, self.running.standing().table);
        first.read(self.latch).filter(|_| is_own)
    }

    /// Fills a set with the present one.
    #[inline(never)]
    fn copy_to(self, copy: &mut Work<'_>) -> Result<(), Error> {
        match self.own() {
            Some(own) => copy.become_copy_of(&own.resolved.view(), own.resolved.choices().0),
            None => self.assemble(copy),
        }?;
        copy.outcome.was_installed = true;
        Ok(())
    }

    fn assemble(self, set: &mut Work<'_>) -> Result<(), Error> {
        let table = set.log.table;
        set.clear();
        if table.parts.groups.iter().all(|group| self.owner(group).is_none()) {
            return Ok(());
        }
        // What was said, and the registry's own rules, give every value with its true reason,
        // unless another registry's rule or a freeze has had a part in it.
        self.take_settings(set, |owner, flag| owner.state().unruled(flag))?;
        if set.evaluate().is_ok() && self.agrees_with(&set.view()) {
            return Ok(());
        }
        set.clear();
        self.take_settings(set, |owner, flag| owner.state().decider(flag))?;
        set.rank_alone()
    }

    /// Gives each flag of `set` what `decider` picks from its owner, as a setting.
    fn take_settings(
        self,
        set: &mut Work<'_>,
        decider: fn(&View<'_>, FlagIndex) -> Decider,
    ) -> Result<(), Error> {
        for group in set.log.table.parts.groups {
            let Some((owner, row)) = self.owner(group) else { continue };
            for (flag, theirs) in flags_of(group).zip(flags_of(row)) {
                let decider = decider(&owner, theirs);
                let mut mark = match decider {
                    Decider::Default => continue,
                    Decider::Entry(entry) => owner.entries[entry].mark,
                    Decider::Rule(_) => Mark::program(Origin::Override),
                };
                if let Some(name) = owner.written().source(mark).name() {
                    mark.source = set.log.keep_source(name)?;
                }
                set.log.put(flag, owner.raw_by(theirs, decider), mark)?;
            }
        }
        Ok(())
    }

    fn agrees_with(self, set: &View<'_>) -> bool {
        set.table.parts.groups.iter().all(|group| match self.owner(group) {
            Some((owner, row)) => flags_of(group)
                .zip(flags_of(row))
                .all(|(flag, theirs)| agree(set, flag, &owner, theirs)),
            None => flags_of(group).all(|flag| set.raw(flag) == set.table.default(flag)),
        })
    }

    /// The set that has the values of `group`, and the group's row in its table.
    #[inline(never)]
    fn owner(self, group: &GroupRow) -> Option<(View<'a>, &'static GroupRow)> {
        let table = self.running.standing().table;
        let scopes = self.scopes.iter().map(Scoped::running);
        let others = installed().map(|other| -> &'a dyn AnyRunning { other });
        for running in scopes.chain([self.running]).chain(others) {
            let Some(view) = running.read(self.latch).map(|set| set.resolved.view()) else {
                continue;
            };
            // A group without storage has a value in each registry. Only one that contains the
            // whole of this one speaks for it.
            if let Some(row) = row_of(view.table, group)
                && (group.storage.is_some() || contains(view.table, table))
            {
                return Some((view, row));
            }
        }
        None
    }
}

pub(super) fn row_of(table: &'static Table, group: &GroupRow) -> Option<&'static GroupRow> {
    table.parts.groups.iter().find(|other| match group.storage {
        Some(_) => have_one_storage(group, other),
        None => other.id == group.id,
    })
}

/// Whether `outer` lists every group of `inner`.
pub(super) fn contains(outer: &'static Table, inner: &Table) -> bool {
    inner.parts.groups.iter().all(|group| row_of(outer, group).is_some())
}
