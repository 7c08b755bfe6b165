//! Making a result global, freezing it, and changing its live flags afterwards.
//!
//! Locks are taken in one order: a registry's [`Running`], and then the [`Writer`].

mod freeze;
pub(crate) mod globals;
pub(crate) mod live;
mod publish;
mod running;
#[cfg(feature = "testing")]
pub(crate) mod scope;

pub use freeze::{Freeze, Frozen};
pub use running::{HasState, Running};

pub(crate) use running::Stage;
#[cfg(feature = "std")]
pub(crate) use {freeze::Reached, running::AnyRunning};

use crate::Error;
use crate::cell::{Protection, Writer};
use crate::flag::stale;
use crate::resolve::{Store, View};
use crate::settings::Resolved;
use running::keeps_state;

impl<R: HasState, S: Store> Resolved<R, S> {
    /// Makes these the values that `get()` reads, and leaves them open to change.
    ///
    /// # Errors
    ///
    /// If a group is already frozen with other values, or has no room for its text. Nothing
    /// changes then.
    pub fn install(&self) -> Result<(), Error> {
        self.install_and(None).map(|_| ())
    }

    /// Installs these values and makes their memory read-only. [`Freeze`] has an example.
    ///
    /// # Errors
    ///
    /// As [`install`](Self::install), and if the memory cannot be protected as this target
    /// normally can.
    pub fn freeze(&self) -> Result<Frozen<R>, Error> {
        self.freeze_with(Freeze::new())
    }

    /// Installs and freezes with a seal, a hook, or another level that must be reached.
    ///
    /// # Errors
    ///
    /// As [`install`](Self::install), and if the required level cannot be reached. That is found
    /// out beforehand where it can be; if the system or the hook refuses at the last, the values
    /// stay installed and logically frozen.
    pub fn freeze_with(&self, freeze: Freeze) -> Result<Frozen<R>, Error> {
        freeze.judge(R::TABLE, self.install_and(Some(&freeze))?).map(Frozen::of)
    }

    fn install_and(&self, freeze: Option<&Freeze>) -> Result<Protection, Error> {
        let view = self.view();
        let reached = if const { keeps_state(R::TABLE) } {
            let mut copy = Resolved::blank();
            copy.work().become_copy_of(&view, self.policy())?;
            let mut kept = R::running().0.lock();
            let reached = install(&view, freeze, &mut kept.stage)?;
            kept.resolved = copy;
            reached
        } else {
            install(&view, freeze, &mut Stage::Idle)?
        };
        report_stale_reads(&view);
        Ok(reached)
    }
}

/// Writes `view` to the groups' memory, perhaps freezes that, and advances `stage`.
pub(crate) fn install(
    view: &View<'_>,
    freeze: Option<&Freeze>,
    stage: &mut Stage,
) -> Result<Protection, Error> {
    let mut writer = Writer::acquire();
    if let Some(freeze) = freeze {
        freeze.check_reach(view.table)?;
    }
    publish::publish(view, &writer, publish::Purpose::Install)?;
    *stage =
        if freeze.is_some() || *stage == Stage::Frozen { Stage::Frozen } else { Stage::Installed };
    Ok(freeze.map_or(Protection::Logical, |freeze| freeze.apply(view.table, &mut writer)))
}

/// In a debug build, reports each flag that was read before it got another value.
pub(crate) fn report_stale_reads(view: &View<'_>) {
    use core::sync::atomic::Ordering::Relaxed;
    if !cfg!(debug_assertions) {
        return;
    }
    stale::note_start();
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
