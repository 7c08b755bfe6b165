//! Byte strings in const code: comparing, searching, and hashing names a word at a time.
//!
//! The same functions fill the table of names and look in it. So they use slice patterns, which
//! are cheap both to interpret and to run.

use core::cmp::Ordering;

pub(crate) use crate::cell::{copy, part};

const ONES: u64 = u64::MAX / 0xff;
/// The bits that turn `_` into `-`.
const FLIP: u64 = (b'_' ^ b'-') as u64;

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

/// The last eight bytes, or all of them if there are fewer.
#[inline(always)]
const fn last_word(mut bytes: &[u8]) -> u64 {
    if let [.., a, b, c, d, e, f, g, h] = *bytes {
        return u64::from_le_bytes([a, b, c, d, e, f, g, h]);
    }
    let mut word = 0;
    while let [rest @ .., byte] = bytes {
        (word, bytes) = (word << 8 | *byte as u64, rest);
    }
    word
}

/// Splits at the first `separator`, which is not NUL.
#[inline(always)]
pub(crate) const fn split_once(bytes: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    let (mut rest, len) = (bytes, bytes.len());
    loop {
        let (start, word, is_last) = match *rest {
            [a, b, c, d, e, f, g, h, _, ..] => {
                (len - rest.len(), u64::from_le_bytes([a, b, c, d, e, f, g, h]), false)
            }
            _ => (len.saturating_sub(8), last_word(bytes), true),
        };
        // The lowest bit that is set here is in the first byte that matches.
        let zeroed = word ^ (ONES * separator as u64);
        let found = zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7);
        if found != 0 {
            let at = start + found.trailing_zeros() as usize / 8;
            return (part(bytes, 0, at), Some(part(bytes, at + 1, len - at - 1)));
        }
        match rest {
            [_, _, _, _, _, _, _, _, others @ ..] if !is_last => rest = others,
            _ => return (bytes, None),
        }
    }
}

/// Stirs `word` into `state`. The result is part of the fingerprint's format.
#[inline(always)]
pub(crate) const fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Hashes a name; `-` and `_` count as the same.
#[inline(always)]
pub(crate) const fn hash_name(name: &[u8]) -> u64 {
    // Flipping every byte that has bit 6 is cheaper than finding each `_`, and merges little else.
    let (mut state, mut rest) = (name.len() as u64, name);
    while let [a, b, c, d, e, f, g, h, ref others @ ..] = *rest
        && let [_, ..] = others
    {
        let word = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        (state, rest) = (mix(state, word ^ ((word >> 6 & ONES) * FLIP)), others);
    }
    let word = last_word(name);
    mix(state, word ^ ((word >> 6 & ONES) * FLIP))
}

/// Stirs in every byte as it is.
pub(crate) const fn mix_bytes(state: u64, bytes: &[u8]) -> u64 {
    let (mut state, mut rest) = (mix(state, bytes.len() as u64), bytes);
    while let [a, b, c, d, e, f, g, h, ref others @ ..] = *rest {
        (state, rest) = (mix(state, u64::from_le_bytes([a, b, c, d, e, f, g, h])), others);
    }
    mix(state, last_word(rest))
}

/// Whether two names are the same once `_` is read as `-`.
#[inline(always)]
pub(crate) const fn same_name(left: &[u8], right: &[u8]) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let (mut lefts, mut rights) = (left, part(right, 0, left.len()));
    while let (Some((a, more_left @ [_, ..])), Some((b, more_right))) =
        (lefts.split_first_chunk(), rights.split_first_chunk())
    {
        if !same_word(u64::from_le_bytes(*a), u64::from_le_bytes(*b)) {
            return false;
        }
        (lefts, rights) = (more_left, more_right);
    }
    same_word(last_word(left), last_word(right))
}

#[inline(always)]
const fn same_word(left: u64, right: u64) -> bool {
    left == right || differ_only_in_dashes(left, right)
}

#[cold]
const fn differ_only_in_dashes(left: u64, right: u64) -> bool {
    const fn dashed(word: u64) -> u64 {
        const LOW_BITS: u64 = ONES * 0x7f;
        let zeroed = word ^ (ONES * b'_' as u64);
        let underscores = !(((zeroed & LOW_BITS) + LOW_BITS) | zeroed | LOW_BITS) >> 7;
        word ^ (underscores * FLIP)
    }
    dashed(left) == dashed(right)
}

/// Lower case, with `_` as `-`.
pub(crate) const fn fold(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() }
}

/// Bytes that were copied whole from a `str`.
pub(crate) const fn text(bytes: &[u8]) -> &str {
    match core::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => "\u{fffd}",
    }
}
