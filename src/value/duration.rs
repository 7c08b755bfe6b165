//! Durations, kept as nanoseconds. The longest is about 584 years.

use super::{Constant, Form, Invalid, Scalar, Syntax, Type, integer, size::Amount};
use core::{fmt, time::Duration};

const SECOND: u64 = 1_000_000_000;

/// Each unit's length, and its names with the canonical one first.
const UNITS: [(u64, &[&str]); 7] = [
    (86_400 * SECOND, &["d", "day", "days"]),
    (3_600 * SECOND, &["h", "hr", "hrs", "hour", "hours"]),
    (60 * SECOND, &["m", "min", "mins", "minute", "minutes"]),
    (SECOND, &["s", "sec", "secs", "second", "seconds"]),
    (1_000_000, &["ms", "msec"]),
    (1_000, &["us", "usec", "\u{b5}s", "\u{3bc}s"]),
    (1, &["ns", "nsec"]),
];

/// Saturates at `u64::MAX`, which every caller refuses as out of range.
pub(super) const fn nanoseconds(duration: Duration) -> u64 {
    duration.as_secs().saturating_mul(SECOND).saturating_add(duration.subsec_nanos() as u64)
}

fn parse(text: &[u8], bare_unit: Option<u64>) -> Result<u64, Invalid> {
    let (negative, mut rest) = integer::sign(text);
    let (mut total, len_in_all) = (0_u64, rest.len());
    if rest == b"0" {
        return Ok(0);
    }
    loop {
        let (amount, after) = Amount::read(rest, false)?;
        let len =
            after.iter().take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count();
        let (name, after) = after.split_at(len);
        let unit = UNITS.iter().find(|(_, names)| super::choice::find(names, name).is_ok());
        // In `1m30` the 30 is surely not meant to count whatever a bare number does.
        let is_whole_text = rest.trim_ascii_end().len() == len_in_all && after.is_empty();
        let unit =
            unit.map(|&(length, _)| length).or(bare_unit.filter(|_| is_whole_text && len == 0));
        total = match amount.times(unit.ok_or(Invalid::Malformed)?)? {
            (part, true) => total.checked_add(part).ok_or(Invalid::OutOfRange)?,
            (_, false) => return Err(Invalid::Because("it is not a whole number of nanoseconds")),
        };
        if after.is_empty() {
            return if negative && total > 0 { Err(Invalid::OutOfRange) } else { Ok(total) };
        }
        rest = after.trim_ascii_start();
    }
}

crate::__literal!(Duration { const WIDTH: usize = 8; }, |value| Constant::Bits(nanoseconds(value)));

impl Scalar for Duration {
    type Literal = Self;

    const KIND: Type = Type {
        limits: Some((0, u64::MAX - 1)),
        ..Type::of(
            Form::Duration,
            "duration",
            "a time with a unit (ns, us, ms, s, m, h, d), such as 250ms",
        )
    };

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Self::from_nanos(bits)
    }

    fn to_bits(self) -> u64 {
        nanoseconds(self)
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        Self::parse_in(text.as_bytes(), Syntax::PLAIN)
    }

    fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = nanoseconds(self);
        if rest == 0 {
            return f.write_str("0s");
        }
        for (unit, names) in UNITS {
            if rest >= unit {
                write!(f, "{}{}", rest / unit, names[0])?;
                rest %= unit;
            }
        }
        Ok(())
    }

    fn parse_in(text: &[u8], syntax: Syntax) -> Result<Self, Invalid> {
        parse(text, syntax.unit()).map(Self::from_nanos)
    }
}
