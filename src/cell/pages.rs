//! A group's start-up values, in memory that holds nothing else and can be made read-only.

use super::kept::KeptRef;
use super::record::{KEPT_BYTES, LONGEST, Tail};
use super::{Overflow, Record, RecordCell, Writer, acquire, os};
use crate::base::{at, bitset};
use core::cell::UnsafeCell;
use core::fmt;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{Relaxed, Release};
use static_assertions::const_assert_eq;

/// How well frozen values are defended against a stray or hostile write.
///
/// ```
/// use flagstone::Protection;
/// assert!(Protection::Sealed > Protection::Protected);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protection {
    /// The library refuses changes, but the memory is writable.
    Logical,
    /// The memory is read-only: a write faults.
    Protected,
    /// The memory is read-only, and `mprotect` and `mmap` can no longer change that.
    Sealed,
}

impl Protection {
    /// What a freeze reaches in this build unless asked for more.
    pub const NORMAL: Self = if os::HAS_PAGES { Self::Protected } else { Self::Logical };
}

impl fmt::Display for Protection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Logical => "logical",
            Self::Protected => "protected",
            Self::Sealed => "sealed",
        })
    }
}

/// Makes a range read-only by the host's own means, and says whether it did.
pub(crate) type Hook = fn(start: *const u8, len: usize) -> bool;

// A region's states. One that is frozen stays so.
const INSTALLED: usize = 1;
const FROZEN: usize = 2;
const READ_ONLY: usize = 3;

struct PagesHeader {
    state: AtomicUsize,
    text_used: AtomicUsize,
    /// Takes the place of the region's own text once a record has not fitted there.
    tail: Tail,
}

pub(crate) const HEADER_BYTES: usize = size_of::<PagesHeader>();

/// One byte of write-once memory.
#[repr(transparent)]
struct Byte(UnsafeCell<u8>);

// SAFETY: a byte is written at most once, by the holder of the `Writer`, before a release store
// publishes its address.
unsafe impl Sync for Byte {}

/// The static that a group declares. Its size is a multiple of the alignment of `Align`.
#[repr(C)]
#[doc(hidden)]
pub struct Pages<
    Align,
    const WORDS: usize,
    const RECORDS: usize,
    const SET: usize,
    const TEXT: usize,
> {
    align: [Align; 0],
    header: PagesHeader,
    words: [AtomicUsize; WORDS],
    records: [RecordCell; RECORDS],
    changed: [AtomicUsize; SET],
    text: [Byte; TEXT],
}

// Groups size their text by this sum, so there must be no padding between the fields.
const_assert_eq!(size_of::<Pages<usize, 3, 2, 1, 0>>(), HEADER_BYTES + 6 * size_of::<usize>());

impl<Align, const WORDS: usize, const RECORDS: usize, const SET: usize, const TEXT: usize>
    Pages<Align, WORDS, RECORDS, SET, TEXT>
{
    pub(crate) const fn new(words: [AtomicUsize; WORDS], changed: [AtomicUsize; SET]) -> Self {
        assert!(TEXT <= LONGEST, "a group's `text` is too large for this target");
        Self {
            align: [],
            header: PagesHeader {
                state: AtomicUsize::new(0),
                text_used: AtomicUsize::new(0),
                tail: Tail::new(),
            },
            words,
            records: [const { RecordCell::new() }; RECORDS],
            changed,
            text: [const { Byte(UnsafeCell::new(0)) }; TEXT],
        }
    }

    /// The same memory without the const generics.
    pub const fn region(&'static self) -> Region {
        let Self { header, words, records, changed, text, .. } = self;
        Region { header, words, records, changed, text, len: size_of::<Self>() }
    }
}

/// A view of one [`Pages`]. The header is its first field, so its address is the start.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Region {
    header: &'static PagesHeader,
    pub(crate) words: &'static [AtomicUsize],
    pub(crate) records: &'static [RecordCell],
    changed: &'static [AtomicUsize],
    text: &'static [Byte],
    len: usize,
}

/// Shows that a region was frozen, and that its last writes are visible.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrozenProof(());

impl FrozenProof {
    /// The proof for all of `regions`, if each is frozen.
    pub(crate) fn of<'a>(mut regions: impl Iterator<Item = &'a Region>) -> Option<Self> {
        let frozen = regions.all(Region::is_frozen);
        acquire::finish();
        frozen.then_some(Self(()))
    }
}

/// A plain load, which the compiler may hoist and merge. `word` is in a region of the proof.
#[inline(always)]
pub(crate) fn load_frozen(word: &AtomicUsize, _: FrozenProof) -> usize {
    // SAFETY: words are written only through `Open`, which a frozen region never gives out, and
    // the proof orders this load after the last write. `Frozen`, the one caller, checks that the
    // word's storage is one of those whose regions gave the proof.
    unsafe { word.as_ptr().read() }
}

impl Region {
    fn start(&self) -> *const u8 {
        core::ptr::from_ref(self.header).cast()
    }

    fn state(&self) -> usize {
        self.header.state.load(acquire::LOAD)
    }

    pub(crate) fn is_installed(&self) -> bool {
        self.state() >= INSTALLED
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.state() >= FROZEN
    }

    /// What its freeze has reached, short of a seal.
    pub(crate) fn protection(&self) -> Protection {
        if self.state() == READ_ONLY { Protection::Protected } else { Protection::Logical }
    }

    /// Which of the group's `flags` may differ from their defaults.
    pub(crate) fn changed(&self, flags: usize) -> impl Iterator<Item = usize> {
        bitset::members_by(|word| self.changed_word(word), 0..flags)
    }

