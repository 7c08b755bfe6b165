//! `Option` of any value. `Option<bool>` is V8's tri-state.

use super::{Common, Encoded, Invalid, Raw, Repr, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::fmt;

/// Refuses the one value whose bits stand for `None`.
fn distinct<T: Value>(encoded: Encoded) -> Result<Encoded, Invalid> {
    match encoded {
        Encoded::Bits(bits) if bits == T::TYPE.repr.unset() => Err(Invalid::OutOfRange),
        _ => Ok(encoded),
    }
}

/// Whether `text` is `word`, or another way to write the same number, as `0s` is of `0`.
fn means<T: Value>(word: &str, text: &[u8], syntax: Syntax) -> bool {
    if T::TYPE.is_text() {
        return word.as_bytes() == text;
    }
    let bits = |text| super::read_bits::<T>(text, syntax).ok();
    super::choice::is_spelt(text, word.as_bytes())
        || bits(text).is_some_and(|own| bits(word.as_bytes()) == Some(own))
}

impl<T: Value> Value for Option<T> {
    type Ref<'a> = Option<T::Ref<'a>>;
    type Made<'a> = Option<T::Made<'a>>;
    type Default = Option<T::Default>;
    type DefaultEncoder = super::literal::Encoder<Self::Default>;
    type Literal = Option<T::Literal>;
    type Bound = T::Bound;
    type Borrowed = T::Borrowed;

    const TYPE: Type = {
        assert!(
            !T::TYPE.optional && !T::TYPE.list,
            "a flag cannot be an option of an option or of a list"
        );
        let limits = match T::TYPE.limits {
            Some((min, max)) if max == T::TYPE.repr.unset() => Some((min, max - 1)),
            limits => limits,
        };
        Type { optional: true, limits, ..T::TYPE }
    };
    const COMMON: Option<Common> = T::COMMON;
    const MISTAKE: Option<&'static str> = T::MISTAKE;
    const SNAKE_CHOICES: &'static [&'static str] = T::SNAKE_CHOICES;

    #[inline(always)]
    fn decode(raw: Raw<'_>) -> Self::Ref<'_> {
        match raw {
            Raw::Unset => None,
            Raw::Bits(bits) if bits == const { T::TYPE.repr.unset() } => None,
            _ => Some(T::decode(raw)),
        }
    }

    fn encode(value: Self::Ref<'_>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        match (value, T::TYPE.repr) {
            (Some(value), _) => distinct::<T>(T::encode(value, out)?),
            (None, Repr::Span) => Ok(Encoded::Unset),
            (None, repr) => Ok(Encoded::Bits(repr.unset())),
        }
    }

    fn encode_made(value: Self::Made<'_>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        match value {
            Some(value) => distinct::<T>(T::encode_made(value, out)?),
            None => Self::encode(None, out),
        }
    }

    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        if T::TYPE.is_text() && syntax.hotspot && text.is_empty() {
            return Ok(Encoded::Unset);
        }
        let words = syntax.notation.and_then(|notation| notation.none).unwrap_or_default();
        if words.iter().any(|word| means::<T>(word, text, syntax)) {
            return Self::encode(None, out);
        }
        match T::read(text, syntax, out) {
            Err(Invalid::Malformed)
                if !T::TYPE.is_switch() && super::choice::is_spelt(text, b"none") =>
            {
                Self::encode(None, out)
            }
            read => distinct::<T>(read?),
        }
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::decode(raw) {
            Some(_) => T::show(raw, f),
            None => f.write_str("none"),
        }
    }
}
