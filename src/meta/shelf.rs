//! A group's memory while values are put into it.

use super::row::{Row, Texts};
use super::storage::{Home, Storage};
use crate::base::{at, need};
use crate::cell::{Lender, Open, Overflow, Record};
use crate::value::{KeptSet, Raw, Repr, Type};
use core::sync::atomic::Ordering::Relaxed;

/// One group's memory, ready to take values. Whoever makes one has checked that they all fit.
#[doc(hidden)]
pub struct Shelf<'a> {
    pub(crate) storage: &'static Storage,
    /// The start-up memory, unless that is frozen and only live flags can change.
    pub(crate) open: Option<Open<'a>>,
    /// The bytes that the values refer to.
    pub(crate) texts: Texts<'a>,
    pub(crate) kept: KeptSet<'a>,
    pub(crate) overflow: &'a mut Overflow,
}

impl Shelf<'_> {
    /// Stores a value that fits a word.
    #[inline]
    pub(crate) fn put_word(&self, row: &Row, bits: u64) {
        let (slot, word) = (row.slot.into(), bits as usize);
        match (row.home, &self.open) {
            (Home::Word, Some(open)) => open.store_word(slot, word),
            (Home::LiveWord, _) if need::STATE.arises() => {
                at(self.storage.live_words, slot).store(word, Relaxed)
            }
            _ => {}
        }
    }

    /// Stores a wider value. Start-up memory is never reused, so neither a default nor a value that
    /// is there already is written to it.
    #[inline(never)]
    pub(crate) fn put_record(&mut self, row: &Row, bits: u64) {
        let (slot, value) = (row.slot.into(), Wide::new(row, bits, &self.texts));
        match (row.home, &self.open, self.storage.published_texts()) {
            _ if self.storage.holds(row, &value) => {}
            (Home::LiveText, _, Some(texts)) => texts.replace(slot, value.bytes()),
            (Home::Record, Some(open), _) if value.is_default => open.clear_record(slot),
            (Home::Record, Some(open), _) => {
                open.store_record(slot, Record::new(value.bytes()), self.overflow)
            }
            _ => {}
        }
    }

    /// Stores a value of a `kind` that has objects.
    #[inline(never)]
    pub(crate) fn put_object(&mut self, row: &Row, bits: u64, kind: &Type) {
        let (slot, value) = (row.slot.into(), Wide::new(row, bits, &self.texts));
        let kept = value.text.and_then(|text| kind.find(self.kept, text).kept());
        match (kept, row.home, &self.open, self.storage.live_texts) {
            _ if self.storage.holds(row, &value) => {}
            #[cfg(feature = "std")]
            (Some(kept), Home::LiveText, _, Some(texts)) => {
                texts.replace_with_object(slot, kept.bytes(), kept.share());
            }
            (Some(kept), Home::Record, Some(open), _) if !value.is_default => {
                open.store_kept(slot, kept, self.overflow);
            }
            _ => self.put_record(row, bits),
        }
    }
}

/// A value that is wider than a word, as storage keeps it.
pub(crate) struct Wide<'a> {
    /// The bytes of a scalar, which is wide only on a small target.
    scalar: Option<[u8; 8]>,
    text: Option<&'a [u8]>,
    pub(crate) is_default: bool,
}

impl<'a> Wide<'a> {
    pub(crate) fn new(row: &Row, bits: u64, texts: &Texts<'a>) -> Self {
        if need::WIDE_NUMBERS.arises() && row.repr != Repr::Span {
            return Self {
                scalar: Some(bits.to_le_bytes()),
                text: None,
                is_default: bits == row.default,
            };
        }
        let text = texts.bytes(bits);
        Self { scalar: None, text, is_default: text == texts.bytes(row.default) }
    }

    /// Its bytes, or `None` if it is unset.
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        match &self.scalar {
            Some(scalar) if need::WIDE_NUMBERS.arises() => Some(scalar),
            _ => self.text,
        }
    }
}

impl Storage {
    /// Its live texts, for code that publishes.
    #[inline(always)]
    pub(crate) fn published_texts(&self) -> Option<&'static dyn Lender> {
        self.live_texts.filter(|_| need::STATE.arises())
    }

    /// Whether a flag has `value` already. Without a record, it has its default.
    pub(crate) fn holds(&self, row: &Row, value: &Wide<'_>) -> bool {
        let mut is_there = value.is_default;
        let mut compare = |record: Option<Record<'_>>| {
            if let Some(record) = record {
                is_there = Raw::from(record).bytes() == value.bytes();
            }
        };
        match (row.home, self.published_texts()) {
            (Home::Record, _) => compare(at(self.region.records, row.slot.into()).load()),
            (Home::LiveText, Some(texts)) => texts.lend(row.slot.into(), &mut compare),
            _ => {}
        }
        is_there
    }
}
