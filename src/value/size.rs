//! Numbers of bytes, and the amounts with a fraction and a unit that durations share.

use super::{Constant, Form, Invalid, Scalar, Syntax, Type, integer};
use core::{fmt, str::FromStr};

/// A number of bytes. Users type `4096`, `64m`, `64MB` or `1.5 GiB`: every unit is a power of
/// 1024, and a fraction of a byte is dropped.
///
/// ```
/// use flagstone::Size;
/// assert_eq!("1.5 GiB".parse(), Ok(Size::mib(1536)));
/// assert_eq!(Size::kib(64).get(), 65_536);
/// assert_eq!(Size::kib(2048).to_string(), "2MiB");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u64);

impl Size {
    /// So many bytes.
    pub const fn bytes(count: u64) -> Self {
        Self(count)
    }

    /// So many times 1024 bytes. This and the larger units panic on overflow.
    pub const fn kib(count: u64) -> Self {
        Self(count.checked_mul(1024).expect("the size does not fit in 64 bits"))
    }

    /// So many times 1024 KiB.
    pub const fn mib(count: u64) -> Self {
        Self::kib(Self::kib(count).0)
    }

    /// So many times 1024 MiB.
    pub const fn gib(count: u64) -> Self {
        Self::kib(Self::mib(count).0)
    }

    /// The number of bytes.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// 1 EiB, or about 36 years.
pub(crate) const MAX_UNIT: u64 = 1 << 60;

/// A number that may have a fraction, before its unit is known.
pub(super) struct Amount<'a> {
    whole: Option<u64>,
    fraction: &'a [u8],
}

impl<'a> Amount<'a> {
    /// Reads an amount, and returns what follows it and its blanks.
    pub(super) fn read(text: &'a [u8], octal: bool) -> Result<(Self, &'a [u8]), Invalid> {
        let (whole, rest, radix) = match text {
            [b'.', ..] => (Some(0), text, 10),
            _ => integer::digits(text, octal).map(|read| (read.value, read.rest, read.radix))?,
        };
        let (fraction, rest) = match rest {
            [b'.', rest @ ..] if radix == 10 => {
                match rest.iter().take_while(|b| b.is_ascii_digit()).count() {
                    0 => return Err(Invalid::Malformed),
                    len => rest.split_at(len),
                }
            }
            _ => (&[][..], rest),
        };
        Ok((Self { whole, fraction }, rest.trim_ascii_start()))
    }

    /// The amount in a unit of at most [`MAX_UNIT`], rounded down, and whether that is exact.
    pub(super) fn times(&self, unit: u64) -> Result<(u64, bool), Invalid> {
        let (mut part, mut exact) = (0, true);
        for digit in self.fraction.iter().rev() {
            let tenths = part + u64::from(digit - b'0') * unit;
            (part, exact) = (tenths / 10, exact && tenths.is_multiple_of(10));
        }
        let total = self.whole.and_then(|whole| whole.checked_mul(unit)?.checked_add(part));
        Ok((total.ok_or(Invalid::OutOfRange)?, exact))
    }
}

/// Reads a bare number, which may have a fraction, as the bits of `factor` times that in `kind`.
pub(crate) fn read_multiple(text: &[u8], factor: u64, kind: &Type) -> Result<u64, Invalid> {
    let (is_negative, text) = integer::sign(text);
    let (amount, []) = Amount::read(text, false)? else {
        return Err(Invalid::Because("this name takes a number without a unit"));
    };
    let (min, max) = kind.limits.unwrap_or((0, u64::MAX));
    match amount.times(factor)? {
        (_, false) => Err(Invalid::Because("it is finer than the flag can be")),
        (product, _) if is_negative && product <= min.wrapping_neg() => Ok(product.wrapping_neg()),
        (product, _) if !is_negative && product <= max => Ok(product),
        _ => Err(Invalid::OutOfRange),
    }
}

const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/// The bytes in a unit that is spelt like `k`, `kb`, `ki` or `kib`.
fn unit(name: &[u8]) -> Option<u64> {
    let (letter, rest) = name.split_first()?;
    let power = UNITS.iter().position(|unit| unit.as_bytes()[0].eq_ignore_ascii_case(letter))?;
    let endings: &[&str] = if power == 0 { &[""] } else { &["", "b", "i", "ib"] };
    super::choice::find(endings, rest).ok().map(|_| 1 << (10 * power))
}

fn percentage(amount: &Amount<'_>, syntax: Syntax) -> Result<Size, Invalid> {
    let total = syntax.notation.and_then(|notation| notation.total).ok_or(Invalid::Malformed)?;
    match (total.size)().0 {
        total @ 1..=MAX_UNIT => Ok(Size(amount.times(total)?.0 / 100)),
        _ => Err(Invalid::Because("the total that it is a part of is not known; give a size")),
    }
}

crate::__literal!(Size, |size| Constant::Bits(size.0));

impl Scalar for Size {
    type Literal = Self;

    const KIND: Type = Type {
        limits: Some((0, u64::MAX)),
        ..Type::of(Form::Size, "size", "a size such as 4096, 64m or 1.5GiB")
    };

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    fn to_bits(self) -> u64 {
        self.0
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        Self::parse_in(text.as_bytes(), Syntax::PLAIN)
    }

    fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self, f)
    }

    fn parse_in(text: &[u8], syntax: Syntax) -> Result<Self, Invalid> {
        let (negative, text) = integer::sign(text);
        let (amount, name) = Amount::read(text, syntax.octal)?;
        let unit = match name {
            [] if text.last().is_some_and(u8::is_ascii_whitespace) => {
                return Err(Invalid::Malformed);
            }
            [] => syntax.unit().unwrap_or(1),
            b"%" if !negative => return percentage(&amount, syntax),
            _ => unit(name).ok_or(Invalid::Malformed)?,
        };
        match amount.times(unit)? {
            (1.., _) if negative => Err(Invalid::OutOfRange),
            // `64.000` is 64,000 to half of the world.
            _ if unit == 1 && !amount.fraction.is_empty() => {
                Err(Invalid::Because("a number of bytes has no decimal point; add a unit"))
            }
            (0, false) => Err(Invalid::Because("it is less than one byte")),
            (bytes, _) => Ok(Self(bytes)),
        }
    }
}

impl FromStr for Size {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::parse(text)
    }
}

/// Uses the largest unit that leaves a whole number.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = if self.0 == 0 { 0 } else { self.0.trailing_zeros() / 10 };
        write!(f, "{}{}", self.0 >> (10 * power), UNITS[power as usize])
    }
}
