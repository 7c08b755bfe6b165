//! Taking what the sources say now in the place of what they said before.

use super::current::Holders;
use super::live::change;
use super::revision::{Freedom, Revision};
use super::running::AnyRunning;
use super::scope;
use crate::base::bitset;
use crate::cell::Latch;
use crate::error::{Error, Source};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::log::Checkpoint;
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
    change(running, &mut |change| change.reload(fresh))?;
    let mut from = 0;
    // `needs_restart` may do anything, so each flag is looked up by itself, and no lock is kept.
    while let Some((flag, differs)) = next_frozen(running, fresh, from) {
        if differs || !fresh.why(flag).source().is_some_and(is_as_at_start) {
            needs_restart(flag);
        }
        from = flag.index.get() + 1;
    }
    Ok(())
}

/// The first frozen flag at or after `from` that differs in `fresh`, or is a secret that `fresh`
/// gives, and whether it differs.
fn next_frozen(
    running: &dyn AnyRunning,
    fresh: &View<'_>,
    from: usize,
) -> Option<(FlagInfo, bool)> {
    let (table, scopes) = (fresh.table, scope::around(fresh.table));
    let latch = Latch::acquire();
    let set = Holders { running, scopes: &scopes, latch: &latch }.own()?;
    let (now, freedom) = (set.resolved.view(), Freedom { table, is_frozen: set.is_frozen });
    let touched = |word| now.touched[word] | fresh.touched[word];
    let flags = bitset::members_by(touched, from..table.len()).map(FlagIndex::new);
    flags.filter(|&flag| !freedom.can_change(flag)).find_map(|flag| {
        let differs = now.raw(flag) != fresh.raw(flag);
        let is_secret = table.row(flag).has(Attributes::SECRET) && fresh.is_chosen(flag);
        (differs || is_secret).then(|| (table.flag(flag), differs))
    })
}

impl Revision<'_> {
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
        // Warnings are those of the new sources.
        self.next.log.copy(&fresh.written(), &mut |entry| {
            let is_warning = !entry.is_value() && entry.action != Action::Reached;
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
