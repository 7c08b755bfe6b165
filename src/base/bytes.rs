//! Byte strings in const code: comparing, copying, and hashing names a word at a time.

use core::cmp::Ordering;

const ONES: u64 = u64::MAX / 0xff;
const LOW_BITS: u64 = ONES * 0x7f;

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

/// `&bytes[start..][..len]`.
#[inline]
pub(crate) const fn part<T>(items: &[T], start: usize, len: usize) -> &[T] {
    items.split_at(start).1.split_at(len).0
}

/// Copies `bytes` to `out[at..]` and returns where they end.
pub(crate) const fn copy(out: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    out.split_at_mut(at).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    at + bytes.len()
}

/// Splits at the first `separator`.
#[inline]
pub(crate) const fn split_once(bytes: &[u8], separator: u8) -> (&[u8], Option<&[u8]>) {
    let mut rest = bytes;
    while let Some((word, others)) = rest.split_first_chunk() {
        if matching(u64::from_le_bytes(*word), separator) != 0 {
            break;
        }
        rest = others;
    }
    while let [byte, after @ ..] = rest {
        if *byte == separator {
            return (bytes.split_at(bytes.len() - rest.len()).0, Some(after));
        }
        rest = after;
    }
    (bytes, None)
}

/// A one in each byte of `word` that equals `byte`.
#[inline(always)]
const fn matching(word: u64, byte: u8) -> u64 {
    let zeroed = word ^ (ONES * byte as u64);
    !(((zeroed & LOW_BITS) + LOW_BITS) | zeroed | LOW_BITS) >> 7
}

/// `word` with each `_` turned into `-`.
#[inline(always)]
const fn dashed(word: u64) -> u64 {
    word ^ (matching(word, b'_') * (b'_' ^ b'-') as u64)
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

/// Stirs `word` into `state`. The result is part of the fingerprint's format.
#[inline(always)]
pub(crate) const fn mix(state: u64, word: u64) -> u64 {
    let product = (state ^ word ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Hashes a name; `-` and `_` count as the same.
#[inline]
pub(crate) const fn hash_name(name: &[u8]) -> u64 {
    let (mut state, mut rest) = (name.len() as u64, name);
    while let [a, b, c, d, e, f, g, h, others @ ..] = rest {
        state = mix(state, dashed(u64::from_le_bytes([*a, *b, *c, *d, *e, *f, *g, *h])));
        rest = others;
    }
    mix(state, dashed(last_word(name)))
}

/// Stirs in every byte as it is.
pub(crate) const fn mix_bytes(state: u64, bytes: &[u8]) -> u64 {
    let (mut state, mut rest) = (mix(state, bytes.len() as u64), bytes);
    while let Some((word, others)) = rest.split_first_chunk() {
        (state, rest) = (mix(state, u64::from_le_bytes(*word)), others);
    }
    mix(state, last_word(rest))
}

/// Whether two names are the same once `_` is read as `-`.
#[inline]
pub(crate) const fn same_name(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    const fn same(left: u64, right: u64) -> bool {
        left == right || dashed(left) == dashed(right)
    }
    if left.len() != right.len() {
        return false;
    }
    let (mut lefts, mut rights) = (left, right);
    while let (Some((a, more_left)), Some((b, more_right))) =
        (lefts.split_first_chunk(), rights.split_first_chunk())
    {
        if !same(u64::from_le_bytes(*a), u64::from_le_bytes(*b)) {
            return false;
        }
        (lefts, rights) = (more_left, more_right);
    }
    same(last_word(left), last_word(right))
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
