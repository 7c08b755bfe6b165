//! Byte strings in const code: comparing, searching, and hashing names a word at a time.
//!
//! The compiler runs these functions to fill the index of names, and a program runs the same ones to
//! look in it. The compiler interprets every step and is slowest at calls, so they work on eight
//! bytes at once and do by hand what a library function would do.

use super::slices::word_at;
use super::{BRISK, each};
use core::cmp::Ordering;

pub(crate) use super::slices::{copy, copy_to, part, utf8};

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

/// The fewer than eight bytes in `bytes[start..end]`, as a word.
#[inline(always)]
const fn short_word(bytes: &[u8], start: usize, mut end: usize) -> u64 {
    let mut word = 0;
    while end > start {
        end -= 1;
        word = word << 8 | bytes[end] as u64;
    }
    word
}

/// A word in which the high bit of each byte says whether that byte of `$low` is in a range. No
/// byte of `$low` may have its own high bit.
///
/// Adding `0x80 - x` to such a byte sets its high bit if the byte is at least `x`. Two such sums
/// differ in that bit exactly for the bytes that lie between their two `x`.
macro_rules! between {
    ($word:ty, $low:ident, $first:literal, $last:literal) => {
        (($low + const { <$word>::MAX / 0xff * (0x80 - $first) as $word })
            ^ ($low + const { <$word>::MAX / 0xff * (0x7f - $last) as $word }))
    };
}
pub(super) use between;

/// Whether there are at least eight bytes, and all are small letters, digits or `-`.
///
/// The compiler interprets this loop over words in a third of the time of one over bytes.
pub(crate) const fn is_plain_name(bytes: &[u8]) -> bool {
    let (len, mut at) = (bytes.len(), 0);
    while 8 <= len && at < len {
        let word = word_at!(u64, bytes, if at + 8 <= len { at } else { len - 8 });
        let low = word & 0x7f7f_7f7f_7f7f_7f7f;
        let letters = between!(u64, low, b'a', b'z');
        let digits = between!(u64, low, b'0', b'9');
        let dashes = between!(u64, low, b'-', b'-');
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
macro_rules! mixed {
    ($state:expr, $word:expr) => {{
        let product = ($state ^ $word ^ 0x243f_6a88_85a3_08d3_u64) as u128 * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    }};
}
pub(crate) use mixed;

/// [`mixed!`] for code that can afford a call.
#[inline(always)]
pub(crate) const fn mix(state: u64, word: u64) -> u64 {
    mixed!(state, word)
}

/// Stirs in eight bytes of a name, so that `_` and `-` give the same result.
///
/// Of the two, only `_` has bit 6. Flipping every byte with that bit is cheaper than finding each
/// `_`. It changes letters too, which in a hash costs at most a collision.
macro_rules! mixed_name {
    ($state:expr, $word:ident) => {
        mixed!($state, $word ^ (($word >> 6 & ONES) * FLIP))
    };
}

/// Hashes the name of `len` bytes at `start` in `text`; `-` and `_` count as the same.
#[inline(always)]
pub(crate) const fn hash_name(text: &[u8], start: usize, len: usize) -> u64 {
    let mut state = len as u64;
    let mut at = start;
    let end = start + len;
    while at + 8 < end {
        let word = word_at!(u64, text, at);
        state = mixed_name!(state, word);
        at += 8;
    }
    let word = if len < 8 { short_word(text, start, end) } else { word_at!(u64, text, end - 8) };
    mixed_name!(state, word)
}

/// A cheaper hash than [`hash_name`], of only the first, second and last words of a name.
#[inline(always)]
#[expect(clippy::manual_rotate, reason = "the compiler interprets a call slowly")]
pub(crate) const fn sample_name(text: &[u8], start: usize, len: usize) -> usize {
    let word = if len < 8 {
        short_word(text, start, start + len)
    } else {
        let first = word_at!(u64, text, start);
        let second = if len >= 16 { word_at!(u64, text, start + 8) } else { 0 };
        let last = word_at!(u64, text, start + len - 8);
        // The words are merged before `mixed_name!` sees them. `_` and `-` still hash alike,
        // because its flip commutes with exclusive or and with rotating by whole bytes.
        first ^ (second << 24 | second >> 40) ^ (last << 48 | last >> 16)
    };
    mixed_name!(len as u64, word) as u32 as usize >> 1
}

/// Stirs in a length and then every byte. The result is part of the fingerprint's format.
pub(crate) const fn mix_bytes(state: u64, bytes: &[u8]) -> u64 {
    let (len, mut at) = (bytes.len(), 0);
    let mut state = mix(state, len as u64);
    while at + 8 <= len {
        state = mix(state, word_at!(u64, bytes, at));
        at += 8;
    }
    mix(state, short_word(bytes, at, len))
}

/// Stirs in long text, in fewer steps than [`mix_bytes`] would take.
pub(crate) const fn mix_long(mut state: u64, text: &[u8]) -> u64 {
    let (len, mut at) = (text.len(), 0);
    while at + 16 <= len {
        let words = word_at!(u128, text, at);
        // No UTF-8 cancels the constant, so that factor is never zero.
        let product = (state ^ words as u64) as u128 * (words >> 64 ^ 0x9e37_79b9_7f4a_7cff);
        state = product as u64 ^ (product >> 64) as u64;
        at += 16;
    }
    mix_bytes(state, part(text, at, len - at))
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
    same_word(word_at!(u64, left, len - 8), word_at!(u64, right, len - 8))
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
#[inline]
pub(crate) const fn text(bytes: &[u8]) -> &str {
    if let Some(text) = utf8(bytes) { text } else { "\u{fffd}" }
}
