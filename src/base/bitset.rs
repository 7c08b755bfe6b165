//! Sets of flags as slices of words, so that work follows what changed and not the table's size.

use super::{at, at_mut};
use core::ops::Range;

pub(crate) const WORD: usize = usize::BITS as usize;

/// The number of words in a set that can hold `members`.
pub const fn words_for(members: usize) -> usize {
    members.div_ceil(WORD)
}

#[inline]
pub(crate) const fn insert(set: &mut [usize], member: usize) {
    *at_mut(set, member / WORD) |= 1 << (member % WORD);
}

#[inline]
pub(crate) const fn remove(set: &mut [usize], member: usize) {
    *at_mut(set, member / WORD) &= !(1 << (member % WORD));
}

/// The first member in `from..end`. Const code cannot use [`members`].
pub(crate) const fn first(set: &[usize], mut from: usize, end: usize) -> Option<usize> {
    while from < end {
        match set[from / WORD] >> (from % WORD) {
            0 => from += WORD - from % WORD,
            bits if bits & 1 == 0 => from += bits.trailing_zeros() as usize,
            _ => return Some(from),
        }
    }
    None
}

#[inline]
pub(crate) const fn contains(set: &[usize], member: usize) -> bool {
    *at(set, member / WORD) & (1 << (member % WORD)) != 0
}

/// A word's worth of members from `start` on, with `start` as the lowest bit.
#[inline]
pub(crate) fn window(set: &[usize], start: usize) -> usize {
    let word = |index: usize| set.get(index).copied().unwrap_or(0);
    let (low, high, shift) = (word(start / WORD), word(start / WORD + 1), start % WORD);
    // One shift by a whole word would overflow.
    low >> shift | high << 1 << (WORD - 1 - shift)
}

/// The members that lie in `range`, in order.
#[inline]
pub(crate) fn members(set: &[usize], range: Range<usize>) -> impl Iterator<Item = usize> + Clone {
    members_by(move |word| *at(set, word), range)
}

/// [`members`] for a set whose words come from a function.
#[inline]
pub(crate) fn members_by(
    word_at: impl Fn(usize) -> usize + Clone,
    range: Range<usize>,
) -> impl Iterator<Item = usize> + Clone {
    // `bits` holds the members still to come from the word whose first member is `base`.
    let mut base = range.start / WORD * WORD;
    let mut bits = match range.start < range.end {
        true => word_at(base / WORD) & (usize::MAX << (range.start % WORD)),
        false => 0,
    };
    core::iter::from_fn(
        #[inline(always)]
        move || {
            while bits == 0 {
                base += WORD;
                if base >= range.end {
                    return None;
                }
                bits = word_at(base / WORD);
            }
            let member = base + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            (member < range.end).then_some(member)
        },
    )
}
