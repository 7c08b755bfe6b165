//! Enums whose variants users pick by name.

use super::mistake::Part::Text;
use super::mistake::refuse;
use super::{Form, Invalid, Type};
use crate::base::{bytes, each, name};

/// Declares an enum that a flag can have. Users type a variant in any case, with `-` or `_`, or
/// by its name in Rust.
///
/// `MarkSweep` is `mark-sweep`, unless a name is given after `=`. Ranges and rules order the
/// variants as they are listed.
///
/// ```
/// use flagstone::Scalar;
///
/// flagstone::choices!(pub enum Collector { Serial, MarkSweep, G1 = "garbage-first" });
///
/// assert_eq!(Collector::parse("Mark_Sweep"), Ok(Collector::MarkSweep));
/// assert_eq!(Collector::parse("G1"), Ok(Collector::G1));
/// assert_eq!(Collector::G1.to_string(), "garbage-first");
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $vis:vis enum $enum:ident {
            $($(#[doc = $doc:expr])* $variant:ident $(= $name:literal)?),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(
            $crate::__private::Clone, $crate::__private::Copy, $crate::__private::Debug,
            $crate::__private::PartialEq, $crate::__private::Eq, $crate::__private::PartialOrd,
            $crate::__private::Ord, $crate::__private::Hash,
        )]
        #[doc = ""]
        $vis enum $enum {
            $($(#[doc = $doc])* #[doc = ""] $variant,)+
        }

        $crate::__literal!($enum, |__value| $crate::__private::Constant::Bits(__value as _));

        const _: () = {
            use $crate::__private as __p;

            const __WRITTEN: &[&[&__p::str]] = &[$(&[__p::stringify!($variant) $(, $name)?]),+];
            const __IDENTS: &[&__p::str] = &[$(__p::stringify!($variant)),+];
            const __TEXT: &[__p::u8; __p::choice::room(__WRITTEN)] =
                &__p::choice::spell(__WRITTEN, b'-');
            const __NAMES: &[&__p::str; __WRITTEN.len()] =
                &__p::choice::split(__TEXT, __p::Some(__p::stringify!($enum)));

            impl $crate::Scalar for $enum {
                type Literal = Self;

                const KIND: $crate::Type = __p::choice::kind(__p::stringify!($enum), __NAMES);
                const SNAKE_NAMES: &'static [&'static __p::str] = &__p::choice::split::<{ __WRITTEN.len() }>(
                    const { &__p::choice::spell::<{ __TEXT.len() }>(__WRITTEN, b'_') },
                    __p::None,
                );

                #[inline]
                fn from_bits(__bits: __p::u64) -> Self {
                    // The compiler sees that this is the identity, short of a bounds check.
                    if __bits >= __WRITTEN.len() as __p::u64 {
                        return [$(Self::$variant),+][0];
                    }
                    $(if __bits == Self::$variant as __p::u64 {
                        return Self::$variant;
                    })+
                    __p::core::unreachable!()
                }

                fn to_bits(self) -> __p::u64 {
                    self as _
                }

                fn parse(__text: &__p::str) -> __p::core::result::Result<Self, $crate::Invalid> {
                    __p::choice::find(__NAMES, __text.as_bytes())
                        .or_else(|_| __p::choice::find(__IDENTS, __text.as_bytes()))
                        .map(<Self as $crate::Scalar>::from_bits)
                }

                fn write(self, __f: &mut __p::core::fmt::Formatter<'_>) -> __p::core::fmt::Result {
                    __f.write_str(__NAMES[self as __p::usize])
                }
            }

            impl __p::core::fmt::Display for $enum {
                fn fmt(&self, __f: &mut __p::core::fmt::Formatter<'_>) -> __p::core::fmt::Result {
                    __f.pad(__NAMES[*self as __p::usize])
                }
            }
        };
    };
}

/// The index of `text` among `names`, in any case and with `-` and `_` alike.
pub const fn find(names: &[&str], text: &[u8]) -> Result<u64, Invalid> {
    each!(index in (0, names.len()) {
        if is_spelt(text, names[index].as_bytes()) {
            return Ok(index as u64);
        }
    });
    Err(Invalid::Malformed)
}

/// Whether `text` is `name`, in any case and with `-` and `_` alike.
#[inline(never)]
pub(crate) const fn is_spelt(mut text: &[u8], mut name: &[u8]) -> bool {
    while let ([a, more_name @ ..], [b, more_text @ ..]) = (name, text)
        && bytes::fold(*a) == bytes::fold(*b)
    {
        (name, text) = (more_name, more_text);
    }
    name.is_empty() && text.is_empty()
}

#[doc(hidden)]
pub const fn kind(name: &'static str, choices: &'static [&'static str]) -> Type {
    Type { choices, ..Type::of(Form::Choice, name, "one of") }
}

/// Writes each variant's name and a blank. A variant is its identifier and perhaps a given name.
/// The words of a derived name have `dash` between them.
const fn spell_into(variants: &[&[&str]], dash: u8, out: &mut [u8]) -> usize {
    let mut at = 0;
    each!(variant in variants => {
        at = 1 + match variant {
            [ident, given] => {
                if given.is_empty() || bytes::split_once(given.as_bytes(), b' ').1.is_some() {
                    refuse("variant `{}` needs a name of one word; use `-`", &[Text(ident)]);
                }
                bytes::copy(out, at, given.as_bytes())
            }
            _ => {
                let end = name::derive(variant[0].as_bytes(), out, at);
                each!(index in (at, end) {
                    if out[index] == b'-' {
                        out[index] = dash;
                    }
                });
                end
            }
        };
        out[at - 1] = b' ';
    });
    at
}

#[doc(hidden)]
pub const fn room(variants: &[&[&str]]) -> usize {
    let mut room = 0;
    each!(variant in variants => {
        room += spell_into(&[*variant], b'-', &mut [0; 2 * name::MAX_LEN]);
    });
    room
}

#[doc(hidden)]
pub const fn spell<const ROOM: usize>(variants: &[&[&str]], dash: u8) -> [u8; ROOM] {
    let mut out = [0; ROOM];
    spell_into(variants, dash, &mut out);
    out
}

/// Given the enum that they are `of`, it refuses two names that users could not tell apart.
#[doc(hidden)]
#[track_caller]
pub const fn split<const COUNT: usize>(
    mut text: &'static [u8],
    of: Option<&str>,
) -> [&'static str; COUNT] {
    let mut names = [""; COUNT];
    each!(index in (0, COUNT) {
        let (name, Some(rest)) = bytes::split_once(text, b' ') else { unreachable!() };
        if let Some(of) = of
            && find(names.split_at(index).0, name).is_ok()
        {
            let parts = [Text(of), Text(bytes::text(name))];
            refuse("two variants of `{}` are both typed as `{}`; rename one", &parts);
        }
        (names[index], text) = (bytes::text(name), rest);
    });
    names
}
