//! Live text is freed when it is replaced. The allocator is the whole process's, so this is alone.

#![allow(unsafe_code)]

use flagstone::{Flag, Registry};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

thread_local! {
    /// The bytes that this thread has taken, less those that it has given back.
    static HELD: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size().cast_signed());
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        // SAFETY: the block came from `alloc` above, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

flagstone::registry! {
    Vm: ();
    /// Where to log.
    Log: &'static str = "", live;
}

const UPDATES: usize = if cfg!(debug_assertions) { 10_000 } else { 1_000_000 };

#[test]
fn updates_do_not_grow_memory() {
    Vm::startup().arguments(["--log=first"]).try_init().unwrap();
    let text = "0123456789".repeat(300);
    Vm::set::<Log>(&text).unwrap();
    let held = HELD.get();
    // Some lengths are past what a store holds inline.
    for turn in 0..UPDATES {
        Vm::set::<Log>(&text[..turn % text.len()]).unwrap();
    }
    assert_eq!(Log::with(str::len), 999);
    Vm::set::<Log>(&text).unwrap();
    assert_eq!(HELD.get(), held);
}
