//! How much room a group's values take, and the statics that start out with their defaults.

use super::declaration::Declaration;
use super::group::Header;
use crate::base::{bitset, bytes, each};
use crate::cell::{HEADER_BYTES, PAGE_ALIGNMENT, Pages};
use crate::meta::Attributes;
use crate::meta::storage::Home;
use crate::value::Constant;
use core::sync::atomic::AtomicUsize;

/// The room for text that each wide flag adds to its group, unless the group gives `text(..)`.
const TEXT_PER_FLAG: usize = 64;

/// The room that some groups take in a [`Values`](crate::Values).
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Footprint {
    pub flags: usize,
    pub bytes: usize,
    /// Those of the bytes that hold no switches.
    pub(crate) wide_bytes: usize,
    pub slots: usize,
}

impl Footprint {
    pub(crate) const ZERO: Self = Self { flags: 0, bytes: 0, wide_bytes: 0, slots: 0 };

    pub(crate) const fn plus(self, other: Self) -> Self {
        Self {
            flags: self.flags + other.flags,
            bytes: self.bytes + other.bytes,
            wide_bytes: self.wide_bytes + other.wide_bytes,
            slots: self.slots + other.slots,
        }
    }
}

/// The const generics of a group's statics.
#[doc(hidden)]
pub struct Layout<const FLAGS: usize> {
    pub slots: [u16; FLAGS],
    pub homes: [Home; FLAGS],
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
    pub footprint: Footprint,
}

impl<const FLAGS: usize> Layout<FLAGS> {
    pub const fn new(header: &Header, flags: &[Declaration; FLAGS]) -> Self {
        let (mut slots, mut homes, mut counts) = ([0; FLAGS], [Home::Nowhere; FLAGS], [0; 5]);
        let mut areas = [0_usize; 3];
        each!(index in (0, FLAGS) {
            let Declaration { class, attributes, .. } = flags[index];
            let mut home = Home::Nowhere;
            if attributes.0 & Attributes::CONSTANT.0 == 0 {
                areas[class.packing.area as usize] += class.packing.len as usize;
                if header.is_global {
                    home = match attributes.0 & Attributes::LIVE.0 {
                        0 if class.fits_a_word => Home::Word,
                        0 => Home::Record,
                        _ if class.fits_a_word => Home::LiveWord,
                        _ => Home::LiveText,
                    };
                }
            }
            homes[index] = home;
            let count = &mut counts[home as usize];
            slots[index] = *count as u16;
            *count += 1;
        });
        let [words, records, live_words, live_texts, _] = counts;
        let [bits, wide_bytes, shared] = areas;
        let bytes = wide_bytes + bits.div_ceil(8);
        let footprint = Footprint { flags: FLAGS, bytes, wide_bytes, slots: shared };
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
            footprint,
        }
    }
}

/// Stands for all that a header for C relies on: the flags, their types and places, and the constants.
#[doc(hidden)]
pub const fn layout_digest(flags: &[Declaration]) -> u64 {
    const PLACING: u32 = Attributes::LIVE.0 | Attributes::CONSTANT.0;
    let mut digest = HEADER_BYTES as u64;
    each!(flag in flags => {
        digest = bytes::mix_bytes(digest ^ flag.class.digest, flag.ident.as_bytes());
        digest = bytes::mix(digest, (flag.attributes.0 & PLACING) as u64);
        if flag.has(Attributes::CONSTANT) && !flag.has(Attributes::SECRET) {
            digest = bytes::mix(digest, flag.raw(flag.initial()).bits());
        }
    });
    digest
}

impl<const FLAGS: usize> Layout<FLAGS> {
    pub const fn live_words<const COUNT: usize>(
        &self,
        flags: &[Declaration],
    ) -> [AtomicUsize; COUNT] {
        self.words(flags, Home::LiveWord)
    }

    /// The initial words of the flags that live in `home`.
    const fn words<const COUNT: usize>(
        &self,
        flags: &[Declaration],
        home: Home,
    ) -> [AtomicUsize; COUNT] {
        let mut words = [const { AtomicUsize::new(0) }; COUNT];
        each!(index in (0, if COUNT == 0 { 0 } else { FLAGS }) {
            let bits = match &flags[index].default {
                Constant::Bits(0) => continue,
                _ if self.homes[index] as u8 != home as u8 => continue,
                Constant::Bits(bits) => *bits,
                other => flags[index].raw(other).bits(),
            };
            words[self.slots[index] as usize] = AtomicUsize::new(bits as usize);
        });
        words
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
        Pages::new(self.words(flags, Home::Word), changed)
    }
}
