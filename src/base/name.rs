//! The names that users type.

use super::{bytes, each};

/// The longest name, its prefix included.
pub(crate) const MAX_LEN: usize = 255;

/// Writes `TierUpCalls` as `tier-up-calls` at `out[at..]`, and returns where it ends.
///
/// A capital starts a word after a small letter or a digit, or if it is the last of several and
/// a small letter follows: `UseG1GC` is `use-g1-gc`, and `GCTimeRatio` is `gc-time-ratio`.
pub(crate) const fn derive(ident: &[u8], out: &mut [u8], mut at: usize) -> usize {
    let (mut rest, mut previous) = (ident, b'_');
    while let [byte, ref others @ ..] = *rest {
        rest = others;
        if let (b'A'..=b'Z', b'a'..=b'z' | b'0'..=b'9', _)
        | (b'A'..=b'Z', b'A'..=b'Z', [b'a'..=b'z', ..]) = (byte, previous, others)
        {
            out[at] = b'-';
            at += 1;
        }
        out[at] = match byte {
            b'_' => b'-',
            b'A'..=b'Z' => byte | 0x20,
            _ => byte,
        };
        at += 1;
        previous = byte;
        // Small letters are most of a name, and the compiler interprets each step.
        while let [first @ (b'a'..), second @ (b'a'..), ref others @ ..] = *rest {
            out[at] = first;
            out[at + 1] = second;
            at += 2;
            previous = second;
            rest = others;
        }
        if let [small @ (b'a'..), ref others @ ..] = *rest {
            out[at] = small;
            at += 1;
            previous = small;
            rest = others;
        }
    }
    at
}

/// Puts `dash` between the words of the derived name in `text[start..end]`.
pub(crate) const fn replace_dashes(text: &mut [u8], start: usize, end: usize, dash: u8) {
    each!(at in (start, end) {
        if text[at] == b'-' {
            text[at] = dash;
        }
    });
}

/// The name without a leading `no-` or `no_`.
#[inline]
pub(crate) const fn after_no_dash(name: &[u8]) -> Option<&[u8]> {
    if let [b'n', b'o', b'-' | b'_', rest @ ..] = name { Some(rest) } else { None }
}

/// Splits `db.pool.size` into `db.pool.` and `size`.
pub(crate) const fn split_after_last(name: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut before = name;
    while let [rest @ .., byte] = before
        && *byte != separator
    {
        before = rest;
    }
    let len = before.len();
    (before, bytes::part(name, len, name.len() - len))
}

/// What follows a dash from a word processor or a web page, if `word` starts with one.
#[inline(never)]
pub(crate) fn after_typographic_dash(word: &[u8]) -> Option<&[u8]> {
    match word {
        [0xe2, 0x80, 0x90..=0x95, rest @ ..]
        | [0xe2, 0x88, 0x92, rest @ ..]
        | [0xef, 0xb9, 0x98 | 0xa3, rest @ ..]
        | [0xef, 0xbc, 0x8d, rest @ ..] => Some(rest),
        _ => None,
    }
}
