//! Small programs that start up in different ways and print what they got.

use flagstone::{Flag, List, Registry};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

flagstone::flags! {
    /// A server.
    pub group Server;
    /// Encrypt connections.
    pub Tls: bool = false;
    /// Threads that serve.
    pub Threads: u32 = 1, range(1..=64), deprecated_alias("cpus");
    /// What to call it.
    pub Title: &'static str = "untitled";
    /// Peers to call.
    pub Peers: List<&'static str> = &[];
}
flagstone::registry!(pub Daemon: (Server, flagstone::Standard));

static HEAP_CALLS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: it hands every call to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `alloc` got the pointer from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn run(name: &str) {
    let before = HEAP_CALLS.load(Relaxed);
    let started = match name {
        "plain" | "counting" => Daemon::init(),
        "runner" => Daemon::startup().about("Usage: run FILE").stop_at_positional().init(),
        "configured" => {
            Daemon::startup().variables("APP_").variable("APP_OPTIONS").flag_files().init()
        }
        "retrying" => {
            println!("{}", Daemon::startup().try_init().unwrap_err());
            println!("threads={}", Daemon::current().get::<Threads>());
            Daemon::startup().arguments(["--title=again"]).init()
        }
        _ => panic!("no program is named {name}"),
    };
    if name == "counting" {
        println!("heap calls: {}", HEAP_CALLS.load(Relaxed) - before);
    }
    let (title, peers) = (Title::get(), Peers::get().count());
    println!("tls={} threads={} title={title} peers={peers}", Tls::get(), Threads::get());
    for word in started.positionals() {
        println!("{}", word.as_encoded_bytes().escape_ascii());
    }
}
