//! What a registry remembers of its start-up, for origins and for live writes. No frozen value is
//! ever read from here.

use crate::cell::{Lock, Turn};
use crate::meta::Attributes;
use crate::resolve::View;
use crate::resolve::work::Work;
use crate::settings::{HasTable, Resolved};
use crate::table::Table;

/// The half of a registry that remembers its start-up.
#[doc(hidden)]
pub trait HasState: HasTable {
    fn running() -> &'static Running<Self>;
}

/// How far a registry has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Idle,
    Installed,
    Frozen,
}

pub(crate) struct Kept<T: ?Sized> {
    pub(crate) stage: Stage,
    /// When the storage was last seen to hold `resolved`.
    pub(super) agreed: Turn,
    pub(crate) resolved: T,
}

#[doc(hidden)]
pub struct Running<R: HasState>(pub(crate) Lock<Kept<Resolved<R>>>);

/// A [`Running`] for code that is compiled once, in this crate.
pub(crate) type AnyRunning = Lock<Kept<dyn AnyResolved>>;

impl<R: HasState> Running<R> {
    #[expect(clippy::new_without_default, reason = "only made in a static")]
    pub const fn new() -> Self {
        Self(Lock::new(Kept { resolved: Resolved::blank(), stage: Stage::Idle, agreed: 0 }))
    }

    #[inline]
    pub(crate) fn erased(&self) -> &AnyRunning {
        &self.0
    }
}

pub(crate) trait AnyResolved: Send + Sync {
    fn view(&self) -> View<'_>;
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only start-up calls it"))]
    fn work(&mut self) -> Work<'_>;
}

impl<R: HasState> AnyResolved for Resolved<R> {
    fn view(&self) -> View<'_> {
        self.view()
    }

    fn work(&mut self) -> Work<'_> {
        self.work()
    }
}

/// Whether a registry needs its [`Running`]. Firmware without live flags does not link it.
pub(super) const fn keeps_state(table: &Table) -> bool {
    let mut keeps = cfg!(feature = "std") || table.any_has(Attributes::LIVE);
    crate::base::each!(group in table.parts.groups => {
        keeps |= group.storage.is_none();
    });
    keeps
}
