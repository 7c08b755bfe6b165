//! Turns what a declaration writes into untyped data at compile time.
//!
//! Const code cannot call a trait's methods. So each literal type names an encoder: a type whose
//! inherent `const fn` the macros reach through the trait.

use super::{Assignment, Launch, OPAQUE, Raw, Repr};
use crate::cell::kept::DeclaredValue;

/// A type in which declarations write defaults, bounds and the values in rules.
///
/// A program's own [`Scalar`](super::Scalar) picks one of the primitive types, as its example does.
pub trait Literal: Copy + 'static {
    #[doc(hidden)]
    type Encoder<L>;
    #[doc(hidden)]
    const REPR: Repr = Repr::Unsigned;
    #[doc(hidden)]
    const WIDTH: usize = size_of::<Self>();
}

impl<T: Literal> Literal for Option<T> {
    type Encoder<L> = T::Encoder<L>;
}

/// The type whose `encode` takes an `L`.
pub type Encoder<L> = <L as Literal>::Encoder<L>;

/// A literal without its type.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Constant {
    Bits(u64),
    Unset,
    Text(&'static str),
    /// A 128-bit integer, in an order that a dictionary would keep.
    Wide([u8; 16]),
    Items(&'static [&'static str]),
    /// A switch whose default follows its stage.
    Feature(Launch),
    /// A switch that is off, and what turning it on sets.
    Preset(&'static [Assignment]),
    /// The default of a `Parsed`, where that is not text.
    Value(DeclaredValue),
}

impl Constant {
    pub(crate) const fn raw(&self, repr: Repr) -> Raw<'_> {
        match self {
            Self::Bits(bits) => Raw::Bits(*bits),
            Self::Unset if matches!(repr, Repr::Span) => Raw::Unset,
            Self::Unset => Raw::Bits(repr.unset()),
            Self::Text(text) => Raw::Text(text),
            Self::Wide(bytes) => Raw::Bytes(bytes),
            Self::Items(items) => Raw::Items(items),
            Self::Feature(launch) => Raw::Bits(launch.is_on() as u64),
            Self::Preset(_) => Raw::Bits(0),
            Self::Value(_) => Raw::Text(OPAQUE),
        }
    }

    /// As [`raw`](Self::raw), with the object that only run-time code can reach.
    #[inline]
    pub(crate) fn lasting(&self, repr: Repr) -> Raw<'_> {
        if let Self::Value(value) = self { Raw::Kept(value.get()) } else { self.raw(repr) }
    }
}

/// A literal both with and without its type.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Typed<L> {
    pub value: L,
    pub constant: Constant,
}

/// Implements [`Literal`], given how a value becomes a [`Constant`].
#[doc(hidden)]
#[macro_export]
macro_rules! __literal {
    ($literal:ty $({ $($items:tt)* })?, |$value:ident| $constant:expr) => {
        const _: () = {
            use $crate::__private::{Constant as __Constant, Typed as __Typed};
            use $crate::__private::core::ops::RangeInclusive as __Range;
            use $crate::__private::core::option::Option as __Option;

            pub struct __Encoder<L>(L);

            impl $crate::value::Literal for $literal {
                type Encoder<L> = __Encoder<L>;
                $($($items)*)?
            }

            #[allow(dead_code)]
            impl __Encoder<$literal> {
                pub const fn encode($value: $literal) -> __Typed<$literal> {
                    __Typed { value: $value, constant: $constant }
                }

                pub const fn range(__range: __Range<$literal>) -> [__Typed<$literal>; 2] {
                    [Self::encode(*__range.start()), Self::encode(*__range.end())]
                }
            }

            #[allow(dead_code)]
            impl __Encoder<__Option<$literal>> {
                pub const fn encode(__value: __Option<$literal>) -> __Typed<__Option<$literal>> {
                    let __constant = match __value {
                        __Option::Some(__inner) => __Encoder::<$literal>::encode(__inner).constant,
                        __Option::None => __Constant::Unset,
                    };
                    __Typed { value: __value, constant: __constant }
                }
            }
        };
    };
}
