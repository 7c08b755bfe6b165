//! A global allocator that reads its options during its first allocation, as jemalloc does.
//!
//! It aborts if flagstone calls it back meanwhile. The options are in `HEAP_OPTIONS`.

use flagstone::{Error, Flag, Inline, List, Registry, Settings, Size};
use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{CStr, c_char};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

flagstone::flags! {
    /// The allocator.
    group Heap;
    /// The largest block that it hands out.
    Limit: Size = Size::gib(1);
    /// Where it would write a profile.
    Profile: &'static str = "";
    /// The sizes of its classes.
    Classes: List<u16> = &[], separator(',');
    /// Check each block.
    Paranoid: bool = false;
    /// The byte that fills a new block.
    Fill: Option<u8> = None;
    /// Allocations are counted while this is not empty.
    Label: &'static str = "", live;

    rules {
        strong Paranoid => Fill = Some(0xa5);
    }
}
flagstone::registry!(Options: (Heap), store(Inline<8192, 16>));

unsafe extern "C" {
    fn getenv(name: *const c_char) -> *const c_char;
}

static IS_CONFIGURING: AtomicBool = AtomicBool::new(false);
static OUTCOME: OnceLock<Result<(), Error>> = OnceLock::new();
static LABELLED: AtomicUsize = AtomicUsize::new(0);

fn configure() -> Result<(), Error> {
    let mut settings = Settings::<Options>::new();
    // SAFETY: `getenv` gives null or a C string, and this program never changes its environment.
    let options =
        unsafe { getenv(c"HEAP_OPTIONS".as_ptr()).as_ref().map(|text| CStr::from_ptr(text)) };
    settings.parser().string(options.unwrap_or_default())?;
    settings.resolve()?.freeze().map(drop)
}

struct Allocator;

// SAFETY: every block comes from `System` and goes back to it, and is filled within its size.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if IS_CONFIGURING.load(Relaxed) {
            std::process::abort();
        }
        OUTCOME.get_or_init(|| {
            IS_CONFIGURING.store(true, Relaxed);
            let outcome = configure();
            IS_CONFIGURING.store(false, Relaxed);
            outcome
        });
        if layout.size() as u64 > Limit::get().get() {
            return std::ptr::null_mut();
        }
        LABELLED.fetch_add(Label::with(|label| usize::from(!label.is_empty())), Relaxed);
        // SAFETY: the caller's layout is not empty, and a block has its size.
        unsafe {
            let block = System.alloc(layout);
            if let Some(fill) = Fill::get().filter(|_| !block.is_null()) {
                block.write_bytes(fill, layout.size());
            }
            block
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got the block from `System` with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() {
    let mut block = Vec::<u8>::with_capacity(1);
    let is_limited = std::hint::black_box(&mut block).try_reserve(2 << 20).is_err();
    if let Some(Err(error)) = OUTCOME.get() {
        eprintln!("error: {error}");
        std::process::exit(2);
    }

    // Text this long is allocated, so the allocator reads the flag while it is being written.
    Options::set::<Label>(&"long".repeat(100)).unwrap();
    let before = LABELLED.load(Relaxed);
    drop(std::hint::black_box(Box::new(0_u8)));
    assert_eq!(LABELLED.load(Relaxed), before + 1);

    let classes: Vec<_> = Classes::get().collect();
    let (fill, profile) = (Fill::get(), Profile::get().len());
    println!(
        "limited: {is_limited}, fill: {fill:?}, classes: {classes:?}, profile: {profile} bytes"
    );
}