    /// One word of the set that [`changed`](Self::changed) lists.
    #[inline]
    fn changed_word(&self, word: usize) -> usize {
        at(self.changed, word).load(Relaxed)
    }

    pub(crate) fn text_room(&self) -> usize {
        let own = || self.text.len().saturating_sub(self.header.text_used.load(Relaxed));
        self.header.tail.room().unwrap_or_else(own)
    }

    /// Whether the system's own page protection fits this region exactly.
    #[inline(never)]
    pub(crate) fn is_whole_pages(&self) -> bool {
        os::whole_pages(self.start(), self.len)
    }

    /// Write access, unless the region is frozen.
    pub(crate) fn open<'a>(&'a self, _: &'a Writer) -> Option<Open<'a>> {
        if self.is_frozen() {
            return None;
        }
        self.header.state.store(INSTALLED, Relaxed);
        Some(Open(self))
    }

    /// Ends all writing, protects up to `wanted`, and returns the level that was reached.
    pub(crate) fn freeze(
        &self,
        _: &mut Writer,
        wanted: Protection,
        hook: Option<Hook>,
    ) -> Protection {
        if self.state() < READ_ONLY {
            let writable = StillWritable(self.header);
            if wanted == Protection::Logical {
                return Protection::Logical;
            }
            // The state is inside the memory, so it is written first and taken back on failure.
            self.header.state.store(READ_ONLY, Release);
            if !self.protect(hook) {
                return Protection::Logical;
            }
            core::mem::forget(writable);
        }
        let sealed = wanted == Protection::Sealed
            && self.is_whole_pages()
            && self.all_overflow(os::seal)
            && os::seal(self.start(), self.len);
        if sealed { Protection::Sealed } else { Protection::Protected }
    }

    fn protect(&self, hook: Option<Hook>) -> bool {
        // SAFETY: these pages hold only records, and their tail is this region's, which is frozen.
        let overflow = self.all_overflow(|start, len| unsafe { os::protect(start, len) });
        overflow
            && match hook {
                Some(hook) => hook(self.start(), self.len),
                // SAFETY: the pages hold this region alone. It is frozen, so `open` refuses, and
                // the exclusive `Writer` shows that no `Open` is left.
                None => self.is_whole_pages() && unsafe { os::protect(self.start(), self.len) },
            }
    }

    /// Whether `apply` succeeds for the pages of each record that lies outside the region.
    #[cfg_attr(feature = "std", inline(never))]
    fn all_overflow(&self, apply: fn(*const u8, usize) -> bool) -> bool {
        let own = self.start().addr()..self.start().addr() + self.len;
        let records = if os::CAN_ALLOCATE { self.records } else { &[] };
        let extents = records.iter().filter_map(RecordCell::extent);
        extents.filter(|(start, _)| !own.contains(&start.addr())).all(|(start, len)| {
            let page = os::page_size();
            let before = start.addr() % page;
            apply(start.wrapping_sub(before), (before + len).next_multiple_of(page))
        })
    }
}

/// Marks a region as only logically frozen when it is dropped, as it is if a hook panics.
struct StillWritable(&'static PagesHeader);

impl Drop for StillWritable {
    fn drop(&mut self) {
        self.0.state.store(FROZEN, Release);
    }
}

/// A region that is not frozen, while the [`Writer`] is held.
pub(crate) struct Open<'a>(&'a Region);

impl Open<'_> {
    /// Adds to the flags that may differ from their defaults, a word at a time.
    pub(crate) fn mark_changed(&self, word_at: impl Fn(usize) -> usize) {
        for (index, word) in self.0.changed.iter().enumerate() {
            word.store(word.load(Relaxed) | word_at(index), Relaxed);
        }
    }

    #[inline]
    pub(crate) fn store_word(&self, slot: usize, value: usize) {
        at(self.0.words, slot).store(value, Relaxed);
    }

    pub(crate) fn clear_record(&self, slot: usize) {
        at(self.0.records, slot).clear();
    }

    /// Publishes `record` from the region's [`text_room`](Region::text_room), or else from
    /// `overflow`. The caller has made sure that one of them has room.
    pub(crate) fn store_record(&self, slot: usize, record: Record<'_>, overflow: &mut Overflow) {
        let Some(start) = self.take(record.room(), overflow) else { return };
        // SAFETY: `take` gives the room that `publish` asks for.
        unsafe { at(self.0.records, slot).publish(start, record) };
    }

    /// As [`store_record`](Self::store_record), for text with an object. That is never freed.
    pub(crate) fn store_kept(&self, slot: usize, kept: KeptRef<'_>, overflow: &mut Overflow) {
        let len = Record::size(kept.bytes().len() + KEPT_BYTES);
        let Some(start) = self.take(len, overflow) else { return };
        // SAFETY: `take` gives the room that `publish_kept` asks for.
        unsafe { at(self.0.records, slot).publish_kept(start, kept.leak()) };
    }

    /// Gives `len` writable bytes for good. Each source hands each byte out once, under the
    /// `Writer`, and none is ever freed or longer than `LONGEST`. The region's are in `UnsafeCell`s.
    #[inline]
    fn take(&self, len: usize, overflow: &mut Overflow) -> Option<*mut u8> {
        let PagesHeader { text_used, tail, .. } = self.0.header;
        let used = text_used.load(Relaxed);
        match self.0.text.get(used..used + len) {
            Some(room) if tail.room().is_none() => {
                text_used.store(used + len, Relaxed);
                Some(room.as_ptr().cast_mut().cast())
            }
            _ if os::CAN_ALLOCATE => tail.take(len).or_else(|| overflow.take(tail, len)),
            _ => None,
        }
    }
}
