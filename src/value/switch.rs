//! Booleans.

use super::{Common, Constant, Form, Invalid, Scalar, Syntax, Type, choice};
use core::fmt;

pub(crate) const fn parse(text: &[u8]) -> Result<bool, Invalid> {
    match choice::find(&["false", "true", "no", "yes", "off", "on", "0", "1", "n", "y"], text) {
        Ok(index) => Ok(index % 2 == 1),
        Err(invalid) => Err(invalid),
    }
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
