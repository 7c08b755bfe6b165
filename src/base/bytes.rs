//! Byte strings in const code: comparing, searching, and hashing names a word at a time.
//!
//! The compiler runs these functions to fill the index of names, and a program runs the same ones to
//! look in it. The compiler interprets every step and is slowest at calls, so they work on eight
//! bytes at once and do by hand what a library function would do.

use super::slices::word_at;
use super::{BRISK, each};
use core::cmp::Ordering;

pub(crate) use super::slices::{copy, part};

/// A word whose every byte is 1. Multiplying by it repeats a byte eight times.
pub(super) const ONES: u64 = u64::MAX / 0xff;
/// The bits in which `_` and `-` differ.
const FLIP: u64 = (b'_' ^ b'-') as u64;

/// `Ord::cmp`, which const code cannot call.
pub(crate) const fn compare(mut left: &[u8], mut right: &[u8]) -> Ordering {
    loop {
        match (left, right) {
            ([a, more_left @ ..], [b, more_right @ ..]) if *a == *b => {
                (left, right) = (more_left, more_right);
            }
            ([a, ..], [b, ..]) if *a < *b => return Ordering::Less,
            ([], [_, ..]) => return Ordering::Less,
            ([], []) => return Ordering::Equal,
            _ => return Ordering::Greater,
        }
    }
}

pub(crate) const fn equal(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len() && compare(left, right).is_eq()
}

/// The last eight bytes of `bytes[start..end]`, or all of them if there are fewer.
#[inline(always)]
const fn last_word(bytes: &[u8], start: usize, mut end: usize) -> u64 {
    if end - start >= 8 {
        return word_at(bytes, end - 8);
    }
    let mut word = 0;
    while end > start {
        end -= 1;
        word = word << 8 | bytes[end] as u64;
    }
    word
}

/// Whether there are at least eight bytes, and all are small letters, digits or `-`.
///
/// The compiler interprets this loop over words in a third of the time of one over bytes.
pub(crate) const fn is_plain(bytes: &[u8]) -> bool {
    let (len, mut at) = (bytes.len(), 0);
    while 8 <= len && at < len {
        let word = word_at(bytes, if at + 8 <= len { at } else { len - 8 });
        // Adding `0x80 - x` to a seven-bit byte sets its high bit if the byte is at least `x`. Two
        // such sums differ in that bit exactly for the bytes that lie between their two `x`.
        let low = word & 0x7f7f_7f7f_7f7f_7f7f;
        let letters = (low + 0x1f1f_1f1f_1f1f_1f1f) ^ (low + 0x0505_0505_0505_0505);
        let digits = (low + 0x5050_5050_5050_5050) ^ (low + 0x4646_4646_4646_4646);
        let dashes = (low + 0x5353_5353_5353_5353) ^ (low + 0x5252_5252_5252_5252);
        if (word | !(letters | digits | dashes)) & 0x8080_8080_8080_8080 != 0 {
            return false;
        }
        at += 8;
    }
    8 <= len
}

/// Whether there are at least eight bytes, and one of the last eight is `byte`.
#[inline(always)]
pub(crate) fn ends_near(bytes: &[u8], byte: u8) -> bool {
    bytes.last_chunk().is_some_and(|last| {
        // The matching bytes become zero, and only a zero byte gains its high bit on losing one.
        let zeroed = u64::from_le_bytes(*last) ^ (ONES * u64::from(byte));
        zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7) != 0
    })
}

/// Splits at the first `separator`.
pub(crate) const fn split_once(bytes: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        if *byte == separator {
            return (part(bytes, 0, bytes.len() - rest.len()), Some(after));
        }
        rest = after;
    }
    (bytes, None)
}

/// Stirs `word` into `state`. The result is part of the fingerprint's format.
#[inline(always)]
pub(crate) const fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Stirs in eight bytes of a name, so that `_` and `-` give the same result.
///
/// Of the two, only `_` has bit 6. Applying [`FLIP`] to every byte with that bit is cheaper than
/// finding each `_`. It changes letters too, which in a hash costs at most a collision.
#[cfg_attr(feature = "fast", inline(always))]
const fn mix_name(state: u64, word: u64) -> u64 {
    mix(state, word ^ ((word >> 6 & ONES) * FLIP))
}

