//! Values wider than a word: written once, published by one pointer, and never reused.
//!
//! A record is a header word, `length << 2 | tag`, and then its bytes.

use super::kept::KeptRef;
use super::{acquire, os};
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, Ordering};

const HEADER: usize = size_of::<usize>();
/// The most bytes that a header can count.
pub(super) const LONGEST: usize = usize::MAX >> 2;
const UNSET: usize = 0;
const BYTES: usize = 1;
const TEXT: usize = 2;
/// Bytes, and after them a pointer to the value on the heap that they stand for.
const KEPT: usize = 3;

/// The room that a record needs beyond its bytes, if it has an object.
pub(crate) const KEPT_BYTES: usize = size_of::<KeptRef<'static>>();

/// What a record holds.
#[derive(Clone, Copy)]
pub enum Record<'a> {
    Unset,
    Bytes(&'a [u8]),
    Text(&'a str),
}

impl<'a> Record<'a> {
    /// Checks for UTF-8 once, so that no read has to.
    pub(crate) fn new(bytes: Option<&'a [u8]>) -> Self {
        match bytes {
            Some(bytes) => crate::base::bytes::utf8(bytes).map_or(Self::Bytes(bytes), Self::Text),
            None => Self::Unset,
        }
    }

    fn parts(self) -> (usize, &'a [u8]) {
        match self {
            Self::Unset => (UNSET, &[]),
            Self::Bytes(bytes) => (BYTES, bytes),
            Self::Text(text) => (TEXT, text.as_bytes()),
        }
    }

    pub(super) fn header_and_bytes(self) -> (usize, &'a [u8]) {
        let (tag, bytes) = self.parts();
        (bytes.len() << 2 | tag, bytes)
    }

    #[inline]
    pub(super) fn len_in(header: usize) -> usize {
        header >> 2
    }

    /// # Safety
    ///
    /// `header` is that of a record whose bytes are at `start`, and stay as they are for `'a`.
    #[inline]
    pub(super) unsafe fn from_header(header: usize, start: *const u8) -> Self {
        // SAFETY: the caller vouches for the bytes, and only those of a `str` have the tag `TEXT`.
        unsafe {
            let bytes = core::slice::from_raw_parts(start, Self::len_in(header));
            match header & 3 {
                UNSET => Self::Unset,
                TEXT => Self::Text(core::str::from_utf8_unchecked(bytes)),
                _ => Self::Bytes(bytes),
            }
        }
    }

    /// The room that a record of `len` bytes takes.
    pub(crate) const fn size(len: usize) -> usize {
        HEADER + len
    }

    pub(super) fn room(self) -> usize {
        Self::size(self.parts().1.len())
    }
}

/// Points to a record, or nowhere while the flag has its default.
pub struct RecordCell(AtomicPtr<u8>);

impl RecordCell {
    pub(super) const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline]
    pub(crate) fn load(&self) -> Option<Record<'static>> {
        let start = NonNull::new(self.0.load(acquire::LOAD))?;
        acquire::finish();
        // SAFETY: only `publish` stores a pointer here, with release order, after it has written
        // a whole record to memory that is never written or freed again.
        unsafe {
            let header = start.cast::<usize>().read_unaligned();
            Some(Record::from_header(header, start.as_ptr().add(HEADER)))
        }
    }

    /// The value on the heap that the present record stands for, if it has one.
    #[inline]
    pub(crate) fn load_kept(&self) -> Option<KeptRef<'static>> {
        let start = NonNull::new(self.0.load(acquire::LOAD)).filter(|_| KEPT_BYTES != 0)?;
        acquire::finish();
        // SAFETY: as in `load`. Only `publish_kept` writes this tag, with what must follow it.
        unsafe {
            let header = start.cast::<usize>().read_unaligned();
            let end = start.add(Record::size(Record::len_in(header)));
            (header & 3 == KEPT).then(|| end.cast::<KeptRef<'static>>().read_unaligned())
        }
    }

    /// The memory of the present record, header included.
    pub(super) fn extent(&self) -> Option<(*const u8, usize)> {
        let room = self.load()?.room() + self.load_kept().map_or(0, |_| KEPT_BYTES);
        Some((self.0.load(Ordering::Relaxed), room))
    }

    pub(super) fn clear(&self) {
        self.0.store(ptr::null_mut(), Ordering::Relaxed);
    }

    /// # Safety
    ///
    /// `start` has `record.room()` writable bytes that nothing else uses, now or ever, and that
    /// is at most [`LONGEST`].
    pub(super) unsafe fn publish(&self, start: *mut u8, record: Record<'_>) {
        let (header, bytes) = record.header_and_bytes();
        // SAFETY: the caller hands over room for the header and the bytes.
        unsafe {
            start.cast::<usize>().write_unaligned(header);
            start.add(HEADER).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        self.0.store(start, Ordering::Release);
    }

    /// # Safety
    ///
    /// As [`publish`](Self::publish) for the bytes of `kept`, with [`KEPT_BYTES`] more.
    pub(super) unsafe fn publish_kept(&self, start: *mut u8, kept: KeptRef<'static>) {
        let bytes = kept.bytes();
        // SAFETY: the caller hands over room for the header, the bytes and the pointer.
        unsafe {
            start.cast::<usize>().write_unaligned(bytes.len() << 2 | KEPT);
            start.add(HEADER).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            start.add(Record::size(bytes.len())).cast::<KeptRef<'static>>().write_unaligned(kept);
        }
        self.0.store(start, Ordering::Release);
    }
}

