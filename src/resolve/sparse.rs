//! Going through a large set of flags that has few members, as each live write does.

use super::View;
use crate::base::FAST;
use crate::base::bitset::WORD;
use crate::meta::FlagIndex;

/// So many words are tested at once, which the compiler does with vector instructions.
const STRIDE: usize = 8;

/// Calls `visit` with each flag that is in either of two sets of one table, in order.
#[inline]
pub(crate) fn for_each_in_either(sets: [&[usize]; 2], mut visit: impl FnMut(FlagIndex)) {
    let [left, right] = sets;
    let stride_at = |set: &[usize], word: usize| set.get(word..)?.first_chunk::<STRIDE>().copied();
    let mut word = 0;
    while let (Some(in_left), Some(in_right)) = (left.get(word), right.get(word)) {
        if FAST
            && word.is_multiple_of(STRIDE)
            && let (Some(left), Some(right)) = (stride_at(left, word), stride_at(right, word))
            && left.iter().zip(right).fold(0, |all, (left, right)| all | left | right) == 0
        {
            word += STRIDE;
            continue;
        }
        let mut members = in_left | in_right;
        while members != 0 {
            visit(FlagIndex::new(word * WORD + members.trailing_zeros() as usize));
            members &= members - 1;
        }
        word += 1;
    }
}

impl View<'_> {
    /// Calls `visit` with each flag that may differ from its default here or in `other`.
    #[inline]
    pub(crate) fn for_each_touched_with(&self, other: &View<'_>, visit: impl FnMut(FlagIndex)) {
        for_each_in_either([self.touched, other.touched], visit);
    }
}
