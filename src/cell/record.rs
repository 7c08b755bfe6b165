//! Values wider than a word: written once, published by one pointer, and never reused.
//!
//! A record is a header word, `length << 2 | tag`, and then its bytes.

use super::{acquire, os};
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, Ordering};

const HEADER: usize = size_of::<usize>();
/// The most bytes that a header can count.
pub(super) const LONGEST: usize = usize::MAX >> 2;
const UNSET: usize = 0;
const BYTES: usize = 1;
const TEXT: usize = 2;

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
            Some(bytes) => core::str::from_utf8(bytes).map_or(Self::Bytes(bytes), Self::Text),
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
        let (tag, bytes) = self.contents()?;
        Some(match tag {
            UNSET => Record::Unset,
            BYTES => Record::Bytes(bytes),
            // SAFETY: `publish` writes this tag only with the bytes of a `str`.
            _ => Record::Text(unsafe { core::str::from_utf8_unchecked(bytes) }),
        })
    }

    #[inline]
    fn contents(&self) -> Option<(usize, &'static [u8])> {
        let start = NonNull::new(self.0.load(acquire::LOAD))?;
        acquire::finish();
        // SAFETY: only `publish` stores a pointer here, with release order, after it has written
        // a whole record to memory that is never written or freed again.
        unsafe {
            let header = start.cast::<usize>().read_unaligned();
            Some((header & 3, core::slice::from_raw_parts(start.as_ptr().add(HEADER), header >> 2)))
        }
    }

    /// The memory of the present record, header included.
    pub(super) fn extent(&self) -> Option<(*const u8, usize)> {
        let (_, bytes) = self.contents()?;
        Some((bytes.as_ptr().wrapping_sub(HEADER), Record::size(bytes.len())))
    }

    pub(super) fn clear(&self) {
        self.0.store(ptr::null_mut(), Ordering::Relaxed);
    }

    /// # Safety
    ///
    /// `start` has `record.room()` writable bytes that nothing else uses, now or ever, and that
    /// is at most [`LONGEST`].
    pub(super) unsafe fn publish(&self, start: *mut u8, record: Record<'_>) {
        let (tag, bytes) = record.parts();
        // SAFETY: the caller hands over room for the header and the bytes.
        unsafe {
            start.cast::<usize>().write_unaligned(bytes.len() << 2 | tag);
            start.add(HEADER).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        self.0.store(start, Ordering::Release);
    }
}

/// Pages for the records that do not fit in their groups.
pub(crate) struct Overflow {
    start: NonNull<u8>,
    len: usize,
    used: usize,
    /// The address of the group that last took some.
    group: Option<usize>,
}

impl Overflow {
    pub(crate) fn allocate(len: usize) -> Option<Self> {
        if len == 0 {
            return Some(Self { start: NonNull::dangling(), len, used: 0, group: None });
        }
        let len = len.checked_next_multiple_of(os::page_size()).filter(|&len| len <= LONGEST)?;
        Some(Self { start: os::allocate(len)?, len, used: 0, group: None })
    }

    /// Hands out `len` bytes, each only once, to the group at that address.
    pub(super) fn take(&mut self, group: usize, len: usize) -> Option<*mut u8> {
        // A page that is sealed with one group cannot be protected with another, so each group
        // gets its own. Only when memory has run out do they share.
        if os::HAS_PAGES
            && self.group.is_some_and(|last| last != group)
            && let Some(rest) = Self::allocate(self.len - self.used)
        {
            *self = rest;
        }
        self.group = Some(group);
        let start = self.start.as_ptr().wrapping_add(self.used);
        self.used = self.used.checked_add(len).filter(|&end| end <= self.len)?;
        Some(start)
    }
}
