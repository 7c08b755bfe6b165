//! Values that fit in 64 bits: the trait that the built-in types and a program's own implement.

use super::{Common, Encoded, Invalid, Literal, Raw, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::fmt;

/// A value that fits in 64 bits, and so is read with one load.
///
/// Declarations write its default, its range and its values in rules as the primitive that it
/// names in `Literal`, because const code cannot call `to_bits`.
///
/// ```
/// use flagstone::{Flag, Invalid, Scalar, Settings, Type};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// pub struct Percent(u8);
///
/// impl Scalar for Percent {
///     type Literal = u8;
///     const KIND: Type = Type::new("percent", "a percentage such as 75%");
///
///     fn from_bits(bits: u64) -> Self {
///         Self(bits as u8)
///     }
///     fn to_bits(self) -> u64 {
///         self.0.into()
///     }
///     fn parse(text: &str) -> Result<Self, Invalid> {
///         let number = text.strip_suffix('%').ok_or(Invalid::Malformed)?;
///         u8::parse(number).map(Self)
///     }
///     fn write(self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "{}%", self.0)
///     }
/// }
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Start marking when the heap is this full.
///     pub Occupancy: Percent = 45, range(1..=100);
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--occupancy=75%")?;
/// assert_eq!(settings.resolve()?.get::<Occupancy>(), Percent(75));
/// # Ok::<(), flagstone::Error>(())
/// ```
pub trait Scalar: Copy + 'static {
    /// The primitive that stands for it in declarations. That also gives its width and order.
    type Literal: Literal;

    /// Its name, and what users may type.
    const KIND: Type;
    #[doc(hidden)]
    const COMMON_AS: Option<Common> = None;
    #[doc(hidden)]
    const WRITES_AS_PRIMITIVE: bool = false;
    #[doc(hidden)]
    const SNAKE_NAMES: &'static [&'static str] = Self::KIND.choices;

    /// The inverse of [`to_bits`](Self::to_bits).
    fn from_bits(bits: u64) -> Self;

    /// Its `Literal` as 64 bits: zero-extended, sign-extended, or the bits of an `f64`.
    fn to_bits(self) -> u64;

    /// Reads what a user typed.
    ///
    /// # Errors
    ///
    /// If the text is not a value of this type.
    fn parse(text: &str) -> Result<Self, Invalid>;

    /// Writes text that [`parse`](Self::parse) reads back as the same value.
    ///
    /// # Errors
    ///
    /// If the formatter fails.
    fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    #[doc(hidden)]
    fn parse_in(text: &[u8], _: Syntax) -> Result<Self, Invalid> {
        Self::parse(super::utf8(text)?)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Scalar> Value for T {
    type Ref<'a> = T;
    type Default = T::Literal;
    type Literal = T::Literal;
    type Bound = T::Literal;
    #[doc(hidden)]
    type Borrowed = typenum::B0;

    super::made_as_read!();

    const TYPE: Type = Type { repr: T::Literal::REPR, width: T::Literal::WIDTH, ..T::KIND };
    const COMMON: Option<Common> = T::COMMON_AS;
    const IS_PRIMITIVE: bool = T::WRITES_AS_PRIMITIVE;
    const SNAKE_CHOICES: &'static [&'static str] = T::SNAKE_NAMES;

    #[inline(always)]
    fn decode(raw: Raw<'_>) -> T {
        T::from_bits(raw.bits())
    }

    fn encode(value: T, _: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        let bits = value.to_bits();
        match Self::TYPE.repr {
            super::Repr::Float if !f64::from_bits(bits).is_finite() => Err(Invalid::Malformed),
            _ if Self::TYPE.form == super::Form::Duration && bits == u64::MAX => {
                Err(Invalid::OutOfRange)
            }
            _ => Ok(Encoded::Bits(bits)),
        }
    }

    #[inline]
    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        if const { Self::IS_PRIMITIVE && matches!(T::KIND.form, super::Form::Integer) } {
            return super::integer::read(text, syntax, &Self::TYPE);
        }
        Self::encode(T::parse_in(text, syntax)?, out)
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::decode(raw).write(f)
    }
}
