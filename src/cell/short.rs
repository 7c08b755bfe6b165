//! A short value that is replaced in place, and that readers copy without writing or waiting.
//!
//! This is a sequence lock with two copies, like Linux's `seqcount_latch`. A writer fills the copy
//! that readers are not directed to. So a reader starts again only if a write has been completed
//! meanwhile, and a writer that is interrupted, or lost in a fork, holds nobody up.

use super::Record;
use super::lock::{Level, Lock};
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::slice;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicUsize, fence};

const WORD: usize = size_of::<usize>();

/// Room for `CAPACITY` bytes as whole words. A const parameter cannot be divided in a type.
#[repr(C)]
struct Room<const CAPACITY: usize>([usize; 1], [u8; CAPACITY]);

/// One of the two copies.
struct Side<const CAPACITY: usize> {
    /// That of a [`Record`], or [`ELSEWHERE`].
    header: AtomicUsize,
    room: UnsafeCell<Room<CAPACITY>>,
}

/// The header of a value that is not held here.
const ELSEWHERE: usize = usize::MAX;

// SAFETY: the room is only ever reached as atomics, through `words`.
unsafe impl<const CAPACITY: usize> Sync for Side<CAPACITY> {}

impl<const CAPACITY: usize> Side<CAPACITY> {
    const fn new() -> Self {
        Self { header: AtomicUsize::new(0), room: UnsafeCell::new(Room([0], [0; CAPACITY])) }
    }

    #[inline]
    fn words(&self) -> &[AtomicUsize] {
        // SAFETY: the room is aligned as a word, and starts with `WORD + CAPACITY` initialised
        // bytes that have no padding between them and are in an `UnsafeCell`.
        unsafe { slice::from_raw_parts(self.room.get().cast(), CAPACITY.div_ceil(WORD)) }
    }
}

/// What a reader finds.
pub(super) enum Glimpse<'a> {
    /// Nothing has been written yet.
    Nothing,
    Here(Record<'a>),
    Elsewhere(Version),
}

/// Tells one write from the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Version(usize);

/// Where a reader keeps its copy.
pub(super) struct Scratch<const CAPACITY: usize>(MaybeUninit<Room<CAPACITY>>);

impl<const CAPACITY: usize> Scratch<CAPACITY> {
    #[inline]
    pub(super) const fn new() -> Self {
        Self(MaybeUninit::uninit())
    }
}

pub(super) struct Short<const CAPACITY: usize> {
    /// Is zero only before the first write. Its lowest bit picks the side to read.
    version: AtomicUsize,
    sides: [Side<CAPACITY>; 2],
    writing: Lock<()>,
}

impl<const CAPACITY: usize> Short<CAPACITY> {
    pub(super) const fn new() -> Self {
        let sides = [const { Side::new() }; 2];
        Self { version: AtomicUsize::new(0), sides, writing: Lock::new(()) }
    }

    /// Holds `record`, which is within the capacity, or says that the value is elsewhere.
    pub(super) fn write(&self, record: Option<Record<'_>>) {
        let (header, bytes) = record.map_or((ELSEWHERE, &[][..]), Record::header_and_bytes);
        assert!(bytes.len() <= CAPACITY);
        let _writing = self.writing.lock_at(Level::Leaf);
        let version = self.version.load(Relaxed).checked_add(1).unwrap_or(2);
        let side = &self.sides[version & 1];
        // A reader that sees any of what follows also sees that this side has been given up.
        fence(Release);
        side.header.store(header, Relaxed);
        for (word, chunk) in side.words().iter().zip(bytes.chunks(WORD)) {
            let mut padded = [0; WORD];
            padded.iter_mut().zip(chunk).for_each(|(to, from)| *to = *from);
            word.store(usize::from_ne_bytes(padded), Relaxed);
        }
        self.version.store(version, Release);
    }

    #[inline]
    pub(super) fn read<'a>(&self, scratch: &'a mut Scratch<CAPACITY>) -> Glimpse<'a> {
        let copy = scratch.0.as_mut_ptr().cast::<usize>();
        loop {
            let version = Version(self.version.load(Acquire));
            if version.0 == 0 {
                return Glimpse::Nothing;
            }
            let side = &self.sides[version.0 & 1];
            let header = side.header.load(Relaxed);
            if header == ELSEWHERE {
                return Glimpse::Elsewhere(version);
            }
            let words = side.words().iter().take(Record::len_in(header).div_ceil(WORD));
            for (index, word) in words.enumerate() {
                // SAFETY: the scratch has the layout of the side's room.
                unsafe { copy.add(index).write(word.load(Relaxed)) };
            }
            if self.is_at(version) {
                // SAFETY: writers take turns, and none has touched this side since the version
                // was read. So the header and the copied bytes are those of one record.
                return Glimpse::Here(unsafe { Record::from_header(header, copy.cast()) });
            }
        }
    }

    /// Whether all that has been read since `version` was found belongs to that write.
    #[inline]
    pub(super) fn is_at(&self, version: Version) -> bool {
        fence(Acquire);
        self.version.load(Relaxed) == version.0
    }
}
