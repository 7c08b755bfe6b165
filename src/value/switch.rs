//! Booleans.

use super::{Common, Constant, Form, Invalid, Scalar, Syntax, Type, choice::is_spelt};
use crate::base::FAST;
use core::fmt;

pub(crate) const fn parse(text: &[u8]) -> Result<bool, Invalid> {
    // A table of these words would hold pointers, which the loader must relocate at each start.
    Ok(match text {
        [b'1' | b'y' | b'Y'] => true,
        [b'0' | b'n' | b'N'] => false,
        b"true" if FAST => true,
        b"false" if FAST => false,
        _ if is_spelt(text, b"true") || is_spelt(text, b"yes") || is_spelt(text, b"on") => true,
        _ if is_spelt(text, b"false") || is_spelt(text, b"no") || is_spelt(text, b"off") => false,
        _ => return Err(Invalid::Malformed),
    })
}

crate::__literal!(bool, |value| Constant::Bits(value as u64));

impl Scalar for bool {
    type Literal = Self;

    const KIND: Type = Type::of(Form::Switch, "bool", "true, false, yes, no, on, off, 1 or 0");

    const COMMON_AS: Option<Common> = Some(Common::Bool);
    const WRITES_AS_PRIMITIVE: bool = true;

    #[inline(always)]
    fn from_bits(bits: u64) -> Self {
        bits != 0
    }

    fn to_bits(self) -> u64 {
        self.into()
    }

    fn parse(text: &str) -> Result<Self, Invalid> {
        parse(text.as_bytes())
    }

    fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self { "true" } else { "false" })
    }

    fn parse_in(text: &[u8], _: Syntax) -> Result<Self, Invalid> {
        parse(text)
    }
}
