//! Byte strings in const code: comparing, searching, and hashing names a word at a time.
//!
//! The same functions fill the table of names and look in it. So they use slice patterns, which
//! are cheap both to interpret and to run.

use core::cmp::Ordering;

pub(crate) use crate::cell::{copy, part};

const ONES: u64 = u64::MAX / 0xff;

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
    // Flipping these bits in every byte that has bit 6 turns `_` into `-`, and keeps apart all
    // else that a name can hold but for a few digits and capitals.
    const FLIP: u64 = (b'_' ^ b'-') as u64;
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
    let (mut lefts, mut rights, mut differences) =
        (left, right, last_word(left) ^ last_word(right));
    while let (Some((a, more_left)), Some((b, more_right))) =
        (lefts.split_first_chunk(), rights.split_first_chunk())
    {
        differences |= u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        (lefts, rights) = (more_left, more_right);
    }
    differences == 0 || same_but_for_dashes(left, right)
}

#[inline(never)]
const fn same_but_for_dashes(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, more_left @ ..], [b, more_right @ ..]) = (left, right) {
        if *a != *b && !matches!((*a, *b), (b'-', b'_') | (b'_', b'-')) {
            return false;
        }
        (left, right) = (more_left, more_right);
    }
    true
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