/// The unused end of the last page that a group was given. Its next records go there, so that a
/// group which is written again and again pays for their bytes, and not for a page each time.
///
/// Only the holder of the `Writer` uses it, and only while the group is not frozen.
pub(super) struct Tail([AtomicPtr<u8>; os::HAS_PAGES as usize]);

impl Tail {
    pub(super) const fn new() -> Self {
        Self([const { AtomicPtr::new(ptr::null_mut()) }; os::HAS_PAGES as usize])
    }

    fn start(&self) -> Option<NonNull<u8>> {
        NonNull::new(self.0.first()?.load(Ordering::Relaxed))
    }

    fn move_to(&self, start: *mut u8) {
        self.0.iter().for_each(|own| own.store(start, Ordering::Relaxed));
    }

    /// The bytes that are left, or `None` if the group has not been given a page.
    pub(super) fn room(&self) -> Option<usize> {
        let start = self.start()?.addr().get();
        Some(start.next_multiple_of(os::page_size()) - start)
    }

    /// Hands out `len` bytes, each only once.
    pub(super) fn take(&self, len: usize) -> Option<*mut u8> {
        let start = self.start().filter(|_| Some(len) <= self.room())?.as_ptr();
        self.move_to(start.wrapping_add(len));
        Some(start)
    }
}

/// Pages for the records that do not fit in their groups. They are never freed.
pub(crate) struct Overflow {
    start: NonNull<u8>,
    len: usize,
    used: usize,
    /// That of the group which last took some. It gets what is left of the last page.
    tail: Option<&'static Tail>,
}

impl Overflow {
    pub(crate) fn allocate(len: usize) -> Option<Self> {
        if len == 0 {
            return Some(Self { start: NonNull::dangling(), len, used: 0, tail: None });
        }
        let len = len.checked_next_multiple_of(os::page_size()).filter(|&len| len <= LONGEST)?;
        Some(Self { start: os::allocate(len)?, len, used: 0, tail: None })
    }

    /// Hands out `len` bytes, each only once, to the group that has `tail`.
    pub(super) fn take(&mut self, tail: &'static Tail, len: usize) -> Option<*mut u8> {
        // A page that is sealed with one group cannot be protected with another, so each group
        // gets its own. Only when memory has run out do they share, and then neither gets a tail.
        match self.tail {
            Some(last) if os::HAS_PAGES && !ptr::eq(last, tail) => {
                if let Some(rest) = Self::allocate(self.len - self.used) {
                    *self = rest;
                    self.tail = Some(tail);
                } else {
                    self.tail = None;
                }
            }
            None if self.used == 0 => self.tail = Some(tail),
            _ => {}
        }
        let start = self.start.as_ptr().wrapping_add(self.used);
        self.used = self.used.checked_add(len).filter(|&end| end <= self.len)?;
        Some(start)
    }
}

impl Drop for Overflow {
    #[inline]
    fn drop(&mut self) {
        if let Some(tail) = self.tail.filter(|_| self.used > 0) {
            tail.move_to(self.start.as_ptr().wrapping_add(self.used));
        }
    }
}
