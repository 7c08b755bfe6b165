//! How a value lies in the [`Values`](crate::Values) of an instance.

use super::{Form, Raw, Repr, Type};
use crate::base::{at, at_mut, bytes};
use core::num::NonZero;

/// The three parts of a set of values. Each has its own unit.
#[derive(Clone, Copy)]
pub(crate) enum Area {
    Bits,
    Bytes,
    /// Values on the heap.
    Slots,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Codec {
    /// A constant or a preset, which takes no room.
    Absent,
    Bit,
    /// Little-endian. Floats of 64 bits are their bits.
    Unsigned,
    Signed,
    /// An `f32`.
    Single,
    /// The bytes of a 128-bit integer. If it is optional, one more says whether it is there.
    Wide,
    Slot,
}

#[derive(Clone, Copy)]
pub(crate) struct Packing {
    pub(crate) codec: Codec,
    pub(crate) area: Area,
    /// In the unit of its area.
    pub(crate) len: u8,
    /// Whether the greatest number that fits stands for `None`.
    is_optional: bool,
}

const WIDE: usize = size_of::<u128>();

impl Packing {
    pub(crate) const ABSENT: Self =
        Self { codec: Codec::Absent, area: Area::Bits, len: 0, is_optional: false };

    pub(crate) const fn of(kind: &Type) -> Self {
        let is_optional = kind.optional;
        let has_spare_number = matches!(kind.form, Form::Switch)
            || (matches!(kind.form, Form::Choice) && kind.choices.len() < 256);
        let width = match kind.width {
            8.. => 8,
            _ if is_optional && has_spare_number => 1,
            width => width << is_optional as usize,
        };
        let (codec, area, len) = match kind.repr {
            Repr::Span if kind.list || kind.is_text() => (Codec::Slot, Area::Slots, 1),
            Repr::Span => (Codec::Wide, Area::Bytes, WIDE + is_optional as usize),
            _ if kind.is_switch() && !is_optional => (Codec::Bit, Area::Bits, 1),
            Repr::Float if !is_optional && bytes::equal(kind.name.as_bytes(), b"f32") => {
                (Codec::Single, Area::Bytes, size_of::<f32>())
            }
            Repr::Signed => (Codec::Signed, Area::Bytes, width),
            _ => (Codec::Unsigned, Area::Bytes, width),
        };
        Self { codec, area, len: len as u8, is_optional }
    }
}

/// Where one flag's value is.
#[derive(Clone, Copy)]
pub struct Place {
    pub(crate) packing: Packing,
    /// In the unit of its area. Bits and bytes are counted from the same start.
    pub(crate) offset: u32,
    /// For a switch, its byte and its bit in that. They spare each write the arithmetic.
    bit: Option<(u32, NonZero<u8>)>,
}

impl Place {
    pub(crate) const ABSENT: Self = Self { packing: Packing::ABSENT, offset: 0, bit: None };

    pub(crate) const fn new(packing: Packing, offset: usize) -> Self {
        let bit = match (packing.codec, NonZero::new(1 << (offset % 8))) {
            (Codec::Bit, Some(mask)) => Some(((offset / 8) as u32, mask)),
            _ => None,
        };
        Self { packing, offset: offset as u32, bit }
    }

    /// Writes a switch, and says whether this is the place of one.
    #[inline(always)]
    pub(crate) const fn write_switch(&self, bytes: &mut [u8], bits: u64) -> bool {
        let Some((byte, mask)) = self.bit else { return false };
        let byte = at_mut(bytes, byte as usize);
        // A switch is 0 or 1, and its negation is then no bits or all.
        *byte ^= (*byte ^ (bits as u8).wrapping_neg()) & mask.get();
        true
    }

    /// The value in `bytes`. For a constant place this is one load.
    #[inline(always)]
    pub(crate) fn read(self, bytes: &[u8]) -> Raw<'_> {
        let (start, Packing { codec, len, is_optional, .. }) = (self.offset as usize, self.packing);
        let len = usize::from(len);
        let number = || {
            let mut number = [0; 8];
            number[..len].copy_from_slice(&bytes[start..start + len]);
            u64::from_le_bytes(number)
        };
        let unused = 64_u32.saturating_sub(8 * len as u32).min(63);
        Raw::Bits(match codec {
            Codec::Absent | Codec::Slot => return Raw::Unset,
            Codec::Wide if is_optional && bytes[start + WIDE] == 0 => return Raw::Unset,
            Codec::Wide => return Raw::Bytes(&bytes[start..start + WIDE]),
            Codec::Bit => u64::from(bytes[start / 8] >> (start % 8) & 1),
            Codec::Single => f64::from(f32::from_bits(number() as u32)).to_bits(),
            Codec::Unsigned if is_optional && number() == u64::MAX >> unused => u64::MAX,
            Codec::Unsigned => number(),
            Codec::Signed if is_optional && number() == (i64::MAX >> unused) as u64 => {
                Repr::Signed.unset()
            }
            Codec::Signed => ((number() << unused) as i64 >> unused) as u64,
        })
    }

    /// Writes the bits of a value that has at most 64.
    #[inline(always)]
    pub(crate) const fn write_bits(&self, bytes: &mut [u8], bits: u64) {
        if !self.write_switch(bytes, bits) {
            self.write_number(bytes, bits);
        }
    }

    #[inline(never)]
    const fn write_number(&self, bytes: &mut [u8], bits: u64) {
        let (start, Packing { codec, len, is_optional, .. }) = (self.offset as usize, self.packing);
        let number = match codec {
            Codec::Single => (f64::from_bits(bits) as f32).to_bits() as u64,
            Codec::Signed if is_optional && bits == Repr::Signed.unset() => bits >> (64 - 8 * len),
            Codec::Signed | Codec::Unsigned => bits,
            _ => return,
        };
        let (number, mut index) = (number.to_le_bytes(), 0);
        while index < len as usize {
            *at_mut(bytes, start + index) = *at(&number, index);
            index += 1;
        }
    }

    /// Writes any value that is not in a slot.
    pub(crate) const fn write(self, bytes: &mut [u8], raw: Raw<'_>) {
        let Codec::Wide = self.packing.codec else { return self.write_bits(bytes, raw.bits()) };
        let (wide, is_there) = match raw.bytes() {
            Some(wide) => (wide, true),
            None => (&[0_u8; WIDE] as &[u8], false),
        };
        let end = bytes::copy(bytes, self.offset as usize, wide);
        if self.packing.is_optional {
            bytes[end] = is_there as u8;
        }
    }
}
