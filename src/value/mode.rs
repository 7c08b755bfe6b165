//! Permissions, which people write in octal.

use super::{Form, Invalid, Scalar, Type};
use core::{fmt, str::FromStr};

const ALL: u32 = 0o7777;

/// The permissions of a file, or a mask of them. Users type `640`, `0640` or `0o640`, and all are
/// octal. A declaration writes `0o640`.
///
/// ```
/// use flagstone::{Flag, value::FileMode};
///
/// flagstone::registry! {
///     pub Server: ();
///     /// Who may read the log.
///     pub LogMode: FileMode = 0o600;
/// }
/// assert_eq!(LogMode::get().to_string(), "0600");
/// assert_eq!("640".parse().map(FileMode::bits), Ok(0o640));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileMode(u32);

impl FileMode {
    /// The mode with these bits, unless one is above `0o7777`.
    pub const fn new(bits: u32) -> Option<Self> {
        if bits <= ALL { Some(Self(bits)) } else { None }
    }

    /// Its bits, as `chmod` takes them.
    pub const fn bits(self) -> u32 {
        self.0
    }
}

impl Scalar for FileMode {
    type Literal = u32;

    const KIND: Type = Type {
        limits: Some((0, ALL as u64)),
        ..Type::of(Form::FileMode, "mode", "an octal mode such as 640")
    };

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        Self(bits as u32)
    }

    fn to_bits(self) -> u64 {
        self.0.into()
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        let digits = text.strip_prefix("0o").unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|digit| matches!(digit, b'0'..=b'7')) {
            return Err(Invalid::Malformed);
        }
        u32::from_str_radix(digits, 8).ok().and_then(Self::new).ok_or(Invalid::OutOfRange)
    }

    fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self, f)
    }
}

impl FromStr for FileMode {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        Self::parse(text)
    }
}

impl fmt::Display for FileMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0{:03o}", self.0)
    }
}

impl fmt::Debug for FileMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FileMode({:#o})", self.0)
    }
}
