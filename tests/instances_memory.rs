//! What options for each instance ask of the heap. The allocator is the whole process's, so this
//! is alone.

#![allow(unsafe_code)]

use flagstone::{Parsed, Settings};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::net::Ipv4Addr;

struct Counting;

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

// SAFETY: every call goes to the system's allocator unchanged, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `alloc` above, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn pairs_and_scalar_values_make_no_heap_call() {
    flagstone::registry! {
        pub Malloc: ();
        /// A number.
        pub Arenas: u32 = 1, min(1);
        /// Computed from it.
        pub Caches: u32 = 0, computed("two for each arena", |flags| 2 * flags.get::<Arenas>());
    }
    let (before, mut settings) = (CALLS.get(), Settings::<Malloc>::new());
    settings.parser().pairs("CONF", "arenas:4").unwrap();
    for wrong in ["arenas:0", "arena:1", "arenas"] {
        assert!(settings.parser().pairs("CONF", wrong).is_err());
    }
    assert_eq!((settings.values().unwrap().get::<Caches>(), CALLS.get()), (8, before));
}

#[test]
fn reading_and_cloning_shared_values_make_no_heap_call() {
    flagstone::registry! {
        pub Server: ();
        /// Structured.
        pub Peer: Parsed<Ipv4Addr> = "10.0.0.1";
        /// Text.
        pub Title: &'static str = "server";
    }
    let values = Settings::<Server>::new().values().unwrap();
    let (before, copy) = (CALLS.get(), values.clone());
    assert!(copy == values && copy.get::<Peer>().is_private() && copy.get::<Title>() == "server");
    assert_eq!(CALLS.get(), before);
}
