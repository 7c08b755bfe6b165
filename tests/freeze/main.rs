//! Installing and freezing. `tests/hosts/portable` runs the same tests on other targets.

#![allow(unsafe_code, reason = "these tests write to protected memory, and call the C library")]

#[cfg(any(unix, windows))]
mod child;
#[cfg(any(unix, windows))]
mod faults;
#[cfg(unix)]
mod fork;
#[cfg(unix)]
mod forked;
mod levels;
#[cfg(not(target_family = "wasm"))]
mod races;
mod registries;
#[cfg(target_os = "linux")]
mod sealing;
mod values;

use flagstone::{Registry, Resolved, Settings};

/// What `options`, which are valid, resolve to.
fn resolved<R: Registry>(options: &str) -> Resolved<R> {
    let mut settings = Settings::<R>::new();
    settings.parse_str(options).unwrap();
    settings.resolve().unwrap()
}

/// More text than a group's own memory holds on any target.
fn long_text() -> String {
    "0123456789".repeat(10_000)
}

/// Declares a group with a flag for each kind of storage, and a registry `Vm` of it.
macro_rules! vm {
    () => {
        flagstone::flags! {
            /// A heap.
            group Heap;
            /// In a word.
            Threads: u32 = 2;
            /// In a record.
            Name: &'static str = "heap";
            /// In a live word.
            Level: u32 = 0, live;
            /// Lent.
            Filter: &'static str = "", live;
        }
        flagstone::registry!(Vm: (Heap));
    };
}
use vm;
