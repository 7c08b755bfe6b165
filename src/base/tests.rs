//! What works on a word at a time must agree with the plain way, at every length and offset.

use super::{bitset, bytes};
use fastrand::Rng;
use std::vec::Vec;

/// Mostly the bytes of names, and some whose bits are near those of `-` and `_`.
fn name(rng: &mut Rng, len: usize) -> Vec<u8> {
    let rare = b"_.,/:`{AZ]m=O\x1f\x7f\xad\xdf\xe1";
    let mut byte = || {
        let bytes = if rng.u8(..8) == 0 { &rare[..] } else { b"az09-" };
        bytes[rng.usize(..bytes.len())]
    };
    (0..len).map(|_| byte()).collect()
}

fn dashed(name: &[u8]) -> Vec<u8> {
    name.iter().map(|&byte| if byte == b'_' { b'-' } else { byte }).collect()
}

#[test]
fn names_are_the_same_only_if_they_differ_in_dashes() {
    let mut rng = Rng::with_seed(1);
    for len in (1..40).flat_map(|len| [len; 500]) {
        let left = name(&mut rng, len);
        let mut right = left.clone();
        for _ in 0..rng.u8(..3) {
            right[rng.usize(..len)] ^= if rng.bool() { b'-' ^ b'_' } else { 1 << rng.u8(..8) };
        }
        let is_same = dashed(&left) == dashed(&right);
        assert_eq!(bytes::same_name(&left, &right), is_same, "{left:?} {right:?}");
        assert!(!bytes::same_name(&left, &right[1..]));
        if is_same {
            assert_eq!(bytes::hash_name(&left, 0, len), bytes::hash_name(&right, 0, len));
        }
    }
}

#[test]
fn names_look_alike_only_if_every_byte_is_the_same() {
    let mut rng = Rng::with_seed(4);
    for len in 1..80 {
        let own = name(&mut rng, len);
        assert_eq!(bytes::look_alike(&own, &own), (4..=64).contains(&len));
        for at in 0..len {
            let mut typed = own.clone();
            typed[at] ^= 1 << rng.u8(..8);
            assert!(!bytes::look_alike(&own, &typed), "{own:?} {typed:?}");
        }
    }
}

#[test]
fn a_hash_depends_on_the_name_and_not_on_its_neighbours() {
    let mut rng = Rng::with_seed(2);
    for (start, len) in (0..9).flat_map(|start| (0..40).map(move |len| (start, len))) {
        let text = name(&mut rng, 60);
        let own = &text[start..start + len];
        assert_eq!(bytes::hash_name(&text, start, len), bytes::hash_name(own, 0, len));
        assert_eq!(bytes::sample_name(&text, start, len), bytes::sample_name(&dashed(own), 0, len));
    }
}

#[test]
fn a_plain_name_has_only_small_letters_digits_and_dashes() {
    for (len, byte) in (1..26).flat_map(|len| (0..=u8::MAX).map(move |byte| (len, byte))) {
        for at in 0..len {
            let mut name = std::vec![b'z'; len];
            name[at] = byte;
            let is_plain = len >= 8 && matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
            assert_eq!(bytes::is_plain_name(&name), is_plain, "{name:?}");
        }
    }
}

#[test]
fn members_and_windows_are_those_that_a_set_contains() {
    let mut rng = Rng::with_seed(3);
    let (set, len) = ([rng.usize(..), 0, rng.usize(..)], 3 * bitset::WORD);
    for (start, end) in (0..=len).flat_map(|start| (start..=len).map(move |end| (start, end))) {
        let expected = (start..end).filter(|&member| bitset::contains(&set, member));
        assert!(bitset::members(&set, start..end).eq(expected), "{start}..{end}");
        if end < len && end - start < bitset::WORD {
            let is_in_window = bitset::window(&set, start) >> (end - start) & 1 == 1;
            assert_eq!(is_in_window, bitset::contains(&set, end));
        }
    }
}

/// The rule for a derived name, a byte at a time.
fn derived(ident: &[u8]) -> Vec<u8> {
    let mut name = Vec::new();
    for (at, byte) in ident.iter().enumerate() {
        let (before, after) = (ident[..at].last(), ident.get(at + 1));
        if let (Some(b'a'..=b'z' | b'0'..=b'9'), b'A'..=b'Z', _)
        | (Some(b'A'..=b'Z'), b'A'..=b'Z', Some(b'a'..=b'z')) = (before, byte, after)
        {
            name.push(b'-');
        }
        name.push(byte.to_ascii_lowercase());
    }
    dashed(&name)
}

#[test]
fn a_derived_name_has_a_dash_before_each_word() {
    let mut rng = Rng::with_seed(5);
    let rare = b"_-.#/:@[^`{\x7f\xb0\xc1\xdf\xe1";
    for len in (0..50).flat_map(|len| [len; 300]).chain([super::name::MAX_LEN; 300]) {
        let mut byte = || {
            let bytes = if rng.u8(..8) == 0 { &rare[..] } else { b"azAZ09" };
            bytes[rng.usize(..bytes.len())]
        };
        let (ident, mut out) = ((0..len).map(|_| byte()).collect::<Vec<_>>(), [b'?'; 600]);
        let end = super::name::derive(&ident, &mut out, 3);
        assert_eq!(out[3..end], derived(&ident), "{ident:?}");
        assert_eq!((out[2], out[end]), (b'?', b'?'));
    }
}
