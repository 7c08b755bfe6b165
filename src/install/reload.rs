//! Taking what the sources say now in the place of what they said before.

use super::live::change;
#[cfg(feature = "files")]
use super::postpone::Reload;
use super::revision::Revision;
use super::running::AnyRunning;
use crate::base::bitset;

use crate::error::{Error, Source};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::log::Checkpoint;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::table::FlagInfo;

/// Reloads, and then names each flag whose new value waits for a restart. `needs_restart` may do
/// anything, so no lock is held while it runs.
#[cfg(feature = "files")]
pub(crate) fn reload(
    running: &dyn AnyRunning,
    fresh: &View<'_>,
    is_as_at_start: &dyn Fn(Source<'_>) -> bool,
    needs_restart: &mut dyn FnMut(FlagInfo),
) -> Result<(), Error> {
    #[cfg(feature = "operate")]
    let occasion = super::operate::Occasion::begin(super::operate::Cause::Reload, None);
    let mut waiting = std::vec::Vec::new();
    change(running, &mut |change| {
        change.reload_or_postpone(Reload { fresh, is_as_at_start, only: None })?;
        let next = change.next.view();
        let entries = next.waiting_entries().iter();
        let is_due =
            |entry: &&Entry| !change.freedom.can_change(entry.flag) || next.still_waits(entry);
        waiting.extend(entries.filter(is_due).map(|entry| entry.flag));
        Ok(())
    })?;
    #[cfg(feature = "operate")]
    drop(occasion);
    waiting.into_iter().for_each(|flag| needs_restart(fresh.table.flag(flag)));
    Ok(())
}

/// Without `files` no value is kept waiting, so each flag is looked up by itself afterwards.
#[cfg(not(feature = "files"))]
pub(crate) fn reload(
    running: &dyn AnyRunning,
    fresh: &View<'_>,
    is_as_at_start: &dyn Fn(Source<'_>) -> bool,
    needs_restart: &mut dyn FnMut(FlagInfo),
) -> Result<(), Error> {
    change(running, &mut |change| {
        let freedom = change.freedom;
        let follows = &|entry: &Entry| freedom.can_change(entry.flag);
        change.take_sources(fresh, Following { follows, insists: &|_| false })?;
        change.resolve(Some(fresh))
    })?;
    let mut from = 0;
    while let Some(edit) = next_edit(running, fresh, from) {
        if edit.counts(fresh, is_as_at_start) {
            needs_restart(edit.flag);
        }
        from = edit.flag.index.get() + 1;
    }
    Ok(())
}

/// A flag that keeps its value, though the sources may give it another.
#[derive(Clone, Copy)]
pub(super) struct Discrepancy {
    flag: FlagInfo,
    differs: bool,
}

impl Discrepancy {
    /// A secret counts even if its value is the same, since silence would confirm a guess. Only a
    /// source that `is_as_at_start` cannot hold one.
    pub(super) fn counts(
        self,
        fresh: &View<'_>,
        is_as_at_start: &dyn Fn(Source<'_>) -> bool,
    ) -> bool {
        self.differs || !fresh.why(self.flag).source().is_some_and(is_as_at_start)
    }
}

/// The edit to a frozen flag that differs in `fresh`, or is a secret that `fresh` gives.
pub(super) fn frozen_edit(
    now: &View<'_>,
    fresh: &View<'_>,
    flag: FlagIndex,
) -> Option<Discrepancy> {
    let differs = now.differs(fresh, flag);
    let is_secret = now.table.row(flag).has(Attributes::SECRET) && fresh.is_chosen(flag);
    (differs || is_secret).then(|| Discrepancy { flag: now.table.flag(flag), differs })
}

/// The first edit at or after `from` that has not been applied.
#[cfg(not(feature = "files"))]
fn next_edit(running: &dyn AnyRunning, fresh: &View<'_>, from: usize) -> Option<Discrepancy> {
    use super::{current::Holders, revision::Freedom, scope};
    let (table, scopes) = (fresh.table, scope::around(fresh.table));
    let latch = crate::cell::Latch::acquire();
    let set = Holders { running, scopes: &scopes, latch: &latch }.own()?;
    let (now, freedom) = (set.resolved.view(), Freedom { table, is_frozen: set.is_frozen });
    let touched = |word| now.touched[word] | fresh.touched[word];
    let flags = bitset::members_by(touched, from..table.len()).map(FlagIndex::new);
    flags.filter(|&flag| !freedom.can_change(flag)).find_map(|flag| frozen_edit(&now, fresh, flag))
}

/// How far the next set follows the sources.
#[derive(Clone, Copy)]
pub(super) struct Following<'a> {
    /// Whether a value like this one is taken from the new sources, and not from the old.
    pub(super) follows: &'a dyn Fn(&Entry) -> bool,
    /// Whether a flag's live write ends even if the sources say of it what they did.
    pub(super) insists: &'a dyn Fn(FlagIndex) -> bool,
}

impl Revision<'_> {
    /// Fills the next set's log from the installed one and from `fresh`.
    pub(super) fn take_sources(
        &mut self,
        fresh: &View<'_>,
        Following { follows, insists }: Following<'_>,
    ) -> Result<(), Error> {
        let (now, is_followed) = (self.now, |entry: &Entry| entry.is_value() && follows(entry));
        let writes = || now.written().entries.iter().filter(|entry| is_live_write(entry));
        if writes().next().is_some() {
            self.evaluate_old_sources()?;
        }
        self.with_flag_set(|change, displaced| {
            let old = change.next.view();
            for flag in writes().map(|entry| entry.flag) {
                // Only an edit that is about the flag, and gives it another value, ends its write.
                let is_edited = old.differs(fresh, flag) && old.given(flag) != fresh.given(flag);
                if is_edited || insists(flag) {
                    bitset::insert(displaced, flag.get());
                }
            }
            change.next.log.roll_back(Checkpoint::START);
            change.carry_over(|entry| match is_followed(entry) {
                true => is_live_write(entry) && !bitset::contains(displaced, entry.flag.get()),
                false => entry.is_value() || entry.action == Action::Reached,
            })
        })?;
        // Warnings are those of the new sources.
        self.next.log.copy_if(&fresh.written(), |entry| {
            let is_warning = !entry.is_value() && entry.action != Action::Reached;
            let is_taken = is_followed(entry) && entry.mark.origin != Origin::Computed;
            is_warning || is_taken
        })
    }

    /// Gives the next set, for a moment, the values that there would be without live writes.
    fn evaluate_old_sources(&mut self) -> Result<(), Error> {
        // The text of what is dropped may stay, since this log is not kept.
        let freedom = self.freedom;
        self.next.log.fill(&self.now.written())?;
        self.next.log.retain(|entry| !is_live_write(entry) && !freedom.may_outdate(entry));
        self.hold_frozen();
        // These values are only compared, and a conflict still leaves one for each flag.
        let _ = self.next.evaluate_and_compute();
        Ok(())
    }
}

fn is_live_write(entry: &Entry) -> bool {
    entry.mark.origin == Origin::Live && entry.is_value()
}
