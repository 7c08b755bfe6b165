//! A group's memory while values are put into it.

use super::row::Row;
use super::storage::{Home, Storage};
use crate::base::at;
use crate::cell::{Open, Overflow, Record};
use crate::value::Raw;
use core::sync::atomic::Ordering::Relaxed;

/// One group's memory, ready to take values. Whoever makes one has checked that they all fit.
#[doc(hidden)]
pub struct Shelf<'a> {
    pub(crate) storage: &'static Storage,
    /// The start-up memory, unless that is frozen and only live flags can change.
    pub(crate) open: Option<Open<'a>>,
    pub(crate) overflow: &'a mut Overflow,
}

impl Shelf<'_> {
    /// Stores a value that fits a word.
    #[inline]
    pub(crate) fn put_word(&self, row: &Row, word: usize) {
        match (row.home, &self.open) {
            (Home::Word, Some(open)) => open.store_word(row.slot.into(), word),
            (Home::LiveWord, _) => {
                at(self.storage.live_words, row.slot.into()).store(word, Relaxed)
            }
            _ => {}
        }
    }

    /// Stores a wider value, which is `None` if it is unset. Start-up memory is never reused, so
    /// neither a default nor a value that is there already is written to it.
    pub(crate) fn put_record(&mut self, row: &Row, bytes: Option<&[u8]>, is_default: bool) {
        let slot = usize::from(row.slot);
        if self.storage.holds(row, bytes, is_default) {
            return;
        }
        match (row.home, &self.open, self.storage.live_texts) {
            (Home::LiveText, _, Some(texts)) => texts.replace(slot, bytes),
            (Home::Record, Some(open), _) if is_default => open.clear_record(slot),
            (Home::Record, Some(open), _) => {
                open.store_record(slot, Record::new(bytes), self.overflow)
            }
            _ => {}
        }
    }
}

impl Storage {
    /// Whether the record of a flag has these bytes. Without a record, a flag has its default.
    pub(crate) fn holds(&self, row: &Row, bytes: Option<&[u8]>, is_default: bool) -> bool {
        let mut is_there = is_default;
        self.lend_record(row.home, row.slot.into(), &mut |record| {
            if let Some(record) = record {
                is_there = Raw::from(record).bytes() == bytes;
            }
        });
        is_there
    }
}
