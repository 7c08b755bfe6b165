//! Integers of every width, and the digit reader that sizes and durations share.

use super::{Common, Constant, Encoded, Form, Invalid, Raw, Repr, Scalar, Syntax, Type, Value};
use crate::base::attempt;
use crate::base::buffer::Buffer;
use core::fmt;

const EXPECTED: &str = "a whole number";

/// The digits at the start of some text.
pub(super) struct Digits<'a> {
    /// `None` if they need more than 64 bits.
    pub(super) value: Option<u64>,
    pub(super) radix: u32,
    /// The digits and what follows them, without the prefix that gave the radix.
    unprefixed: &'a [u8],
    pub(super) rest: &'a [u8],
}

/// Reads digits with single `_` between them. They are decimal unless they follow `0x`, `0o` or
/// `0b`, or a zero where that means `octal`.
#[inline]
pub(super) const fn digits(text: &[u8], octal: bool) -> Result<Digits<'_>, Invalid> {
    let (radix, unprefixed) = match text {
        [b'0', b'0'..=b'9' | b'_', ..] if octal => (8, text),
        // The size `0b` is no bytes, so a prefix counts only if something follows it.
        [b'0', prefix, rest @ ..] if !rest.is_empty() => match prefix.to_ascii_lowercase() {
            b'x' => (16, rest),
            b'o' => (8, rest),
            b'b' => (2, rest),
            _ => (10, text),
        },
        _ => (10, text),
    };
    let mut rest = unprefixed;
    let (mut value, mut after_digit) = (Some(0), false);
    while let [byte, others @ ..] = rest {
        match (*byte as char).to_digit(radix) {
            Some(digit) => (value, after_digit) = (append_digit(value, radix, digit), true),
            None if *byte == b'_' && after_digit => after_digit = false,
            None => break,
        }
        rest = others;
    }
    if after_digit {
        Ok(Digits { value, radix, unprefixed, rest })
    } else {
        Err(Invalid::Malformed)
    }
}

/// `value * radix + digit`, unless that needs more than 64 bits.
#[inline]
const fn append_digit(value: Option<u64>, radix: u32, digit: u32) -> Option<u64> {
    let Some(value) = value else { return None };
    let value = value as u128 * radix as u128 + digit as u128;
    if value <= u64::MAX as u128 { Some(value as u64) } else { None }
}

/// Whether the text starts with `-`, and the text without its sign.
pub(super) const fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

/// Whether an integer is negative, its digits, and the power of 1024 that its suffix stands for.
#[inline(always)]
const fn parts(text: &[u8], syntax: Syntax) -> Result<(bool, Digits<'_>, u32), Invalid> {
    let (negative, text) = sign(text);
    let digits = attempt!(digits(text, syntax.octal));
    let power = match digits.rest {
        [] => 0,
        _ if !syntax.hotspot => return Err(Invalid::Malformed),
        [b'k' | b'K'] => 1,
        [b'm' | b'M'] => 2,
        [b'g' | b'G'] => 3,
        [b't' | b'T'] => 4,
        _ => return Err(Invalid::Malformed),
    };
    Ok((negative, digits, power))
}

/// A magnitude with its sign, if that lies in `min..=max`.
macro_rules! in_range {
    ($negative:ident, $magnitude:expr, $min:ident..=$max:ident) => {
        match $magnitude {
            Some(value) if value <= if $negative { $min.unsigned_abs() } else { $max } => {
                Ok(if $negative { value.wrapping_neg() } else { value })
            }
            _ => Err(Invalid::OutOfRange),
        }
    };
}

/// Reads an integer of up to 64 bits, whichever `kind` it is, as its two's complement.
#[inline(never)]
pub(crate) const fn read(text: &[u8], syntax: Syntax, kind: &Type) -> Result<Encoded, Invalid> {
    let Some((min, max)) = kind.limits else { return Err(Invalid::Malformed) };
    let (negative, Digits { mut value, .. }, mut power) = attempt!(parts(text, syntax));
    while power > 0 {
        (value, power) = (append_digit(value, 1024, 0), power - 1);
    }
    let min = min as i64;
    Ok(Encoded::Bits(attempt!(in_range!(negative, value, min..=max))))
}

/// [`read`] for 128 bits, whose arithmetic a small target should not need for the others.
fn parse_wide(text: &[u8], syntax: Syntax, min: i128, max: u128) -> Result<u128, Invalid> {
    let (negative, digits, power) = parts(text, syntax)?;
    let radix = digits.radix;
    let mut digits = digits.unprefixed.iter().filter_map(|&byte| char::from(byte).to_digit(radix));
    let magnitude = digits.try_fold(0_u128, |value, digit| {
        value.checked_mul(radix.into())?.checked_add(digit.into())
    });
    in_range!(negative, magnitude.and_then(|value| value.checked_mul(1 << (10 * power))), min..=max)
}

macro_rules! scalars {
    ($repr:ident: $($integer:ident $(in $common:ident)?),*) => {$(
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

            $(const COMMON_AS: Option<Common> = Some(Common::$common);)?
            const WRITES_AS_PRIMITIVE: bool = true;

            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline]
            fn to_bits(self) -> u64 {
                self as u64
            }

            fn parse(text: &str) -> Result<Self, Invalid> {
                read(text.as_bytes(), Syntax::PLAIN, &Self::KIND).map(|read| read.bits() as Self)
            }

            fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self, f)
            }
        }
    )*};
}

scalars!(Unsigned: u8, u16, u32 in U32, u64 in U64, usize in Usize);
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

            super::made_as_read!();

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
