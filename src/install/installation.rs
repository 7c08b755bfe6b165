//! Installing a whole set, and perhaps freezing it.

use super::commit::{catch_up, store};
use super::freeze::Freeze;
#[cfg(feature = "operate")]
use super::operate::{Cause, Occasion, refresh_snapshots};
use super::publish::{Purpose, publish};
use super::running::{AnyResolved, AnyRunning, KeptResult, enlist};
use super::sharing::{agree, flags_of};
use crate::cell::{Draft, Protection, Writer};
use crate::error::{Error, error};
use crate::flag::stale;
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use core::sync::atomic::Ordering::Relaxed;

/// A set that is being made in a registry's own memory, so that installing it moves nothing.
pub(crate) struct Installation {
    running: &'static dyn AnyRunning,
    draft: Draft<'static, KeptResult>,
    /// A first install takes it only at the end. Until then the program's functions, and its
    /// allocator, can start other registries.
    writer: Option<Writer>,
    /// Is last, so that listeners are called when the locks have been released.
    #[cfg(feature = "operate")]
    occasion: Occasion,
}

impl Installation {
    #[inline]
    pub(crate) fn begin(running: &'static dyn AnyRunning) -> Self {
        let (mut draft, mut writer) = (running.draft(), None);
        if draft.halves().0.is_some() {
            drop(draft);
            writer = Some(Writer::acquire());
            draft = running.draft();
        }
        Self {
            running,
            draft,
            writer,
            #[cfg(feature = "operate")]
            occasion: Occasion::begin(Cause::Install, None),
        }
    }

    /// The set to fill. It may hold what an earlier attempt has left.
    pub(crate) fn set(&mut self) -> &mut dyn AnyResolved {
        &mut self.draft.halves().1.resolved
    }

    /// Installs the set and perhaps freezes it, and then tells `report` what was reached.
    /// After an error, nothing has changed.
    #[inline]
    pub(crate) fn finish<T>(
        self,
        freeze: Option<&Freeze>,
        report: impl FnOnce(&View<'_>, Protection) -> T,
    ) -> Result<T, Error> {
        #[cfg(feature = "operate")]
        let _occasion = self.occasion;
        let Self { running, mut draft, writer, .. } = self;
        let writer = writer.unwrap_or_else(Writer::acquire);
        let (now, next) = draft.halves();
        let is_first = now.is_none();
        let mut view = next.resolved.view();
        admit(&view, freeze)?;

        let committed;
        if let Some(now) = now.filter(|now| now.is_frozen) {
            // The installed set stays, with its live writes. Only its protection can be raised.
            check_unstored(&now.resolved.view(), &view)?;
            publish(&view, &writer, Purpose::Install)?;
        } else {
            next.is_frozen = freeze.is_some();
            catch_up(&mut next.resolved)?;
            let mut latch = store(&next.resolved.view(), &writer, Purpose::Install)?;
            committed = draft.commit(&mut latch);
            if is_first {
                enlist(running, &writer);
            }
            view = committed.resolved.view();
            #[cfg(feature = "operate")]
            refresh_snapshots(view.table, &latch);
        }
        Ok(report(&view, conclude(&view, freeze, writer)))
    }
}

/// Installs for a registry that remembers nothing but its values.
pub(super) fn install_and_forget(
    view: &View<'_>,
    freeze: Option<&Freeze>,
) -> Result<Protection, Error> {
    let writer = Writer::acquire();
    admit(view, freeze)?;
    store(view, &writer, Purpose::Install)?;
    Ok(conclude(view, freeze, writer))
}

/// Refuses a level that is out of reach, and any value for a secret in a frozen group: to accept
/// the right one would confirm a guess.
#[cfg_attr(feature = "std", inline(never))]
fn admit(view: &View<'_>, freeze: Option<&Freeze>) -> Result<(), Error> {
    freeze.map_or(Ok(()), |freeze| freeze.check_reach(view.table))?;
    if !view.table.any_has(Attributes::SECRET) {
        return Ok(());
    }
    for (group, _) in view.table.stored_groups().filter(|(_, storage)| storage.region.is_frozen()) {
        if let Some(flag) = flags_of(group).find(|&flag| may_be_guess(view, flag)) {
            let flag = view.table.flag(flag);
            return Err(error!(Frozen, flag, "{flag} is a secret, and its group is frozen"));
        }
    }
    Ok(())
}

/// Whether `flag` is a secret that somebody has given a value.
#[inline(never)]
fn may_be_guess(view: &View<'_>, flag: FlagIndex) -> bool {
    view.table.row(flag).has(Attributes::SECRET)
        && !view.outcome.was_installed
        && view.is_chosen(flag)
}

/// Refuses other values for the flags of a frozen registry that have no storage to compare with.
/// Those that only steer a start-up may differ.
#[cold]
#[inline(never)]
fn check_unstored(now: &View<'_>, new: &View<'_>) -> Result<(), Error> {
    let table = now.table;
    for group in table.parts.groups.iter().filter(|group| group.storage.is_none()) {
        let is_refused = |&flag: &FlagIndex| {
            (may_be_guess(new, flag) || !agree(now, flag, new, flag))
                && !table.parts.summary.roles.contains(&Some(flag))
        };
        if let Some(flag) = flags_of(group).find(is_refused).map(|flag| table.flag(flag)) {
            return Err(error!(Frozen, flag, "{flag} is frozen, so it cannot be given again"));
        }
    }
    Ok(())
}

/// Freezes what has been installed, and returns the level that was reached.
#[cfg_attr(feature = "std", inline(never))]
fn conclude(view: &View<'_>, freeze: Option<&Freeze>, mut writer: Writer) -> Protection {
    let level = freeze.map_or(Protection::Logical, |freeze| freeze.apply(view.table, &mut writer));
    drop(writer);
    if cfg!(debug_assertions) {
        report_stale_reads(view);
    }
    level
}

/// Reports each flag that was read before it got another value.
fn report_stale_reads(view: &View<'_>) {
    stale::note_start();
    #[cfg(feature = "std")]
    super::unreached::note(view);
    for flag in view.changed() {
        let group = flag.group().row;
        let was_read =
            group.storage.map(|storage| &storage.early_reads[flag.index.get() - group.start]);
        if let Some(was_read) = was_read.filter(|was_read| was_read.load(Relaxed)) {
            was_read.store(false, Relaxed);
            stale::StaleRead::BeforeInstall { flag: flag.name_in(crate::Dialect::HotSpot) }
                .report();
        }
    }
}
