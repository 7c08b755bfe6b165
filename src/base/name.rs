//! The names that users type.

use super::bytes::{self, between};
use super::each;
use super::slices::{put_word, word_at};

/// The longest name, its prefix included.
pub(crate) const MAX_LEN: usize = 255;

/// How many bytes past the end of a name [`derive_within`] may overwrite.
pub(crate) const SLACK: usize = size_of::<u128>();

/// What [`derive_within`] needs for the longest identifier and its name.
pub(crate) const ROOM: usize = 3 * MAX_LEN + SLACK;

/// Writes `TierUpCalls` as `tier-up-calls` at `out[at..]`, and returns where it ends. The
/// identifier has at most [`MAX_LEN`] bytes.
pub(crate) const fn derive(ident: &[u8], out: &mut [u8], at: usize) -> usize {
    let mut text = [0; ROOM];
    let len = bytes::copy(&mut text, 0, ident);
    let end = derive_within(&mut text, 0, len, len);
    bytes::copy(out, at, bytes::part(&text, len, end - len))
}

/// Writes the name for the identifier in `text[from..end]` at `text[at..]`, which comes after it,
/// and returns where the name ends.
///
/// A capital starts a word after a small letter or a digit, or if it is the last of several and
/// a small letter follows: `UseG1GC` is `use-g1-gc`, and `GCTimeRatio` is `gc-time-ratio`.
///
/// The compiler interprets this for every flag, so it takes fourteen bytes at a time, and sees two
/// more. A set of those bytes is a word that has the high bit of each.
pub(crate) const fn derive_within(
    text: &mut [u8],
    mut from: usize,
    end: usize,
    mut at: usize,
) -> usize {
    const ONES: u128 = u128::MAX / 0xff;
    const STEP: usize = 14;

    while from < end {
        let mut word = word_at!(u128, text, from);
        let mut len = end - from;
        if len < 16 {
            word &= (1 << (8 * len)) - 1;
        }
        if len > STEP {
            len = STEP;
        }
        let ascii = !word & const { ONES << 7 };
        let low = word & const { ONES * 0x7f };
        let capitals = between!(u128, low, b'A', b'Z') & ascii;
        let smalls = between!(u128, low, b'a', b'z') & ascii;
        let digits = between!(u128, low, b'0', b'9') & ascii;
        let underscores = between!(u128, low, b'_', b'_') & ascii;
        // The bytes that a dash follows.
        let mut lasts = capitals >> 8 & (smalls | digits | capitals & smalls >> 16);
        lasts &= const { u128::MAX >> 16 };
        word ^= capitals >> 2 | ((underscores >> 7) * const { (b'_' ^ b'-') as u128 });

        put_word!(text, at, word);
        while lasts != 0 {
            let before = lasts.trailing_zeros() + 1;
            put_word!(text, at + before as usize / 8, word >> before << 8 | b'-' as u128);
            at += 1;
            lasts &= lasts - 1;
        }
        from += len;
        at += len;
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
