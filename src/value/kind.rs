//! A value type as plain data, for const code and for reports.

use super::Raw;
use crate::base::{bytes, each};
use crate::cell::Record;

/// What sort of value a type holds.
///
/// ```
/// use flagstone::value::{Form, Value};
/// assert_eq!(<Option<u8>>::TYPE.form(), Form::Integer);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// On or off.
    Switch,
    /// A whole number.
    Integer,
    /// A finite floating-point number.
    Float,
    /// A number of bytes.
    Size,
    /// A span of time.
    Duration,
    /// The permissions of a file.
    FileMode,
    /// One of a few names.
    Choice,
    /// Any UTF-8.
    Text,
    /// Any bytes that name a file.
    Path,
    /// Text that another type's `FromStr` accepts.
    Parsed,
    /// A program's own [`Scalar`](super::Scalar).
    Custom,
}

/// How the 64 bits that stand for a value are read and ordered.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    Unsigned,
    /// Sign-extended.
    Signed,
    /// The bits of an `f64`.
    Float,
    /// They locate bytes, which are ordered as a dictionary would.
    Span,
}

impl Repr {
    /// The bits that stand for `None`.
    #[inline(always)]
    pub(crate) const fn unset(self) -> u64 {
        match self {
            Self::Unsigned | Self::Span => u64::MAX,
            Self::Signed | Self::Float => i64::MAX as u64,
        }
    }
}

/// The description of a value type.
///
/// ```
/// use flagstone::value::Value;
/// let kind = <Option<u32>>::TYPE;
/// assert_eq!((kind.name(), kind.is_optional()), ("u32", true));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub(crate) name: &'static str,
    pub(crate) expected: &'static str,
    pub(crate) choices: &'static [&'static str],
    /// The bits of the least and greatest values, where an error can usefully give them.
    pub(crate) limits: Option<(u64, u64)>,
    pub(crate) form: Form,
    pub(crate) repr: Repr,
    /// The bytes that a scalar's bits need.
    pub(crate) width: usize,
    pub(crate) optional: bool,
    /// Whether it is kept as a list, as a map is too.
    pub(crate) list: bool,
    pub(crate) map: Option<&'static super::map::Mapping>,

    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    pub(crate) keeper: Option<&'static super::Keeper>,
}

impl Type {
    /// Describes a program's own type: its `name` for help, and what an error says is `expected`.
    pub const fn new(name: &'static str, expected: &'static str) -> Self {
        Self::of(Form::Custom, name, expected)
    }

    pub(crate) const fn of(form: Form, name: &'static str, expected: &'static str) -> Self {
        let (choices, limits, repr) = (&[], None, Repr::Span);
        Self {
            name,
            expected,
            choices,
            limits,
            form,
            repr,
            width: 0,
            optional: false,
            list: false,
            map: None,

            #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
            keeper: None,
        }
    }

    /// The name of the type, or of the items in a list or an option.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What users may type, such as "a size such as 64m".
    pub const fn expected(&self) -> &'static str {
        self.expected
    }

    /// The sort of value, or of the items in a list or an option.
    pub const fn form(&self) -> Form {
        self.form
    }

    /// The names that a choice accepts; otherwise none.
    pub const fn choices(&self) -> &'static [&'static str] {
        self.choices
    }

    /// Whether the value can be `None`.
    pub const fn is_optional(&self) -> bool {
        self.optional
    }

    /// Whether the value is a list, or a map, which users write as a list of `key=value`.
    pub const fn is_list(&self) -> bool {
        self.list
    }

    /// Whether the value is a map. The other methods then describe its values.
    pub const fn is_map(&self) -> bool {
        self.map.is_some()
    }

    /// Whether the flag is turned on and off without a value.
    pub const fn is_switch(&self) -> bool {
        matches!(self.form, Form::Switch) && !self.list
    }

    /// Whether the bytes of a value, or of an item, are the text that a user would type.
    pub(crate) const fn is_text(&self) -> bool {
        matches!(self.form, Form::Text | Form::Path | Form::Parsed)
    }

    /// Whether declarations write it as text that only run-time code can check.
    pub(crate) const fn has_unchecked_literals(&self) -> bool {
        matches!(self.form, Form::Parsed) || (self.list && !self.is_text()) || self.is_map()
    }

    /// Whether one atomic load reads it.
    pub(crate) const fn fits_a_word(&self) -> bool {
        const WORD: usize = size_of::<usize>();
        match self.repr {
            Repr::Span => false,
            _ if WORD >= 8 => true,
            Repr::Unsigned if self.optional => self.width < WORD,
            _ => self.width <= WORD && !self.optional,
        }
    }

    /// The bits of a value that was stored in a word.
    #[inline(always)]
    pub(crate) const fn widen(&self, word: usize) -> u64 {
        match self.optional || matches!(self.repr, Repr::Signed) {
            true => word as isize as u64,
            false => word as u64,
        }
    }

    /// The value in a record. A scalar that is wider than a word is there as eight bytes.
    #[inline(always)]
    pub(crate) fn unpack<'a>(&self, record: Record<'a>) -> Raw<'a> {
        let raw = Raw::from(record);
        match raw.bytes().and_then(<[u8]>::first_chunk) {
            Some(bytes) if self.repr != Repr::Span => Raw::Bits(u64::from_le_bytes(*bytes)),
            _ => raw,
        }
    }

    /// Stands for the type in the fingerprint.
    pub(crate) const fn digest(&self) -> u64 {
        let shape = self.optional as u64 | (self.list as u64) << 1 | (self.is_map() as u64) << 2;
        let mut digest = bytes::mix_bytes(shape, self.name.as_bytes());
        each!(choice in self.choices => {
            digest = bytes::mix_bytes(digest, choice.as_bytes());
        });
        digest
    }
}

/// The types that most flags have. This crate compiles their code, so that no user's crate has to.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Common {
    Bool,
    Str,
    U32,
    I32,
    U64,
    Usize,
    F64,
}
