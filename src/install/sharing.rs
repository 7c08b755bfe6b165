//! Registries that list the same group.
//!
//! A group has one set of values, so every installed registry that lists it holds those values at
//! all times. When one of them changes the group, each of the others follows in the same commit,
//! under its own rules, constraints and ergonomics. If one cannot, the change is refused.

use super::change::{Change, Freedom};
use super::running::{AnyResolved, AnyRunning, installed};
use crate::error::{Error, error};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::Mark;
use crate::table::{GroupRow, Table};
use core::ptr;

/// A flag's index in one registry, and in another.
type Pair = (FlagIndex, FlagIndex);

pub(super) fn flags_of(group: &GroupRow) -> impl Iterator<Item = FlagIndex> + Clone + use<> {
    (group.start..group.end).map(FlagIndex::new)
}

/// Whether two rows, of any registries, are for one group that has global storage.
pub(super) fn have_one_storage(group: &GroupRow, other: &GroupRow) -> bool {
    group.storage.zip(other.storage).is_some_and(|(own, other)| ptr::eq(own, other))
}

/// The flags that both registries store in one place.
pub(super) fn shared(
    own: &'static Table,
    other: &'static Table,
) -> impl Iterator<Item = Pair> + Clone {
    own.parts.groups.iter().flat_map(|group| {
        let twin = other.parts.groups.iter().find(|other| have_one_storage(group, other));
        flags_of(group).zip(twin.into_iter().flat_map(flags_of))
    })
}

/// Whether `other` is another registry than that of `table`, and has some of its groups.
pub(super) fn is_neighbour(table: &'static Table, other: &dyn AnyRunning) -> bool {
    let other = other.summary().table;
    !ptr::eq(table, other) && shared(table, other).next().is_some()
}

/// Gives a set that is about to be installed what has become of the live flags in its frozen
/// groups, wherever it has no value of its own for them.
pub(super) fn catch_up(set: &mut dyn AnyResolved) -> Result<(), Error> {
    let table = set.view().table;
    for other in installed().filter(|other| is_neighbour(table, *other)) {
        let mut draft = other.draft();
        let Some(leader) = draft.halves().0.map(|now| now.resolved.view()) else { continue };
        let (policy, ergonomics) = (set.choices().0, set.choices().1.clone());
        let mut work = set.work((policy, &ergonomics));
        Work::with_spare(work.spare, |copy| {
            copy.become_copy_of(&work.view(), policy)?;
            let now = copy.view();
            let is_open = |&(flag, _): &Pair| {
                let storage = table.flag(flag).group().row.storage;
                storage.is_some_and(|storage| storage.region.is_frozen())
                    && table.row(flag).has(Attributes::LIVE)
                    && now.origin_at(flag) == Origin::Default
            };
            let open = shared(table, leader.table).filter(is_open);
            if open.clone().all(|(flag, theirs)| now.raw(flag) == leader.raw(theirs)) {
                return Ok(());
            }
            let freedom = Freedom { table, is_frozen: true };
            Change { now: &now, next: work.reborrow(), ergonomics: &ergonomics, freedom }
                .adopt(&leader, open)
        })?;
    }
    Ok(())
}

impl Change<'_> {
    /// Takes over the values that `leader` is about to give the shared groups, and returns whether
    /// any is new.
    pub(super) fn follow(&mut self, leader: &View<'_>) -> Result<bool, Error> {
        let (now, table) = (self.now, self.now.table);
        let shared = shared(table, leader.table);
        let mut differing =
            shared.clone().filter(|&(flag, theirs)| now.raw(flag) != leader.raw(theirs));
        let Some((cause, _)) = differing.next() else { return Ok(false) };
        // Publishing refuses a value that is frozen, in words that are the leader's.
        if !self.freedom.can_change(cause)
            || differing.any(|(flag, _)| !self.freedom.can_change(flag))
        {
            return Ok(false);
        }
        self.adopt(leader, shared.clone())?;

        // Only the leader's values are published, so no other that `get()` reads may change.
        let next = self.next.view();
        let is_unpublished = |&flag: &FlagIndex| {
            now.raw(flag) != next.raw(flag)
                && table.flag(flag).group().row.storage.is_some()
                && shared.clone().all(|(shared, _)| shared != flag)
        };
        match now.touched().chain(next.touched()).find(is_unpublished) {
            Some(flag) => Err(error!(
                Contradiction,
                table.flag(cause),
                "{} is shared with another registry, which would then need {}; change it there",
                table.flag(cause),
                next.why(table.flag(flag))
            )),
            None => Ok(true),
        }
    }

    /// Makes the next set agree with `leader` on the `shared` flags.
    fn adopt(
        &mut self,
        leader: &View<'_>,
        shared: impl Iterator<Item = Pair> + Clone,
    ) -> Result<(), Error> {
        let now = self.now;
        let differing =
            shared.clone().filter(|&(flag, theirs)| now.raw(flag) != leader.raw(theirs));
        let mut attempt = |is_written: &dyn Fn(FlagIndex) -> bool| {
            self.next.clear();
            self.carry_over_except(differing.clone().map(|(flag, _)| flag))?;
            for (flag, theirs) in differing.clone().filter(|&(_, theirs)| is_written(theirs)) {
                self.next.log.put(flag, leader.raw(theirs), Mark::program(Origin::Live))?;
            }
            self.resolve(None)?;
            let next = self.next.view();
            match shared.clone().find(|&(flag, theirs)| next.raw(flag) != leader.raw(theirs)) {
                Some((flag, theirs)) => Err(error!(
                    Contradiction,
                    next.table.flag(flag),
                    "two registries that share {} disagree:\n  {}\n  {}",
                    next.table.flag(flag),
                    leader.why(leader.table.flag(theirs)),
                    next.why(next.table.flag(flag))
                )),
                None => Ok(()),
            }
        };
        // A value that the shared rules derive is better derived here too, so that it goes on
        // following them. If that is not enough, every value is taken as a live write.
        attempt(&|theirs| leader.origin_at(theirs) == Origin::Live).or_else(|_| attempt(&|_| true))
    }
}
