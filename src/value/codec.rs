//! A value type as a trait object.
//!
//! A registry holds one per flag. They have no size and share a vtable per type, so each costs
//! one relocation, and a program links the parsers of only the types that it declares.

use super::{Encoded, Invalid, Raw, Syntax, Type, Value};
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
    fn show(&self, raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

assert_obj_safe!(Codec);
assert_eq_size!(CodecOf<u64>, ());

pub(crate) struct CodecOf<V>(PhantomData<fn() -> V>);

impl<V: Value> CodecOf<V> {
    pub(crate) const OBJECT: &'static dyn Codec = &Self(PhantomData);
}

impl<V: Value> Codec for CodecOf<V> {
    fn kind(&self) -> &'static Type {
        &V::TYPE
    }

    fn read(
        &self,
        text: &[u8],
        syntax: Syntax,
        out: &mut dyn Buffer<u8>,
    ) -> Result<Encoded, Invalid> {
        V::read(text, syntax, out)
    }

    fn show(&self, raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        V::show(raw, f)
    }
}
