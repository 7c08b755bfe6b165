//! Memory for messages that does not come from `malloc`, so that `malloc` itself can be told about
//! its bad options.
//!
//! A message takes a block of a static pool. One that is too long for that, or finds every block
//! taken, gets memory straight from the system.

use super::os;
use allocator_api2::alloc::{AllocError, Allocator, Layout};
use core::cell::UnsafeCell;
use core::ptr::NonNull;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// The size of each block of the pool.
pub(crate) const BLOCK_BYTES: usize = 512;
const BLOCKS: usize = u32::BITS as usize;

#[repr(C, align(8))]
struct Pool {
    bytes: UnsafeCell<[u8; BLOCKS * BLOCK_BYTES]>,
    /// Has a bit for each block that is in use.
    taken: AtomicU32,
}

// SAFETY: a block is used only by whoever has set its bit, with acquire order, and until that one
// clears the bit with release order.
unsafe impl Sync for Pool {}

static POOL: Pool =
    Pool { taken: AtomicU32::new(0), bytes: UnsafeCell::new([0; BLOCKS * BLOCK_BYTES]) };

impl Pool {
    fn start(&self) -> *mut u8 {
        self.bytes.get().cast()
    }

    fn take(&self) -> Option<NonNull<u8>> {
        let with_one_more = |taken: u32| Some(taken | taken.checked_add(1)?);
        let block = self.taken.fetch_update(Acquire, Relaxed, with_one_more).ok()?.trailing_ones();
        NonNull::new(self.start().wrapping_add(block as usize * BLOCK_BYTES))
    }

    /// Frees the block at `start`, and returns whether it is one of the pool's.
    fn give_back(&self, start: NonNull<u8>) -> bool {
        let block = start.addr().get().wrapping_sub(self.start().addr()) / BLOCK_BYTES;
        if block < BLOCKS {
            self.taken.fetch_and(!(1 << block), Release);
        }
        block < BLOCKS
    }
}

/// An allocator of bytes, which takes no lock.
#[derive(Clone, Copy)]
pub(crate) struct Blocks;

// SAFETY: each allocation is a block or a mapping that nothing else uses until it is deallocated,
// and has at least the size that was asked for. Both are aligned to `os::ALIGNMENT`.
unsafe impl Allocator for Blocks {
    #[inline(never)]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let start = match layout.size() {
            len if len == 0 || layout.align() > os::ALIGNMENT => None,
            ..=BLOCK_BYTES => POOL.take().or_else(|| os::allocate(layout.size())),
            len => os::allocate(len),
        };
        start.map(|start| NonNull::slice_from_raw_parts(start, layout.size())).ok_or(AllocError)
    }

    #[inline(never)]
    unsafe fn deallocate(&self, start: NonNull<u8>, layout: Layout) {
        if !POOL.give_back(start) {
            // SAFETY: what is not the pool's came from `os::allocate`, with this size.
            unsafe { os::release(start, layout.size()) }
        }
    }
}
