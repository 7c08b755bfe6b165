//! The dialects, and how each spells a flag and a value.

use super::{FlagInfo, Shown, Spelling};
use crate::base::display;
use crate::base::escape::Escaped;
use crate::value::{Raw, Syntax};
use core::fmt;

/// A syntax for options. All of them share the value types and the checks.
///
/// ```
/// use flagstone::{Dialect, Settings};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Calls before a function is optimised.
///     pub TierUpCalls: u32 = 3000;
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parser().dialect(Dialect::Gnu).string("--tier-up-calls 10")?;
/// settings.parser().dialect(Dialect::Kernel).string("jit.tier_up_calls=20")?;
/// settings.parser().dialect(Dialect::HotSpot).string("-XX:TierUpCalls=1k")?;
/// assert_eq!(settings.resolve()?.get::<TierUpCalls>(), 1024);
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// GNU's and V8's: `--x`, `-x`, `--no-x`, `--nox`, `--x=v` and `--x v`.
    #[default]
    Gnu,
    /// The JVM's: `-XX:+X`, `-XX:-X`, `-XX:X=v`, and `-XX:X:=v` to replace a list.
    HotSpot,
    /// A kernel's command line: `x`, `nox`, `x=v` and `group.x=v`.
    Kernel,
}

impl Dialect {
    #[inline]
    pub(crate) const fn spelling(self) -> Spelling {
        if matches!(self, Self::HotSpot) { Spelling::Camel } else { Spelling::Dashed }
    }

    /// What stands in front of a name.
    pub(crate) const fn prefix(self) -> &'static str {
        match self {
            Self::Gnu => "--",
            Self::HotSpot => "-XX:",
            Self::Kernel => "",
        }
    }

    /// A word without what any dialect puts in front of a name: dashes, or `-XX:` and a sign.
    #[inline(never)]
    pub(crate) fn bare_name(word: &[u8]) -> &[u8] {
        let prefix = Self::HotSpot.prefix().as_bytes();
        let mut name = match word.split_at_checked(prefix.len()) {
            Some((start, name)) if start.eq_ignore_ascii_case(prefix) => name,
            _ => word,
        };
        while let [b'-' | b'+', rest @ ..] = name {
            name = rest;
        }
        name
    }

    /// How its users write values, before a flag's own options are counted.
    #[inline(always)]
    pub(crate) fn syntax(self) -> Syntax {
        let (hotspot, octal) = (self == Self::HotSpot, self == Self::Kernel);
        Syntax { hotspot, octal, tilde: true, ..Syntax::PLAIN }
    }

    /// Displays a flag's name after the prefix.
    pub(crate) fn name(self, flag: FlagInfo) -> impl fmt::Display {
        display(move |f| {
            f.write_str(self.prefix())?;
            self.write_name(flag, f)
        })
    }

    /// The compiler has checked the ASCII in a name, but beyond that any character may be invisible.
    #[inline(never)]
    fn write_name(self, flag: FlagInfo, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Escaped(flag.table.parts.own_name(flag.index, self.spelling())), f)
    }

    /// Displays, for people, the option that gives a flag some value: `--no-turbo`.
    pub(crate) fn setting(self, value: Shown<'_>) -> impl fmt::Display {
        display(move |f| {
            let is_switch =
                value.flag.kind().is_switch() && !value.flag.has(crate::Attributes::SECRET);
            let sign = match (self, value.raw) {
                _ if !is_switch => None,
                (Self::HotSpot, Raw::Bits(1)) => Some("+"),
                (Self::HotSpot, Raw::Bits(0)) => Some("-"),
                (_, Raw::Bits(1)) => Some(""),
                (_, Raw::Bits(0)) => Some("no-"),
                _ => None,
            };
            f.write_str(self.prefix())?;
            sign.filter(|sign| !sign.is_empty()).map_or(Ok(()), |sign| f.write_str(sign))?;
            self.write_name(value.flag, f)?;
            if sign.is_none() { write!(f, "={}", value.as_one_word()) } else { Ok(()) }
        })
    }
}
