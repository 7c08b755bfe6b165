//! How a word names a flag, in each dialect.

use super::reader::Include;
use crate::base::bytes;
use crate::registry::names::Spelling;
use crate::registry::{FlagInfo, Shown};
use crate::value::Raw;
use core::fmt;

/// A syntax for options. All of them share the value types, the checks and the tokenizer.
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

/// Whether the words of a source carry the dialect's prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Options,
    /// A flag file: dashes are optional, and there is no `-XX:`.
    Bare,
}

/// A word that names a flag, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Directive<'a> {
    pub(super) name: &'a [u8],
    /// On or off, where the word says so apart from its value.
    pub(super) sign: Option<bool>,
    pub(super) value: Option<&'a [u8]>,
    /// HotSpot's `:=`.
    pub(super) replaces: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    Option(Directive<'a>),
    /// An option of some other program's, such as `-Xmx1g`.
    Foreign,
    Positional,
    End,
}

/// Whether a word starts with a dash from a word processor or a web page.
pub(super) fn has_typographic_dash(word: &[u8]) -> bool {
    matches!(
        word,
        [0xe2, 0x80, 0x90..=0x95, ..]
            | [0xe2, 0x88, 0x92, ..]
            | [0xef, 0xb9, 0x98 | 0xa3, ..]
            | [0xef, 0xbc, 0x8d, ..]
    )
}

impl Dialect {
    #[inline(always)]
    pub(super) fn split(self, word: &[u8], style: Style) -> Shape<'_> {
        let is_bare = style == Style::Bare;
        let body = match (self, word) {
            (_, b"--") if !is_bare => return Shape::End,
            (Self::HotSpot, _) if is_bare => word,
            (Self::HotSpot, [b'-', b'X', b'X', b':', body @ ..]) => body,
            (Self::HotSpot, [b'-', _, ..]) => return Shape::Foreign,
            (Self::Kernel, _) if !is_bare => word,
            (Self::Gnu | Self::Kernel, [b'-', b'-', body @ ..] | [b'-', body @ ..])
                if !body.is_empty() =>
            {
                body
            }
            _ if is_bare => word,
            _ => return Shape::Positional,
        };
        let (mut name, value) = bytes::split_once(body, b'=');
        let (mut sign, mut replaces) = (None, false);
        if self == Self::HotSpot {
            if let [mark @ (b'+' | b'-'), rest @ ..] = name {
                (name, sign) = (rest, Some(*mark == b'+'));
            }
            if let ([rest @ .., b':'], Some(_)) = (name, value) {
                (name, replaces) = (rest, true);
            }
        }
        Shape::Option(Directive { name, sign, value, replaces })
    }

    /// The kind of file that an option of this name reads.
    pub(super) fn include(self, name: &[u8], style: Style) -> Option<Include> {
        match (self, name, style) {
            (Self::Gnu | Self::Kernel, b"flagfile", _) => Some(Include::Beside),
            (Self::HotSpot, b"Flags", Style::Options) => Some(Include::Flags),
            (Self::HotSpot, b"VMOptionsFile", Style::Options) => Some(Include::Options),
            _ => None,
        }
    }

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

    /// Displays a flag's name after the prefix.
    pub(crate) fn name(self, flag: FlagInfo) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            f.write_str(self.prefix())?;
            f.write_str(flag.name_in(self))
        })
    }

    /// Displays, for people, the option that gives a flag some value: `--no-turbo`.
    pub(crate) fn setting(self, value: Shown<'_>) -> impl fmt::Display {
        fmt::from_fn(move |f| {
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
            write!(f, "{}{}{}", self.prefix(), sign.unwrap_or_default(), value.flag.name_in(self))?;
            if sign.is_none() { write!(f, "={value}") } else { Ok(()) }
        })
    }
}
