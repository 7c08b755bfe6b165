//! Types that people try first, and that a flag cannot have because they own heap memory.
//!
//! Left to the compiler, each would be seven errors about traits. As stand-ins for text they get
//! as far as the declaration's own check, which gives one error and says what to write.

use super::literal::Typed;
use super::{Constant, Encoded, Invalid, Literal, Raw, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::{fmt, marker::PhantomData};
use std::{ffi::OsString, path::PathBuf, string::String, vec::Vec};

/// Stands for whatever a declaration has written.
#[derive(Clone, Copy)]
pub struct Anything;

pub struct Encoder<L>(PhantomData<L>);

impl Literal for Anything {
    type Encoder<L> = Encoder<L>;
}

impl Encoder<Anything> {
    pub const fn encode<T>(value: T) -> Typed<Anything> {
        core::mem::forget(value);
        Typed { value: Anything, constant: Constant::Unset }
    }
}

impl Encoder<Option<Anything>> {
    pub const fn encode(_: Option<&str>) -> Typed<Option<Anything>> {
        Typed { value: None, constant: Constant::Unset }
    }
}

/// `Vec::new()` must be told the type of its items.
impl Encoder<[Anything; 0]> {
    pub const fn encode(empty: Vec<Anything>) -> Typed<[Anything; 0]> {
        Typed { value: [], constant: Encoder::<Anything>::encode(empty).constant }
    }
}

impl Literal for [Anything; 0] {
    type Encoder<L> = Encoder<L>;
}

type Text = &'static str;

macro_rules! stand_ins {
    ($([$($generics:tt)*] $owned:ty = $default:ty => $advice:literal,)*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Value for $owned {
            type Ref<'a> = &'a str;
            type Default = $default;
            type Literal = Anything;
            type Bound = Anything;
            type Borrowed = typenum::B1;

            super::made_as_read!();

            const TYPE: Type = Text::TYPE;
            const MISTAKE: Option<&'static str> = Some($advice);

            fn decode(raw: Raw<'_>) -> &str {
                Text::decode(raw)
            }

            fn encode(value: &str, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
                Text::encode(value, out)
            }

            fn read(
                text: &[u8],
                syntax: Syntax,
                out: &mut dyn Buffer<u8>,
            ) -> Result<Encoded, Invalid> {
                Text::read(text, syntax, out)
            }

            fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Text::show(raw, f)
            }
        }
    )*};
}

stand_ins! {
    [] String = Anything => "cannot hold a `String`; write `&'static str`",
    [] PathBuf = Anything => "cannot hold a `PathBuf`; write `&'static Path`",
    [] OsString = Anything => "cannot hold an `OsString`; write `&'static Path` or `&'static str`",
    [T: 'static] Vec<T> = [Anything; 0] => "cannot hold a `Vec<T>`; write `flagstone::List<T>`",
}
