//! What a preset that acts when it is given sets, with the presets inside it worked out.
//!
//! It follows the preset's name in the table's text: a count, and then each flag and its bits.

use super::Table;
use crate::meta::{Attributes, FlagIndex};

pub(crate) const COUNT_BYTES: usize = size_of::<u16>();
pub(crate) const ASSIGNMENT_BYTES: usize = size_of::<u16>() + size_of::<u64>();

/// The bytes that a bundle of `count` assignments takes.
pub(crate) const fn room_for(count: usize) -> usize {
    COUNT_BYTES + ASSIGNMENT_BYTES * count
}

/// A flag and its bits, with no padding.
pub(crate) type PackedAssignment = [u8; ASSIGNMENT_BYTES];

#[inline]
pub(crate) fn unpack(&[low, high, bits @ ..]: &PackedAssignment) -> (FlagIndex, u64) {
    (FlagIndex(u16::from_le_bytes([low, high])), u64::from_le_bytes(bits))
}

impl Table {
    /// What `preset` sets, or nothing if it is another kind of flag.
    #[inline]
    pub(crate) fn bundle(&self, preset: FlagIndex) -> &'static [PackedAssignment] {
        let row = self.row(preset);
        let start = row.name as usize + usize::from(row.name_len);
        match self.parts.text[start..].split_first_chunk() {
            Some((count, rest)) if row.has(Attributes::ACTS_AT_ONCE) => {
                &rest.as_chunks().0[..u16::from_le_bytes(*count).into()]
            }
            _ => &[],
        }
    }
}
