//! A choice as a registry in snake case spells it.

use super::{Encoded, Invalid, Raw, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::{fmt, marker::PhantomData};

/// `V` with other names for its variants. Parsers take `-` and `_` alike, so only output differs.
pub(crate) struct SnakeCase<V>(PhantomData<V>);

impl<V: Value> Value for SnakeCase<V> {
    type Ref<'a> = V::Ref<'a>;
    type Default = V::Default;
    type Literal = V::Literal;
    type Bound = V::Bound;
    type Borrowed = V::Borrowed;

    super::made_as_read!();

    const TYPE: Type = Type { choices: V::SNAKE_CHOICES, ..V::TYPE };

    fn decode(raw: Raw<'_>) -> V::Ref<'_> {
        V::decode(raw)
    }

    fn encode(value: V::Ref<'_>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        V::encode(value, out)
    }

    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        V::read(text, syntax, out)
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match raw {
            Raw::Bits(bits) if bits < V::SNAKE_CHOICES.len() as u64 => {
                f.write_str(V::SNAKE_CHOICES[bits as usize])
            }
            _ => V::show(raw, f),
        }
    }
}
