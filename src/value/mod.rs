//! The types that a flag can have.
//!
//! | Declared as | Read as | Typed in a declaration as | Typed by users as |
//! |---|---|---|---|
//! | `bool` | itself | `true` | `true`, `no`, `on`, `0` |
//! | `u8` to `u128`, `i8` to `i128` | itself | `4096` | `4096`, `0x1000`, `0o640`, `4_096` |
//! | `f32`, `f64` | itself | `0.5` | `0.5`, `5e-1` |
//! | [`Size`] | itself | `Size::mib(64)` | `64m`, `1.5 GiB` |
//! | [`Duration`](core::time::Duration) | itself | `Duration::from_secs(5)` | `250ms`, `1h30m` |
//! | [`FileMode`] | itself | `0o640` | `640`, `0640` |
//! | an enum from [`choices!`](crate::choices) | itself | `Collector::MarkSweep` | `mark-sweep` |
//! | `&'static str` | `&str` | `"text"` | anything |
//! | `&'static Path` | `&Path` | `"a/b"` | anything, not only UTF-8 |
//! | `Parsed<T>` | `&T` | `"127.0.0.1:80"`, `&VALUE` | what `T: FromStr` takes |
//! | [`List<T>`] | [`Items`] | `&["a", "b"]` | one item each time |
//! | [`Map<T>`] | [`Entries`] | `&["a=1", "b=2"]` | `a=1,b=2` |
//! | `Option<T>` | `Option` | `None`, `Some(..)` | as `T`; `none` for numbers and enums |
//! | your own [`Scalar`] | itself | its `Literal` | what its `parse` takes |
//!
//! An optional 64-bit integer gives up its type's largest value to stand for `None`.

pub(crate) mod choice;

mod datum;
mod duration;
mod feature;
mod float;
pub(crate) mod gate;
mod id;
pub(crate) mod integer;
mod keeper;
mod kind;
pub(crate) mod list;
pub(crate) mod literal;
pub(crate) mod map;
pub(crate) mod mistake;
mod mode;
mod optional;
pub(crate) mod packing;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod parsed;
#[cfg(feature = "std")]
pub(crate) mod path;
mod preset;
pub(crate) mod reason;
mod scalar;
pub(crate) mod size;
pub(crate) mod snake_case;
pub(crate) mod switch;
pub(crate) mod syntax;
mod text;

pub use datum::{Data, Datum, KeyedData};
pub use feature::{Family, Feature, Launch, Stage};
pub use id::FlagId;
pub use kind::{Form, Type};
pub use list::{Items, List};
pub use literal::Literal;
pub use map::{Entries, Map};
pub use mode::FileMode;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use parsed::Parsed;
pub use preset::{Bundle, Preset};
pub use scalar::Scalar;
pub use size::Size;

pub(crate) use keeper::{Keeper, KeptSet, OPAQUE, without_mark};
pub(crate) use kind::{Common, Repr};
pub(crate) use literal::Constant;
#[doc(hidden)]
pub use {preset::Assignment, syntax::Syntax};

use crate::base::buffer::{Buffer, Full};
use crate::cell::Record;
use crate::cell::kept::{KeptRef, Lent, Tag};
use core::fmt;

