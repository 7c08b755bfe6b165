//! Frozen values that an export has to spell out.
//!
//! A live write leaves frozen flags as they are, even those that a rule, a computed default or
//! ergonomics would now decide otherwise. A reader of the export starts afresh, so it must be told.

use super::Export;
use crate::base::bitset;
use crate::error::{Error, error};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::resolve::log::Checkpoint;
use crate::resolve::notes::Topic;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::Mark;

impl Export<'_> {
    /// Calls `write` with an export of the same values, in which those that a start-up would not
    /// reach by itself are explicit.
    #[inline]
    pub(super) fn with_pins(
        &self,
        write: &mut dyn FnMut(&Export<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(spare) = self.spare else { return write(self) };
        #[cfg(feature = "files")]
        if self.keeps_waiting {
            return Work::with_spare(spare, |restart| {
                take_waiting(&self.view, restart)?;
                write(&Export { view: restart.view(), ..*self })
            });
        }
        Work::with_spare(spare, |restart| match pin(&self.view, restart)? {
            true => write(&Export { view: restart.view(), ..*self }),
            false => write(self),
        })
    }
}

/// Makes `restart` a first resolution of what `running` was told, with its waiting values in force.
#[cfg(feature = "files")]
fn take_waiting(running: &View<'_>, restart: &mut Work<'_>) -> Result<(), Error> {
    use crate::resolve::log::Written;
    use crate::rule::entry::{Action, Entry};

    *restart.policy = running.policy();
    restart.log.copy_if(&running.written(), |entry| {
        let is_replaced = entry.is_value() && running.waiting_entry(entry.flag).is_some();
        !is_replaced && entry.mark.origin != Origin::Computed
    })?;
    let waiting = Written { entries: running.waiting_entries(), ..running.written() };
    restart.log.copy(&waiting, |entry| {
        let origin = entry.mark.origin;
        let is_said = origin.is_explicit() || origin == Origin::Host;
        // What ergonomics will force stands in for whatever it overrides.
        let entry = if origin == Origin::Forced { entry.at(Origin::File) } else { entry };
        let counts =
            (is_said || origin == Origin::Forced) && running.waiting_entry(entry.flag).is_some();
        counts.then_some(Entry { action: Action::Set, ..entry })
    })?;
    restart.evaluate_and_compute()
}

/// Makes `restart` a first resolution that has the values of `running`. Returns whether that
/// needed any pin.
#[inline]
fn pin(running: &View<'_>, restart: &mut Work<'_>) -> Result<bool, Error> {
    let table = running.table;
    let start_over = |restart: &mut Work<'_>| {
        restart.log.roll_back(Checkpoint::START);
        restart.log.copy_if(&running.written(), |entry| entry.mark.origin != Origin::Computed)
    };
    *restart.policy = running.policy();
    start_over(restart)?;
    // A conflict still leaves a value for each flag, and the pins may well end it.
    let _ = restart.evaluate_and_compute();

    let pins = core::mem::take(&mut restart.pending);
    pins.fill(0);
    let (afresh, outdated) = (restart.view(), running.noted(Topic::Outdated));
    for flag in table.flags().map(|flag| flag.index) {
        let is_outdated = running.outcome.had_ergonomics && outdated.contains(flag);
        if (is_outdated || afresh.raw(flag) != running.raw(flag))
            && !table.row(flag).has(Attributes::LIVE.union(Attributes::CONSTANT))
        {
            bitset::insert(pins, flag.get());
        }
    }
    let Some(first) = FlagIndex::in_set(pins).next() else { return Ok(false) };
    start_over(restart)?;
    for flag in FlagIndex::in_set(pins) {
        restart.log.put(flag, running.raw(flag), Mark::program(Origin::Live))?;
    }
    restart.pending = pins;

    // An explicit value may be behind a gate, be forbidden, or set off a rule of its own.
    let result = restart.evaluate_and_compute().and_then(|()| restart.check_since(Some(running)));
    match (result, running.differing(restart.view()).next()) {
        (Ok(()), None) => Ok(true),
        (_, other) => {
            let flag = other.unwrap_or(table.flag(first));
            Err(error!(
                Inexpressible,
                flag,
                "after the live writes, no start-up would give {}",
                running.why(flag)
            ))
        }
    }
}
