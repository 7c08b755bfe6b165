//! Where the values of a group live, and how they are read by index.

use crate::base::at;
use crate::cell::{Lender, Opaque, Record, Region};
use crate::value::{Raw, Type};
use core::ops::Deref;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The kinds of storage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Word,
    Record,
    LiveWord,
    LiveText,
    /// A constant, or a flag of a per-instance group.
    Nowhere,
}

/// A group's statics, without their const generics.
///
/// Rust 1.88 lets no constant lead to memory that can change, so the compiler must not look inside.
#[doc(hidden)]
pub struct Storage(pub(crate) Opaque<Statics>);

impl Deref for Storage {
    type Target = Statics;

    #[inline(always)]
    fn deref(&self) -> &Statics {
        self.0.get()
    }
}

#[derive(Clone, Copy)]
pub struct Statics {
    pub(crate) region: Region,
    pub(crate) live_words: &'static [AtomicUsize],
    pub(crate) live_texts: Option<&'static dyn Lender>,
    /// In a debug build, which flags were read before the group was installed.
    pub(crate) early_reads: &'static [AtomicBool],
}

impl Storage {
    pub const fn new(
        region: Region,
        live_words: &'static [AtomicUsize],
        live_texts: Option<&'static dyn Lender>,
        early_reads: &'static [AtomicBool],
    ) -> Self {
        Self(Opaque::new(Statics { region, live_words, live_texts, early_reads }))
    }

    /// The word of one slot, if it has one.
    #[inline(always)]
    pub(crate) fn word(&self, home: Home, slot: usize) -> Option<&'static AtomicUsize> {
        match home {
            Home::Word => Some(at(self.region.words, slot)),
            Home::LiveWord => Some(at(self.live_words, slot)),
            _ => None,
        }
    }

    /// The value in one slot, if that is a word.
    #[inline(always)]
    pub(crate) fn bits(
        &self,
        home: Home,
        slot: usize,
        kind: impl Fn() -> &'static Type,
    ) -> Option<u64> {
        let word = self.word(home, slot)?.load(Relaxed);
        Some(if usize::BITS >= 64 { word as u64 } else { kind().widen(word) })
    }

    /// Lends the value in one slot to `reader`, or `None` if it is a wide value at its default.
    #[inline]
    pub(crate) fn lend(
        &self,
        home: Home,
        slot: usize,
        kind: impl Fn() -> &'static Type,
        mut reader: impl FnMut(Option<Raw<'_>>),
    ) {
        if let Some(bits) = self.bits(home, slot, &kind) {
            return reader(Some(Raw::Bits(bits)));
        }
        self.lend_record(home, slot, &mut |record| reader(record.map(|it| kind().unpack(it))));
    }

    /// Lends a live value of a type that has objects, or `None` if it is at its default.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn lend_object(&self, slot: usize, mut reader: impl FnMut(Option<Raw<'_>>)) {
        let Some(texts) = self.live_texts else { return reader(None) };
        texts.lend_with_object(slot, &mut |record, object| {
            let kept = object.and_then(|object| object.downcast_ref::<crate::cell::kept::Kept>());
            // Text is left without an object only where it stands for a default that is a value.
            let unset = record.filter(|record| matches!(record, Record::Unset));
            reader(kept.map(|kept| Raw::Kept(kept.lend())).or(unset.map(Raw::from)));
        });
    }

    /// Lends the record in one slot to `reader`, or `None` if it is at its default.
    #[inline]
    fn lend_record(&self, home: Home, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>)) {
        match (home, self.live_texts) {
            (Home::Record, _) => reader(at(self.region.records, slot).load()),
            (Home::LiveText, Some(texts)) => texts.lend(slot, reader),
            _ => reader(None),
        }
    }
}