/// A type that a flag can have. To add one, implement [`Scalar`] or use `Parsed`; each has an
/// example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a type that a flag can have",
    label = "a flag cannot hold this",
    note = "write `&'static str` for a `String`, `&'static Path` for a `PathBuf`, and `List<T>` for a `Vec<T>`",
    note = "declare an enum of plain names inside `flagstone::choices!`",
    note = "wrap any other `T` as `Parsed<T>`, which needs `T: FromStr + Display + Debug + Clone + PartialEq + Send + Sync`"
)]
pub trait Value: 'static {
    /// What reading the flag gives, and what a typed setter takes.
    type Ref<'a>;
    /// What a computed default returns. That is what a read gives, but a `T` for a `Parsed<T>`.
    type Made<'a>;
    /// How a declaration writes the default.
    type Default: Literal;
    #[doc(hidden)]
    type DefaultEncoder;
    /// How a rule writes a value.
    type Literal: Literal;
    /// How a declaration writes the ends of a range.
    type Bound: Literal;
    /// `B1` if the value is kept as bytes, so that a live one must be lent.
    #[doc(hidden)]
    type Borrowed: typenum::Bit;

    /// The type as help and errors describe it.
    const TYPE: Type;
    #[doc(hidden)]
    const COMMON: Option<Common> = None;
    /// Whether it is shown as a `bool`, a `&str` or a 64-bit integer would be.
    #[doc(hidden)]
    const IS_PRIMITIVE: bool = false;
    /// Why a flag cannot have it after all.
    #[doc(hidden)]
    const MISTAKE: Option<&'static str> = None;
    #[doc(hidden)]
    const IS_PRESET: bool = false;
    /// The names of a choice, with underscores in those that are derived.
    #[doc(hidden)]
    const SNAKE_CHOICES: &'static [&'static str] = Self::TYPE.choices;
    /// The type of the one object that each value has.
    #[doc(hidden)]
    const TAG: Option<Tag> = None;

    /// Reads a slot of a [`Values`](crate::Values).
    #[doc(hidden)]
    #[inline(always)]
    fn lend(slot: Lent<'_>) -> Self::Ref<'_> {
        Self::decode(slot.kept().into())
    }
    #[doc(hidden)]
    fn encode_made(value: Self::Made<'_>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid>;
    #[doc(hidden)]
    fn decode(raw: Raw<'_>) -> Self::Ref<'_>;
    #[doc(hidden)]
    fn encode(value: Self::Ref<'_>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid>;
    #[doc(hidden)]
    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid>;
    /// Writes the canonical text, which `read` takes back. Text types escape what is invisible.
    #[doc(hidden)]
    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

/// The parts of [`Value`] for a type that is made as it is read, and has a literal for its default.
macro_rules! made_as_read {
    () => {
        type Made<'a> = Self::Ref<'a>;
        type DefaultEncoder = $crate::value::literal::Encoder<Self::Default>;

        fn encode_made(
            value: Self::Made<'_>,
            out: &mut dyn Buffer<u8>,
        ) -> Result<Encoded, Invalid> {
            Self::encode(value, out)
        }
    };
}
use made_as_read;

/// Why text is not a value. See [`Scalar`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalid {
    /// It is not in the type's syntax. The error says what the type expects.
    Malformed,
    /// It is well formed, but the type cannot hold it.
    OutOfRange,
    /// It is wrong for this reason.
    Because(&'static str),
    /// The store has no room for it.
    #[doc(hidden)]
    NoRoom,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "it is not in the type's syntax",
            Self::OutOfRange => "it is out of range",
            Self::Because(reason) => reason,
            Self::NoRoom => "there is no room for it",
        })
    }
}

impl core::error::Error for Invalid {}

impl From<Full> for Invalid {
    fn from(_: Full) -> Self {
        Self::NoRoom
    }
}

/// Where an encoder has put a value.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Encoded {
    Bits(u64),
    /// Its bytes were added to the buffer.
    Appended,
    /// It is `None` of a type that is kept as bytes.
    Unset,
}

impl Encoded {
    pub(crate) const fn bits(self) -> u64 {
        if let Self::Bits(bits) = self { bits } else { 0 }
    }
}

/// A value without its type.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Raw<'a> {
    Bits(u64),
    Unset,
    Bytes(&'a [u8]),
    Text(&'a str),
    /// A list as a declaration writes it. Everywhere else a list is packed into bytes.
    Items(&'a [&'a str]),
    /// Text on the heap, with the object that it stands for if it has one.
    Kept(KeptRef<'a>),
}

impl<'a> Raw<'a> {
    #[inline(always)]
    pub(crate) const fn bits(self) -> u64 {
        if let Self::Bits(bits) = self { bits } else { 0 }
    }

    #[inline]
    pub(crate) const fn bytes(self) -> Option<&'a [u8]> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Text(text) => Some(text.as_bytes()),
            Self::Kept(kept) => Some(kept.bytes()),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn kept(self) -> Option<KeptRef<'a>> {
        if let Self::Kept(kept) = self { Some(kept) } else { None }
    }

    /// The item of this list that is at `index` and has `text`.
    #[inline]
    pub(crate) fn item(self, index: usize, text: &'a [u8]) -> Self {
        self.kept().and_then(|list| list.item(index)).map_or(Self::Bytes(text), Self::Kept)
    }

    #[inline]
    pub(crate) fn text(self) -> &'a str {
        match self {
            Self::Text(text) => text,
            Self::Kept(kept) => kept.text().unwrap_or("\u{fffd}"),
            _ => crate::base::bytes::text(self.bytes().unwrap_or_default()),
        }
    }
}

impl PartialEq for Raw<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bits(left), Self::Bits(right)) => left == right,
            _ => self.bytes() == other.bytes(),
        }
    }
}

impl<'a> From<Option<KeptRef<'a>>> for Raw<'a> {
    #[inline(always)]
    fn from(kept: Option<KeptRef<'a>>) -> Self {
        kept.map_or(Self::Unset, Self::Kept)
    }
}

impl<'a> From<Record<'a>> for Raw<'a> {
    #[inline]
    fn from(record: Record<'a>) -> Self {
        match record {
            Record::Unset => Self::Unset,
            Record::Bytes(bytes) => Self::Bytes(bytes),
            Record::Text(text) => Self::Text(text),
        }
    }
}

/// Reads a value that is kept as bits, and so needs no room.
#[inline]
fn read_bits<T: Value>(text: &[u8], syntax: Syntax) -> Result<u64, Invalid> {
    match T::read(text, syntax, &mut arrayvec::ArrayVec::<u8, 0>::new())? {
        Encoded::Bits(bits) => Ok(bits),
        Encoded::Appended | Encoded::Unset => Err(Invalid::NoRoom),
    }
}

fn utf8(text: &[u8]) -> Result<&str, Invalid> {
    crate::base::bytes::utf8(text).ok_or(Invalid::Because("it is not valid UTF-8"))
}
