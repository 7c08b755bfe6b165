//! Makes `fork` wait until no other thread holds a lock, so that the child can take them all.
//!
//! Locks are many and cannot be listed, so a thread passes a gate on its way to any of them.

use super::lock::Level;
use super::warm::Warm;
use core::cell::Cell;
use core::marker::PhantomData;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicUsize};

/// In the order in which a fork closes them. Readers of live text go on while it waits for a
/// writer, who may be waiting for one of them: an allocator that reads a flag, say.
const LEVELS: [Level; 2] = [Level::Outer, Level::Leaf];
const CLOSED: usize = 1 << (usize::BITS - 1);

/// For each level, the number of threads that are inside, and `CLOSED` during a fork.
static GATES: Warm<[AtomicUsize; 2]> = Warm::new([const { AtomicUsize::new(0) }; 2]);

std::thread_local! {
    /// For each level, how many passes this thread has.
    static PASSES: [Cell<usize>; 2] = const { [const { Cell::new(0) }; 2] };
    /// Whether this thread has closed the gates.
    static HAS_CLOSED: Cell<bool> = const { Cell::new(false) };
}

/// Holds off other threads' forks until it is dropped. It stays on its thread.
pub(super) struct Pass(Level, PhantomData<*const ()>);

impl Pass {
    pub(super) fn new(level: Level) -> Self {
        static IS_WATCHING: Warm<AtomicBool> = Warm::new(AtomicBool::new(false));
        if !IS_WATCHING.load(Relaxed) && !IS_WATCHING.swap(true, Relaxed) {
            // SAFETY: the handlers touch only this module's statics, and cannot unwind. The C
            // library forgets them if it unloads this code.
            let failure =
                unsafe { libc::pthread_atfork(Some(close), Some(open), Some(open_child)) };
            IS_WATCHING.store(failure == 0, Relaxed);
        }
        if count_passes(level, 1) == 1 && !HAS_CLOSED.get() {
            add_when_open(level, 1);
        }
        Self(level, PhantomData)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if count_passes(self.0, -1) == 0 && !HAS_CLOSED.get() {
            gate(self.0).fetch_sub(1, Release);
        }
    }
}

fn gate(level: Level) -> &'static AtomicUsize {
    &GATES[level as usize]
}

/// Changes the number of this thread's passes, and returns the new one.
fn count_passes(level: Level, change: isize) -> usize {
    PASSES.with(|passes| {
        let passes = &passes[level as usize];
        passes.update(|count| count.wrapping_add_signed(change));
        passes.get()
    })
}

fn add_when_open(level: Level, amount: usize) {
    let add = |state| (state < CLOSED).then(|| state + amount);
    while gate(level).fetch_update(Acquire, Relaxed, add).is_err() {
        pause();
    }
}

/// Sleeps, because yielding would not let a thread of lower priority run. Every Rust program
/// has `poll` already, whereas each further symbol costs the loader a thousand instructions.
#[cold]
fn pause() {
    // SAFETY: there are no descriptors to read or write.
    unsafe { libc::poll(core::ptr::null_mut(), 0, 1) };
}

extern "C" fn close() {
    // A fork from one of the program's callbacks must not wait: others may be waiting for it.
    if LEVELS.into_iter().any(|level| count_passes(level, 0) > 0) {
        return;
    }
    for level in LEVELS {
        add_when_open(level, CLOSED);
        while gate(level).load(Acquire) != CLOSED {
            pause();
        }
    }
    HAS_CLOSED.set(true);
}

extern "C" fn open() {
    if HAS_CLOSED.replace(false) {
        LEVELS.into_iter().for_each(|level| gate(level).store(0, Release));
    }
}

/// The child has one thread, so nobody else is inside.
extern "C" fn open_child() {
    HAS_CLOSED.set(false);
    for level in LEVELS {
        gate(level).store(count_passes(level, 0).min(1), Release);
    }
}
