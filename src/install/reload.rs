//! Taking what the sources say now in the place of what they said before.

use super::change::Change;
use super::live::change;
use super::running::AnyRunning;
use crate::base::bitset;
use crate::error::{Error, Source};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::log::Checkpoint;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::table::FlagInfo;

/// Reloads, and then names each frozen flag to which `fresh` gives another value.
///
/// It names a secret even if the value is the same, since silence would confirm a guess. Only a
/// source that `is_as_at_start` cannot hold one.
pub(crate) fn reload(
    running: &dyn AnyRunning,
    fresh: &View<'_>,
    is_as_at_start: &dyn Fn(Source<'_>) -> bool,
    needs_restart: &mut dyn FnMut(FlagInfo),
) -> Result<(), Error> {
    let may_be_guess = |flag: FlagInfo| {
        flag.has(Attributes::SECRET)
            && fresh.is_chosen(flag.index)
            && !fresh.why(flag).source().is_some_and(is_as_at_start)
    };
    let spare = running.summary().spare;
    // `needs_restart` may write flags, so what it is to be told waits here until no lock is held.
    Work::with_spare(spare, |spare| {
        let waiting = &mut *spare.pending;
        change(running, &mut |change| {
            change.reload(fresh)?;
            let now = change.now;
            for flag in now.touched().chain(fresh.touched()) {
                if !change.freedom.can_change(flag)
                    && (now.raw(flag) != fresh.raw(flag) || may_be_guess(now.table.flag(flag)))
                {
                    bitset::insert(waiting, flag.get());
                }
            }
            Ok(())
        })?;
        FlagIndex::in_set(waiting).for_each(|flag| needs_restart(fresh.table.flag(flag)));
        Ok(())
    })
}

impl Change<'_> {
    fn reload(&mut self, fresh: &View<'_>) -> Result<(), Error> {
        let (now, freedom) = (self.now, self.freedom);
        let writes = || now.written().entries.iter().filter(|entry| is_live_write(entry));
        if writes().next().is_some() {
            self.evaluate_old_sources()?;
        }
        self.with_flag_set(|change, displaced| {
            let old = change.next.view();
            for flag in writes().map(|entry| entry.flag) {
                // Only an edit that is about the flag, and gives it another value, ends its write.
                if old.given(flag) != fresh.given(flag) && old.raw(flag) != fresh.raw(flag) {
                    bitset::insert(displaced, flag.get());
                }
            }
            change.next.log.roll_back(Checkpoint::START);
            change.carry_over(&mut |entry| match freedom.takes_effect(entry) {
                true => is_live_write(entry) && !bitset::contains(displaced, entry.flag.get()),
                false => entry.is_value() || entry.action == Action::Reached,
            })
        })?;
        // Warnings are those of the new sources; their unknown names have been judged already.
        self.next.log.copy(&fresh.written(), &mut |entry| {
            let is_warning = matches!(entry.action, Action::Retired | Action::Misspelt);
            let is_followed = freedom.takes_effect(&entry) && entry.mark.origin != Origin::Computed;
            (is_warning || is_followed).then_some(entry)
        })?;
        self.resolve(Some(fresh))
    }

    /// Gives the next set, for a moment, the values that there would be without live writes.
    fn evaluate_old_sources(&mut self) -> Result<(), Error> {
        self.carry_over(&mut |entry| !is_live_write(entry))?;
        self.hold_frozen();
        // These values are only compared, and a conflict still leaves one for each flag.
        let _ = self.next.evaluate_and_compute();
        Ok(())
    }
}

fn is_live_write(entry: &Entry) -> bool {
    entry.mark.origin == Origin::Live && entry.is_value()
}
