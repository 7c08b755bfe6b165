//! A value that is replaced by making its successor beside it, so that readers never wait while
//! that is made, and nothing is moved.

use super::Latch;
use super::lock::{Guard, Lock};
use core::cell::UnsafeCell;
use core::ops::Deref;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Two halves. The front is what was last committed, and is only read. The back belongs to
/// whoever holds the [`Draft`].
///
/// They change places only while both the draft's lock and the [`Latch`] are held, so either of
/// those is enough to read the front.
///
/// The fields are in the order of their first use, so that a start-up touches few pages.
#[repr(C)]
pub(crate) struct Twin<T> {
    drafting: Lock<()>,
    front: Front,
    halves: [UnsafeCell<T>; 2],
}

// SAFETY: threads share the front and hand the back on under a lock, as those of an `RwLock` do.
unsafe impl<T: Send + Sync> Sync for Twin<T> {}

/// Which half is in front, counted from 1. It is zero before the first commit, so that a static
/// twin takes no room in the program's file.
struct Front(AtomicU8);

impl Front {
    #[inline]
    fn index(&self) -> Option<usize> {
        self.0.load(Relaxed).checked_sub(1).map(|index| usize::from(index != 0))
    }

    #[inline]
    fn back(&self) -> usize {
        usize::from(self.index() == Some(0))
    }

    #[inline]
    fn turn(&self) {
        self.0.store(self.back() as u8 + 1, Relaxed);
    }
}

impl<T> Twin<T> {
    pub(crate) const fn new(first: T, second: T) -> Self {
        let halves = [UnsafeCell::new(first), UnsafeCell::new(second)];
        Self { halves, front: Front(AtomicU8::new(0)), drafting: Lock::new(()) }
    }

    /// Sees both halves as another type, such as a trait object. All that is done with a twin is
    /// done through that, and so is compiled once.
    #[inline]
    pub(crate) fn seen_as<U: ?Sized>(
        &self,
        see: impl Fn(&UnsafeCell<T>) -> &UnsafeCell<U>,
    ) -> TwinRef<'_, U> {
        let [first, second] = &self.halves;
        TwinRef { drafting: &self.drafting, front: &self.front, halves: [see(first), see(second)] }
    }
}

/// A borrowed [`Twin`].
pub(crate) struct TwinRef<'a, T: ?Sized> {
    drafting: &'a Lock<()>,
    front: &'a Front,
    halves: [&'a UnsafeCell<T>; 2],
}

impl<'a, T: ?Sized> TwinRef<'a, T> {
    pub(crate) fn was_committed(&self) -> bool {
        self.front.index().is_some()
    }

    /// What was last committed.
    pub(crate) fn read(&self, _: &'a Latch) -> Option<&'a T> {
        // SAFETY: nothing writes the front, and a commit needs the one latch exclusively.
        self.front.index().map(|front| unsafe { &*self.halves[front].get() })
    }

    /// Waits for any other draft to end. The back still holds whatever it was last given.
    pub(crate) fn draft(&self) -> Draft<'a, T> {
        let held = self.drafting.lock();
        // SAFETY: nothing writes the front, and only the draft that has the lock can commit.
        let now = self.front.index().map(|front| unsafe { &*self.halves[front].get() });
        // SAFETY: the lock keeps out other drafts. Those who read this half while it was in front
        // had let go of the latch before the commit that made it the back.
        let next = unsafe { &mut *self.halves[self.front.back()].get() };
        Draft { now, next, front: self.front, held }
    }
}

/// The sole right to make the next value of a [`Twin`]. Dropping it changes nothing.
pub(crate) struct Draft<'a, T: ?Sized> {
    now: Option<&'a T>,
    next: &'a mut T,
    front: &'a Front,
    held: Guard<'a, ()>,
}

impl<'a, T: ?Sized> Draft<'a, T> {
    /// The front, if anything was ever committed, and the back.
    pub(crate) fn halves(&mut self) -> (Option<&T>, &mut T) {
        (self.now, self.next)
    }

    /// Puts the back in front.
    pub(crate) fn commit(self, _: &mut Latch) -> Committed<'a, T> {
        self.front.turn();
        Committed { value: self.next, _held: self.held }
    }
}

/// The value that a [`Draft`] has committed. It stays in front while this is held.
pub(crate) struct Committed<'a, T: ?Sized> {
    value: &'a T,
    _held: Guard<'a, ()>,
}

impl<T: ?Sized> Deref for Committed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value
    }
}
