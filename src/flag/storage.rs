//! Where a group's values live, and how much room that takes.

use super::Attributes;
use super::declaration::Declaration;
use super::group::Header;
use crate::base::{at, bitset, each};
use crate::cell::{HEADER_BYTES, Lender, PAGE_ALIGNMENT, Pages, Record, Region};
use crate::value::{Constant, Raw, Type};
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The room for text that each wide flag adds to its group, unless the group gives `text(..)`.
const TEXT_PER_FLAG: usize = 64;

/// The kinds of storage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Home {
    Word,
    Record,
    LiveWord,
    LiveText,
    /// A constant, or a flag of a per-instance group.
    Nowhere,
}

impl Home {
    pub(crate) const fn of(flag: &Declaration, header: &Header) -> Self {
        match (flag.attributes.0 & Attributes::LIVE.0 != 0, flag.class.fits_a_word) {
            _ if flag.attributes.0 & Attributes::CONSTANT.0 != 0 || !header.is_global => {
                Self::Nowhere
            }
            (false, true) => Self::Word,
            (false, false) => Self::Record,
            (true, true) => Self::LiveWord,
            (true, false) => Self::LiveText,
        }
    }
}

/// A group's statics, without their const generics.
#[doc(hidden)]
pub struct Storage {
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
        Self { region, live_words, live_texts, early_reads }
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

    /// Lends the record in one slot to `reader`, or `None` if it is at its default.
    #[inline]
    pub(crate) fn lend_record(
        &self,
        home: Home,
        slot: usize,
        reader: &mut dyn FnMut(Option<Record<'_>>),
    ) {
        match (home, self.live_texts) {
            (Home::Record, _) => reader(at(self.region.records, slot).load()),
            (Home::LiveText, Some(texts)) => texts.lend(slot, reader),
            _ => reader(None),
        }
    }
}

/// The const generics of a group's statics.
#[doc(hidden)]
pub struct Layout<const FLAGS: usize> {
    pub slots: [u16; FLAGS],
    homes: [Home; FLAGS],
    pub words: usize,
    pub records: usize,
    pub live_words: usize,
    pub live_texts: usize,
    pub set: usize,
    pub text: usize,
    pub live_text: usize,
    pub early_reads: usize,
    pub align: usize,
    pub has_storage: bool,
}

impl<const FLAGS: usize> Layout<FLAGS> {
    pub const fn new(header: &Header, flags: &[Declaration; FLAGS]) -> Self {
        let (mut slots, mut homes, mut counts) = ([0; FLAGS], [Home::Nowhere; FLAGS], [0; 5]);
        each!(index in (0, FLAGS) {
            let home = Home::of(&flags[index], header);
            homes[index] = home;
            slots[index] = counts[home as usize] as u16;
            counts[home as usize] += 1;
        });
        let [words, records, live_words, live_texts, _] = counts;
        let has_storage = header.is_global && FLAGS > 0;
        let align = match header.align {
            _ if !has_storage => align_of::<usize>(),
            Some(align) if align > PAGE_ALIGNMENT => align,
            _ => PAGE_ALIGNMENT,
        };
        let set = bitset::words_for(FLAGS);
        let fixed = HEADER_BYTES + (words + records + set) * size_of::<usize>();
        let (text, live_text) = match header.text {
            Some(text) => (text, text),
            None => (records * TEXT_PER_FLAG, TEXT_PER_FLAG),
        };
        // What alignment would leave as padding holds more text.
        let text = (fixed + text).next_multiple_of(align) - fixed;
        let early_reads = if cfg!(debug_assertions) { FLAGS } else { 0 };
        Self {
            slots,
            homes,
            words,
            records,
            live_words,
            live_texts,
            set,
            text,
            live_text,
            early_reads,
            align,
            has_storage,
        }
    }
}

/// The initial words of the flags that live in `home`.
const fn words<const COUNT: usize>(
    flags: &[Declaration],
    homes: &[Home],
    home: Home,
) -> [AtomicUsize; COUNT] {
    let (mut words, mut slot, mut index) = ([const { AtomicUsize::new(0) }; COUNT], 0, 0);
    while slot < COUNT {
        if homes[index] as u8 == home as u8 {
            match &flags[index].default {
                Constant::Bits(0) => {}
                Constant::Bits(bits) => words[slot] = AtomicUsize::new(*bits as usize),
                other => words[slot] = AtomicUsize::new(flags[index].raw(other).bits() as usize),
            }
            slot += 1;
        }
        index += 1;
    }
    words
}

impl<const FLAGS: usize> Layout<FLAGS> {
    pub const fn live_words<const COUNT: usize>(
        &self,
        flags: &[Declaration],
    ) -> [AtomicUsize; COUNT] {
        words(flags, &self.homes, Home::LiveWord)
    }

    pub const fn pages<
        Align,
        const WORDS: usize,
        const RECORDS: usize,
        const SET: usize,
        const TEXT: usize,
    >(
        &self,
        flags: &[Declaration],
    ) -> Pages<Align, WORDS, RECORDS, SET, TEXT> {
        // Live flags change after the set of changed flags is frozen, so they are always in it.
        let mut live = [0; SET];
        each!(index in (0, if self.live_words + self.live_texts > 0 { FLAGS } else { 0 }) {
            if let Home::LiveWord | Home::LiveText = self.homes[index] {
                bitset::insert(&mut live, index);
            }
        });
        let mut changed = [const { AtomicUsize::new(0) }; SET];
        each!(word in (0, SET) {
            changed[word] = AtomicUsize::new(live[word]);
        });
        Pages::new(words(flags, &self.homes, Home::Word), changed)
    }
}
