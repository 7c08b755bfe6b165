//! Making a result global, freezing it, and changing its live flags afterwards.
//!
//! A registry keeps its installed set, and makes the next one beside it in a draft. The program's
//! callbacks run while it does, under the [`Writer`](crate::cell::Writer). Readers take only the
//! [`Latch`](crate::cell::Latch), which is held for no longer than a commit and never around a
//! callback. So a callback can read anything, and sees the values from before the change.
//!
//! Locks are taken in this order: the writer, drafts, the latch. Listeners run after all three.
//! A registry's first install takes
//! its draft before the writer, which is safe because no writer looks at it until then.

mod commit;
mod current;
mod freeze;
pub(crate) mod globals;
mod installation;
mod live;
#[cfg(feature = "operate")]
pub(crate) mod operate;
#[cfg(feature = "files")]
mod postpone;
mod publish;
mod reload;
mod revision;
mod running;
pub(crate) mod scope;
mod sharing;
#[cfg(feature = "std")]
pub(crate) mod unreached;
mod write;

pub use freeze::{Freeze, Frozen};
pub use running::{HasState, Running};

#[cfg(feature = "operate")]
pub(crate) use postpone::Reload;
pub(crate) use {
    commit::expect_differences, current::current, live::change, reload::reload, running::running,
};
#[cfg(feature = "std")]
pub(crate) use {freeze::Reached, installation::Installation, running::AnyRunning};

use crate::Error;
use crate::cell::Protection;
use crate::resolve::Store;
use crate::settings::Resolved;

impl<R: HasState, S: Store> Resolved<R, S> {
    /// Makes these the values that `get()` reads, and leaves them open to change.
    ///
    /// # Errors
    ///
    /// If a group is already frozen with other values, or has no room for its text, or another
    /// registry that shares it refuses the values. A secret cannot be given again once its group
    /// is frozen. Nothing changes then.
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
        if const { !R::TABLE.get().keeps_state() } {
            return installation::install_and_forget(&self.view(), freeze);
        }
        expect_differences();
        let mut installation = installation::Installation::begin(R::running());
        let mut copy = installation.set().work((self.policy(), &self.ergonomics));
        copy.become_copy_of(&self.view(), self.policy())?;
        installation.finish(freeze, |_, level| level)
    }
}
