//! The locks. Readers of words and of start-up text take none.

#[cfg(all(feature = "std", feature = "protect", unix))]
use super::fork::Pass;
use super::warm::Warm;
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};
#[cfg(not(feature = "std"))]
use spin::mutex::{TicketMutex, TicketMutexGuard};
// On macOS and some other systems, std's `Mutex` calls the global allocator and `RwLock` does not.
#[cfg(feature = "std")]
use std::sync::{PoisonError, RwLock as Mutex, RwLockWriteGuard as MutexGuard};

/// A ticket lock serves those who wait in order, so none of them starves.
#[cfg(not(feature = "std"))]
type Mutex<T> = TicketMutex<T, Wait>;
#[cfg(not(feature = "std"))]
type MutexGuard<'a, T> = TicketMutexGuard<'a, T, Wait>;

/// How a thread waits for its turn. The one that is next may not be running, so it makes way for
/// that one where there is a scheduler to ask.
#[cfg(not(feature = "std"))]
struct Wait;

#[cfg(not(feature = "std"))]
impl spin::RelaxStrategy for Wait {
    #[inline]
    fn relax() {
        #[cfg(all(feature = "protect", unix))]
        // SAFETY: `sched_yield` has no preconditions.
        let _ = unsafe { libc::sched_yield() };
        core::hint::spin_loop();
    }
}

/// What a thread may do while it holds a lock.
#[derive(Clone, Copy)]
pub(super) enum Level {
    /// Anything.
    Outer,
    /// Only copy: it takes no other lock, and calls neither the allocator nor the program.
    Leaf,
}

#[cfg(not(all(feature = "std", feature = "protect", unix)))]
struct Pass;

#[cfg(not(all(feature = "std", feature = "protect", unix)))]
impl Pass {
    fn new(_: Level) -> Self {
        Self
    }
}

/// A mutex that ignores poison: writers change what it guards only after every check has passed.
pub(crate) struct Lock<T: ?Sized>(Mutex<T>);

impl<T> Lock<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }
}

impl<T: ?Sized> Lock<T> {
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.lock_at(Level::Outer)
    }

    #[inline(never)]
    pub(super) fn lock_at(&self, level: Level) -> Guard<'_, T> {
        let pass = Pass::new(level);
        #[cfg(feature = "std")]
        let held = self.0.write().unwrap_or_else(PoisonError::into_inner);
        #[cfg(not(feature = "std"))]
        let held = self.0.lock();
        Guard(ManuallyDrop::new((held, pass)))
    }
}

/// A [`Lock`] that is held. The mutex is released before the pass.
pub(crate) struct Guard<'a, T: ?Sized>(ManuallyDrop<(MutexGuard<'a, T>, Pass)>);

/// Left to itself, the compiler would copy the unlocking to every way out of every holder.
impl<T: ?Sized> Drop for Guard<'_, T> {
    #[cfg_attr(feature = "std", inline(never))]
    fn drop(&mut self) {
        // SAFETY: nothing uses the field after this.
        unsafe { ManuallyDrop::drop(&mut self.0) }
    }
}

impl<T: ?Sized> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: ?Sized> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.0
    }
}

/// The sole right to write any group's storage. Registries can share groups, so there is one.
///
/// It is held for a whole change, and so while the program's callbacks run. No reader takes it.
pub(crate) struct Writer {
    _held: Guard<'static, ()>,
}

impl Writer {
    pub(crate) fn acquire() -> Self {
        static WRITER: Warm<Lock<()>> = Warm::new(Lock::new(()));
        Self { _held: WRITER.lock() }
    }
}

/// Keeps every installed value as it is, for a reader that needs several of them to agree.
///
/// A writer takes it only to store a change that is complete, and runs no callback meanwhile.
pub(crate) struct Latch {
    _held: Guard<'static, ()>,
}

impl Latch {
    pub(crate) fn acquire() -> Self {
        static LATCH: Warm<Lock<()>> = Warm::new(Lock::new(()));
        Self { _held: LATCH.lock() }
    }
}
