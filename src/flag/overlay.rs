//! The values that tests have laid over the global ones, on this thread.

use crate::meta::FlagIndex;
use crate::resolve::View;
use crate::table::Table;
use crate::value::{FlagId, Raw};
use std::any::Any;
use std::boxed::Box;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::vec::Vec;

/// Spares a program that never overrides, or an allocator, the thread-local.
pub(crate) static IS_USED: AtomicBool = AtomicBool::new(false);

std::thread_local! {
    pub(crate) static LAYERS: RefCell<Vec<Arc<Layer>>> = const { RefCell::new(Vec::new()) };
}

/// One scope's own copy of a registry's global state.
pub(crate) struct Layer {
    pub(crate) table: &'static Table,
    pub(crate) changed: RwLock<BTreeMap<FlagIndex, Raw<'static>>>,
    /// What `install` remembers of the scope, in a type of its own.
    pub(crate) running: Box<dyn Any + Send + Sync>,
}

impl Layer {
    fn value(&self, flag: FlagIndex) -> Raw<'static> {
        let changed = self.changed.read().unwrap_or_else(PoisonError::into_inner);
        changed.get(&flag).copied().unwrap_or_else(|| self.table.default(flag))
    }

    /// Makes `view` what the scope reads. `get()` returns `'static` text, so new text is leaked.
    pub(crate) fn publish(&self, view: &View<'_>) {
        let lasting = |flag| match (view.raw(flag), self.value(flag)) {
            (raw, held) if raw == held => held,
            (Raw::Bits(bits), _) => Raw::Bits(bits),
            (Raw::Kept(kept), _) => Raw::Kept(kept.leak()),
            (raw, _) => raw.bytes().map_or(Raw::Unset, |bytes| Raw::Bytes(bytes.to_vec().leak())),
        };
        let mut changed = view.changed().map(|flag| (flag.index, lasting(flag.index))).collect();
        // Nothing is freed under the lock, in case the allocator reads flags.
        let mut lock = self.changed.write().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut *lock, &mut changed);
    }
}

#[inline]
pub(crate) fn lookup(flag: FlagId) -> Option<Raw<'static>> {
    find_layer(|layer| layer.table.position(&flag).map(|flag| layer.value(flag)))
}

#[inline]
pub(crate) fn find_layer<T>(find: impl FnMut(&Arc<Layer>) -> Option<T>) -> Option<T> {
    if !IS_USED.load(Relaxed) {
        return None;
    }
    LAYERS.try_with(|layers| layers.try_borrow().ok()?.iter().rev().find_map(find)).ok()?
}

/// The layers of this thread, the outermost first.
pub(crate) fn layers() -> Vec<Arc<Layer>> {
    LAYERS.try_with(|layers| layers.borrow().clone()).unwrap_or_default()
}
