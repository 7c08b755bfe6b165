//! Integers of every width, and the digit reader that sizes and durations share.

use super::{Constant, Encoded, Form, Invalid, Raw, Repr, Scalar, Syntax, Type, Value, codec};
use crate::base::{attempt, buffer::Buffer};
use core::fmt;

const EXPECTED: &str = "a whole number";

/// The digits at the start of some text.
pub(super) struct Digits<'a> {
    /// `None` if they need more than 64 bits.
    pub(super) value: Option<u64>,
    pub(super) is_hex: bool,
    pub(super) rest: &'a [u8],
}

/// Reads decimal digits, or hex after `0x`, with single `_` between them.
pub(super) const fn digits(text: &[u8]) -> Result<Digits<'_>, Invalid> {
    let (is_hex, mut rest) = match text {
        [b'0', b'x' | b'X', rest @ ..] => (true, rest),
        _ => (false, text),
    };
    let (radix, most) = if is_hex { (16, u64::MAX / 16) } else { (10, u64::MAX / 10) };
    let (mut value, mut after_digit) = (Some(0_u64), false);
    while let [byte, others @ ..] = rest {
        let digit = match *byte {
            b'0'..=b'9' => *byte - b'0',
            b'a'..=b'f' | b'A'..=b'F' if is_hex => (*byte | 0x20) - b'a' + 10,
            b'_' if after_digit => {
                (after_digit, rest) = (false, others);
                continue;
            }
            _ => break,
        };
        value = match value {
            Some(value) if value <= most => (value * radix).checked_add(digit as u64),
            _ => None,
        };
        (after_digit, rest) = (true, others);
    }
    if after_digit { Ok(Digits { value, is_hex, rest }) } else { Err(Invalid::Malformed) }
}

/// Whether the text starts with `-`, and the text without its sign.
pub(super) const fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

/// The power of two that `k`, `m`, `g` or `t` stands for.
pub(super) const fn prefix_shift(letter: u8) -> Option<u32> {
    match letter.to_ascii_lowercase() {
        b'k' => Some(10),
        b'm' => Some(20),
        b'g' => Some(30),
        b't' => Some(40),
        _ => None,
    }
}

/// Whether an integer is negative, its digits, and the power of two of its suffix.
const fn parts(text: &[u8], syntax: Syntax) -> Result<(bool, Digits<'_>, u32), Invalid> {
    let (negative, text) = sign(text);
    let digits = attempt!(digits(text));
    match digits.rest {
        [] => Ok((negative, digits, 0)),
        [letter] if syntax.hotspot => match prefix_shift(*letter) {
            Some(shift) => Ok((negative, digits, shift)),
            None => Err(Invalid::Malformed),
        },
        _ => Err(Invalid::Malformed),
    }
}

/// A magnitude, shifted and with its sign, if that lies in `min..=max`.
macro_rules! in_range {
    ($negative:ident, $magnitude:expr, $shift:ident, $min:ident..=$max:ident) => {
        match $magnitude {
            Some(value) if $negative && value <= $min.unsigned_abs() >> $shift => {
                Ok((value << $shift).wrapping_neg())
            }
            Some(value) if !$negative && value <= $max >> $shift => Ok(value << $shift),
            _ => Err(Invalid::OutOfRange),
        }
    };
}

/// Reads an integer in `min..=max`, as its two's complement.
#[inline(never)]
pub(crate) const fn parse(text: &[u8], syntax: Syntax, min: i64, max: u64) -> Result<u64, Invalid> {
    let (negative, digits, shift) = attempt!(parts(text, syntax));
    in_range!(negative, digits.value, shift, min..=max)
}

/// [`parse`] for 128 bits, whose arithmetic a small target should not need for the others.
fn parse_wide(text: &[u8], syntax: Syntax, min: i128, max: u128) -> Result<u128, Invalid> {
    let (negative, digits, shift) = parts(text, syntax)?;
    let radix = if digits.is_hex { 16 } else { 10 };
    let mut digits = text.iter().filter_map(|&byte| char::from(byte).to_digit(radix));
    let magnitude = digits.try_fold(0_u128, |value, digit| {
        value.checked_mul(radix.into())?.checked_add(digit.into())
    });
    in_range!(negative, magnitude, shift, min..=max)
}

macro_rules! scalars {
    ($repr:ident: $($integer:ident $(in $codecs:ident)?),*) => {$(
        crate::__literal!(
            $integer { const REPR: Repr = Repr::$repr; },
            |value| Constant::Bits(value as u64)
        );

        impl Scalar for $integer {
            type Literal = Self;

            const KIND: Type = Type {
                limits: Some((Self::MIN as u64, Self::MAX as u64)),
                ..Type::of(Form::Integer, stringify!($integer), EXPECTED)
            };

            $(const CODECS: codec::Precompiled = codec::$codecs;)?

            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline]
            fn to_bits(self) -> u64 {
                self as u64
            }

            fn parse(text: &str) -> Result<Self, Invalid> {
                Self::parse_in(text.as_bytes(), Syntax::PLAIN)
            }

            fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self, f)
            }

            #[inline]
            fn parse_in(text: &[u8], syntax: Syntax) -> Result<Self, Invalid> {
                parse(text, syntax, Self::MIN as i64, Self::MAX as u64).map(|bits| bits as Self)
            }
        }
    )*};
}

scalars!(Unsigned: u8, u16, u32 in U32, u64 in U64, usize in USIZE);
scalars!(Signed: i8, i16, i32 in I32, i64, isize);

/// 128 bits are kept as big-endian bytes, offset by the minimum so that they sort as numbers.
macro_rules! wide {
    ($($integer:ident)*) => {$(
        crate::__literal!($integer, |value| Constant::Wide((value ^ $integer::MIN).to_be_bytes()));

        impl Value for $integer {
            type Ref<'a> = Self;
            type Default = Self;
            type Literal = Self;
            type Bound = Self;
            type Borrowed = typenum::B1;

            const TYPE: Type = Type::of(Form::Integer, stringify!($integer), EXPECTED);

            #[inline]
            fn decode(raw: Raw<'_>) -> Self {
                let bytes = raw.bytes().and_then(<[u8]>::first_chunk);
                bytes.map_or(0, |bytes| Self::from_be_bytes(*bytes) ^ Self::MIN)
            }

            fn encode(value: Self, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
                out.append(&(value ^ Self::MIN).to_be_bytes())?;
                Ok(Encoded::Appended)
            }

            fn read(
                text: &[u8],
                syntax: Syntax,
                out: &mut dyn Buffer<u8>,
            ) -> Result<Encoded, Invalid> {
                let bits = parse_wide(text, syntax, Self::MIN as i128, Self::MAX as u128)?;
                Self::encode(bits as Self, out)
            }

            fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&Self::decode(raw), f)
            }
        }
    )*};
}

wide!(u128 i128);
