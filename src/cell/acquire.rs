//! Acquiring through memory that may be read-only.
//!
//! Only a relaxed load is sure to work there, so a fence follows it. ThreadSanitizer does not
//! model fences; under `--cfg flagstone_tsan` the load itself acquires, which orders no more than
//! the fence does, and which the sanitizer performs without a write.

use core::sync::atomic::{Ordering, fence};

/// The order of a load that [`finish`] follows.
pub(super) const LOAD: Ordering =
    if cfg!(flagstone_tsan) { Ordering::Acquire } else { Ordering::Relaxed };

/// Makes visible all that was written before the stores that earlier loads have read.
#[inline(always)]
pub(super) fn finish() {
    fence(Ordering::Acquire);
}
