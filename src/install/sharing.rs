//! Registries that list the same group.
//!
//! A group has one set of values, so every installed registry that lists it holds those values at
//! all times. When one of them changes the group, each of the others follows in the same commit,
//! under its own rules, constraints and ergonomics. If one cannot, the change is refused.

use super::revision::{Freedom, Revision};
use super::running::{AnyResolved, AnyRunning, installed};
use crate::cell::Latch;
use crate::error::{Error, error};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::Mark;
use crate::table::{GroupRow, Table};
use core::iter::{Zip, zip};
use core::ops::Range;
use core::{ptr, slice};

pub(super) fn flags_of(group: &GroupRow) -> impl Iterator<Item = FlagIndex> + Clone + use<> {
    (group.start..group.end).map(FlagIndex::new)
}

/// Whether two rows, of any registries, are for one group that has global storage.
pub(super) fn have_one_storage(group: &GroupRow, other: &GroupRow) -> bool {
    group.storage.zip(other.storage).is_some_and(|(own, other)| ptr::eq(own, other))
}

/// Goes through the flags that two registries store in one place, with their index in each.
#[derive(Clone)]
pub(super) struct Shared {
    groups: slice::Iter<'static, GroupRow>,
    others: &'static [GroupRow],
    /// What is left of the group at hand.
    flags: Zip<Range<usize>, Range<usize>>,
}

impl Shared {
    pub(super) fn between(own: &'static Table, other: &'static Table) -> Self {
        Self { groups: own.parts.groups.iter(), others: other.parts.groups, flags: zip(0..0, 0..0) }
    }
}

impl Iterator for Shared {
    type Item = (FlagIndex, FlagIndex);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((own, other)) = self.flags.next() {
                return Some((FlagIndex::new(own), FlagIndex::new(other)));
            }
            let group = self.groups.next()?;
            if let Some(other) = self.others.iter().find(|other| have_one_storage(group, other)) {
                self.flags = zip(group.start..group.end, other.start..other.end);
            }
        }
    }
}

/// Whether a flag has the same value in two sets.
#[inline(never)]
pub(super) fn agree(own: &View<'_>, flag: FlagIndex, other: &View<'_>, theirs: FlagIndex) -> bool {
    own.raw(flag) == other.raw(theirs)
}

/// Whether `other` is another registry than that of `table`, and has some of its groups.
pub(super) fn is_neighbour(table: &'static Table, other: &dyn AnyRunning) -> bool {
    let other = other.standing().table;
    !ptr::eq(table, other) && Shared::between(table, other).next().is_some()
}

/// The installed registries that have some of the groups of `table`.
pub(super) fn neighbours(table: &'static Table) -> impl Iterator<Item = &'static dyn AnyRunning> {
    installed().filter(move |other| is_neighbour(table, *other))
}

/// Refuses a set that differs from any neighbour.
#[cold]
pub(super) fn check_agreement(set: &View<'_>) -> Result<(), Error> {
    let latch = Latch::acquire();
    for other in neighbours(set.table).filter_map(|other| other.read(&latch)) {
        check_agrees(set, &other.resolved.view(), None)?;
    }
    Ok(())
}

/// Refuses a set that differs from `other` in a shared flag, or in one of those that `count`.
fn check_agrees(
    set: &View<'_>,
    other: &View<'_>,
    count: Option<&dyn Fn(FlagIndex) -> bool>,
) -> Result<(), Error> {
    let mut shared = Shared::between(set.table, other.table);
    let count = |flag| count.is_none_or(|count| count(flag));
    match shared.find(|&(flag, theirs)| count(flag) && !agree(set, flag, other, theirs)) {
        Some((flag, theirs)) => {
            let (own, theirs) =
                (set.why(set.table.flag(flag)), other.why(other.table.flag(theirs)));
            Err(error!(
                Contradiction,
                own.flag(),
                "two registries that share a flag disagree:\n  {}\n  {}",
                theirs.line(),
                own.line()
            ))
        }
        None => Ok(()),
    }
}

/// Gives a set that is about to be installed what has become of the live flags in its frozen
/// groups, wherever it has no value of its own for them.
pub(super) fn catch_up(set: &mut dyn AnyResolved) -> Result<(), Error> {
    let table = set.view().table;
    neighbours(table).try_for_each(|other| {
        // The program's functions will run, so a draft holds the neighbour still and not the latch.
        let mut draft = other.draft();
        let Some(leader) = &draft.halves().0.map(|now| now.resolved.view()) else { return Ok(()) };
        let (policy, ergonomics) = (set.choices().0, set.choices().1.clone());
        let mut work = set.work((policy, &ergonomics));
        Work::with_spare(work.spare, |copy| {
            copy.become_copy_of(&work.view(), policy)?;
            let now = copy.view();
            let is_open = |flag| {
                let storage = table.flag(flag).group().row.storage;
                storage.is_some_and(|storage| storage.region.is_frozen())
                    && table.row(flag).has(Attributes::LIVE)
                    && !now.is_chosen(flag)
            };
            check_agrees(&now, leader, Some(&is_open)).or_else(|_| {
                let freedom = Freedom { table, is_frozen: true };
                Revision { now: &now, next: work.reborrow(), ergonomics: &ergonomics, freedom }
                    .adopt(leader, &is_open)
            })
        })
    })
}

impl Revision<'_> {
    /// Takes over the values that `leader` is about to give the shared groups, and returns whether
    /// any is new.
    pub(super) fn follow(&mut self, leader: &View<'_>) -> Result<bool, Error> {
        let (now, table) = (self.now, self.now.table);
        let (shared, mut cause) = (Shared::between(table, leader.table), None);
        for (flag, _) in shared.clone().filter(|&(flag, theirs)| !agree(now, flag, leader, theirs))
        {
            // Publishing will refuse a value that is frozen, in the leader's words.
            if !self.freedom.can_change(flag) {
                return Ok(false);
            }
            cause = Some(table.flag(flag));
        }
        let Some(cause) = cause else { return Ok(false) };
        self.adopt(leader, &|_| true)?;

        // Only the leader's values are published, so no other that `get()` reads may change.
        let next = self.next.view();
        for flag in now.touched().chain(next.touched()).map(|flag| table.flag(flag)) {
            if !agree(now, flag.index, &next, flag.index)
                && flag.group().row.storage.is_some()
                && shared.clone().all(|(shared, _)| shared != flag.index)
            {
                return Err(error!(
                    Contradiction,
                    cause,
                    "{cause} is shared with another registry, which would then need {}; change it there",
                    next.why(flag)
                ));
            }
        }
        Ok(true)
    }

    /// Makes the next set agree with `leader` on the shared flags that `count`.
    fn adopt(&mut self, leader: &View<'_>, count: &dyn Fn(FlagIndex) -> bool) -> Result<(), Error> {
        let now = self.now;
        let differing = Shared::between(now.table, leader.table)
            .filter(|&(flag, theirs)| count(flag) && !agree(now, flag, leader, theirs));
        let mut attempt = |takes_all: bool| {
            self.next.clear();
            self.carry_over_except(differing.clone().map(|(flag, _)| flag))?;
            for (flag, theirs) in differing.clone() {
                if takes_all || leader.origin_at(theirs) == Origin::Live {
                    self.next.log.put(flag, leader.raw(theirs), Mark::program(Origin::Live))?;
                }
            }
            self.resolve(None)?;
            check_agrees(&self.next.view(), leader, Some(count))
        };
        // A value that the shared rules derive is better derived here too, so that it goes on
        // following them. If that is not enough, every value is taken as a live write.
        attempt(false).or_else(|_| attempt(true))
    }
}
