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
    let [(left, left_rest), (right, right_rest)] = sets.map(<[usize]>::as_chunks::<STRIDE>);
    let mut scan = |first_word: usize, left: &[usize], right: &[usize]| {
        for (word, (left, right)) in (first_word..).zip(left.iter().zip(right)) {
            let mut members = left | right;
            while members != 0 {
                visit(FlagIndex::new(word * WORD + members.trailing_zeros() as usize));
                members &= members - 1;
            }
        }
    };
    if !FAST {
        return scan(0, sets[0], sets[1]);
    }
    for (stride, (left, right)) in left.iter().zip(right).enumerate() {
        if left.iter().zip(right).fold(0, |all, (left, right)| all | left | right) != 0 {
            scan(stride * STRIDE, left, right);
        }
    }
    scan(left.len() * STRIDE, left_rest, right_rest);
}

impl View<'_> {
    /// Calls `visit` with each flag that may differ from its default here or in `other`.
    #[inline]
    pub(crate) fn for_each_touched_with(&self, other: &View<'_>, visit: impl FnMut(FlagIndex)) {
        for_each_in_either([self.touched, other.touched], visit);
    }
}
