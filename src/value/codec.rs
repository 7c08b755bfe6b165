//! A value type as a trait object.
//!
//! A registry holds one per flag. They have no size and share a vtable per type, so each costs
//! one relocation, and a program links the parsers of only the types that it declares.

use super::{Encoded, Form, Invalid, Raw, Repr, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::{fmt, marker::PhantomData};
use static_assertions::{assert_eq_size, assert_obj_safe};

#[doc(hidden)]
pub trait Codec: Sync {
    fn kind(&self) -> &'static Type;
    fn read(
        &self,
        text: &[u8],
        syntax: Syntax,
        out: &mut dyn Buffer<u8>,
    ) -> Result<Encoded, Invalid>;
    /// How its values are shown, unless it is a primitive. A program that shows no value then
    /// links no code for those, though it links every vtable.
    fn own_show(&self) -> Option<Show>;
}

type Show = fn(Raw<'_>, &mut fmt::Formatter<'_>) -> fmt::Result;

impl dyn Codec {
    pub(crate) fn show(&self, raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let primitive = || match (self.kind().form, self.kind().repr) {
            (Form::Switch, _) => bool::show as Show,
            (_, Repr::Span) => <&str>::show,
            (_, Repr::Signed) => i64::show,
            _ => u64::show,
        };
        self.own_show().unwrap_or_else(primitive)(raw, f)
    }
}

assert_obj_safe!(Codec);
assert_eq_size!(CodecOf<u64>, ());

/// The objects of a type and of its `Option`, if this crate has compiled their code already.
pub type Precompiled = Option<[&'static dyn Codec; 2]>;

/// Implements [`Codec`] with the functions of a [`Value`].
macro_rules! codec {
    (impl [$($generics:tt)*] $object:ty as $value:ty) => {
        impl<$($generics)*> Codec for $object {
            #[inline(never)]
            fn kind(&self) -> &'static Type {
                &<$value>::TYPE
            }

            #[inline(never)]
            fn read(
                &self,
                text: &[u8],
                syntax: Syntax,
                out: &mut dyn Buffer<u8>,
            ) -> Result<Encoded, Invalid> {
                <$value>::read(text, syntax, out)
            }

            #[inline(never)]
            fn own_show(&self) -> Option<Show> {
                const { if <$value>::IS_PRIMITIVE { None } else { Some(<$value>::show as Show) } }
            }
        }
    };
    ($($name:ident: $value:ty,)*) => {$(
        pub(super) const $name: Precompiled = {
            struct Plain;
            struct Optional;
            codec!(impl [] Plain as $value);
            codec!(impl [] Optional as Option<$value>);
            Some([&Plain, &Optional])
        };
    )*};
}

struct CodecOf<V>(PhantomData<fn() -> V>);

codec!(impl [V: Value] CodecOf<V> as V);

// The commonest types, so that a user's crate need not compile them again.
codec! {
    BOOL: bool,
    STR: &'static str,
    U32: u32,
    I32: i32,
    U64: u64,
    USIZE: usize,
    F64: f64,
}

pub(crate) const fn codec_of<V: Value>() -> &'static dyn Codec {
    match V::PRECOMPILED {
        Some([plain, _]) => plain,
        None => const { &CodecOf::<V>(PhantomData) },
    }
}
