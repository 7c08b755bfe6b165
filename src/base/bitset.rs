//! Sets of flags as slices of words, so that work follows what changed and not the table's size.

use core::ops::Range;

pub(crate) const WORD: usize = usize::BITS as usize;

/// The number of words in a set that can hold `members`.
pub const fn words_for(members: usize) -> usize {
    members.div_ceil(WORD)
}

#[inline]
pub(crate) const fn insert(set: &mut [usize], member: usize) {
    set[member / WORD] |= 1 << (member % WORD);
}

#[inline]
pub(crate) const fn contains(set: &[usize], member: usize) -> bool {
    set[member / WORD] & (1 << (member % WORD)) != 0
}

/// The members that lie in `range`, in order.
#[inline]
pub(crate) fn members(set: &[usize], range: Range<usize>) -> impl Iterator<Item = usize> + Clone {
    members_by(move |word| set[word], range)
}

/// [`members`] for a set whose words come from a function.
#[inline]
pub(crate) fn members_by(
    word_at: impl Fn(usize) -> usize + Clone,
    range: Range<usize>,
) -> impl Iterator<Item = usize> + Clone {
    let mut base = range.start / WORD * WORD;
    let mut bits = match range.is_empty() {
        true => 0,
        false => word_at(base / WORD) & (usize::MAX << (range.start % WORD)),
    };
    core::iter::from_fn(move || {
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
    })
}