/// Hashes the name of `len` bytes at `start` in `text`; `-` and `_` count as the same.
#[inline(always)]
pub(crate) const fn hash_name(text: &[u8], start: usize, len: usize) -> u64 {
    let (mut state, mut at, end) = (len as u64, start, start + len);
    while at + 8 < end {
        state = mix_name(state, word_at(text, at));
        at += 8;
    }
    mix_name(state, last_word(text, start, end))
}

/// A cheaper hash than [`hash_name`], of only the first, second and last words of a name.
#[inline(always)]
#[expect(clippy::manual_rotate, reason = "the compiler interprets a call slowly")]
pub(crate) const fn sample_name(text: &[u8], start: usize, len: usize) -> usize {
    let word = if len < 8 {
        last_word(text, start, start + len)
    } else {
        let (first, last) = (word_at(text, start), word_at(text, start + len - 8));
        let second = if len >= 16 { word_at(text, start + 8) } else { 0 };
        // The words are merged before `mix_name` sees them. `_` and `-` still hash alike, because
        // its flip commutes with exclusive or and with rotating by whole bytes.
        first ^ (second << 24 | second >> 40) ^ (last << 48 | last >> 16)
    };
    mix_name(len as u64, word) as u32 as usize >> 1
}

/// Stirs in a length and then every byte. The result is part of the fingerprint's format.
pub(crate) const fn mix_bytes(state: u64, bytes: &[u8]) -> u64 {
    let (len, mut at) = (bytes.len(), 0);
    let mut state = mix(state, len as u64);
    while at + 8 <= len {
        state = mix(state, word_at(bytes, at));
        at += 8;
    }
    mix(state, last_word(bytes, at, len))
}

/// Whether two names of one length are seen at a glance to have the same bytes. The parts that are
/// compared overlap, and so cover the whole.
#[inline(always)]
pub(crate) fn look_alike(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn have_same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk()
            && left.last_chunk::<N>() == right.last_chunk()
    }
    match right.len() {
        4..8 => have_same_ends::<4>(left, right),
        8..16 => have_same_ends::<8>(left, right),
        16..32 => have_same_ends::<16>(left, right),
        32..=64 => have_same_ends::<32>(left, right),
        _ => false,
    }
}

/// Whether two names are the same once `_` is read as `-`.
#[inline(never)]
pub(crate) const fn same_name(left: &[u8], right: &[u8]) -> bool {
    let len = left.len();
    if right.len() != len {
        return false;
    }
    if !BRISK || len < 8 {
        each!(at in (0, len) {
            if dashed(left[at]) != dashed(right[at]) {
                return false;
            }
        });
        return true;
    }
    let (lefts, rights) = (left.as_chunks().0, right.as_chunks().0);
    each!(word in (0, lefts.len()) {
        if !same_word(u64::from_le_bytes(lefts[word]), u64::from_le_bytes(rights[word])) {
            return false;
        }
    });
    // The last word overlaps the one before it, and so covers the bytes that are left over.
    same_word(word_at(left, len - 8), word_at(right, len - 8))
}

#[inline(always)]
const fn same_word(left: u64, right: u64) -> bool {
    /// [`dashed`] for eight bytes at once.
    #[inline(always)]
    const fn all_dashed(word: u64) -> u64 {
        const LOW_BITS: u64 = ONES * 0x7f;
        // Each `_` becomes a zero byte, and then each zero byte becomes 1 and every other 0.
        let zeroed = word ^ (ONES * b'_' as u64);
        let underscores = !(((zeroed & LOW_BITS) + LOW_BITS) | zeroed | LOW_BITS) >> 7;
        word ^ (underscores * FLIP)
    }
    // Callers put the declared name on the left. It seldom has a `_`, so it is converted last.
    left == right || left == all_dashed(right) || all_dashed(left) == all_dashed(right)
}

const fn dashed(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte }
}

/// Lower case, with `_` as `-`.
pub(crate) const fn fold(byte: u8) -> u8 {
    dashed(byte).to_ascii_lowercase()
}

/// The `str` that `bytes` were copied from. Any other bytes give a replacement character.
pub(crate) const fn text(bytes: &[u8]) -> &str {
    match core::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => "\u{fffd}",
    }
}
