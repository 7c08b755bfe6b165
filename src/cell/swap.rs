//! A value on the heap that is replaced whole, and that readers borrow without a lock.
//!
//! `arc-swap` does that, but allocates when a thread first reads. An allocator that reads flags
//! would be called back. So once it is seen to read, readers take a short lock instead.

use super::lock::{Level, Lock};
use arc_swap::{ArcSwapOption, Guard};
use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Arc;

static ALLOCATOR_READS: AtomicBool = AtomicBool::new(false);

std::thread_local! {
    /// Whether this thread is in a call that runs none of the program's code but its allocator.
    static MAY_ALLOCATE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `step`, and takes any read that happens meanwhile for the allocator's.
#[inline]
fn watching<T>(step: impl FnOnce() -> T) -> T {
    let outer = MAY_ALLOCATE.replace(true);
    let result = step();
    MAY_ALLOCATE.set(outer);
    result
}

/// Must be called by every read of a value that may come to be in a [`Swap`].
#[inline]
pub(super) fn note_read() {
    if MAY_ALLOCATE.get() {
        ALLOCATOR_READS.store(true, Relaxed);
    }
}

pub(crate) struct Swap<T> {
    free: ArcSwapOption<T>,
    locked: Lock<Option<Arc<T>>>,
}

impl<T> Swap<T> {
    pub(crate) const fn new() -> Self {
        Self { free: ArcSwapOption::const_empty(), locked: Lock::new(None) }
    }

    /// Writers must take turns. The old value is returned, so that no lock is held as it is freed.
    pub(crate) fn replace(&self, value: Option<T>) -> Option<Arc<T>> {
        self.replace_shared(watching(|| value.map(Arc::new)))
    }

    pub(crate) fn replace_shared(&self, new: Option<Arc<T>>) -> Option<Arc<T>> {
        let old = core::mem::replace(&mut *self.locked.lock_at(Level::Leaf), new.clone());
        if old.is_some() || new.is_some() {
            watching(|| self.free.store(new));
        }
        old
    }

    #[inline]
    pub(crate) fn load(&self) -> Guard<Option<Arc<T>>> {
        note_read();
        if ALLOCATOR_READS.load(Relaxed) {
            return Guard::from_inner(self.locked.lock_at(Level::Leaf).clone());
        }
        watching(|| self.free.load())
    }
}
