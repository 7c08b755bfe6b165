//! Finite floats. Both widths are kept as the bits of an `f64`.

use super::{Common, Constant, Form, Invalid, Repr, Scalar, Syntax, Type};
use core::fmt;

const TOO_SMALL: Invalid = Invalid::Because("it is too close to zero to be held");

/// Whether a digit before the exponent is not zero.
fn has_magnitude(text: &str) -> bool {
    text.bytes()
        .take_while(|byte| !matches!(byte, b'e' | b'E'))
        .any(|byte| matches!(byte, b'1'..=b'9'))
}

macro_rules! floats {
    ($($float:ident $(in $common:ident)?),*) => {$(
        crate::__literal!(
            $float {
                const REPR: Repr = Repr::Float;
                const WIDTH: usize = 8;
            },
            |value| Constant::Bits((value as f64).to_bits())
        );

        impl Scalar for $float {
            type Literal = Self;

            const KIND: Type =
                Type::of(Form::Float, stringify!($float), "a finite number such as 0.25 or 1e-3");

            $(const COMMON_AS: Option<Common> = Some(Common::$common);)?

            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                f64::from_bits(bits) as Self
            }

            fn to_bits(self) -> u64 {
                f64::from(self).to_bits()
            }

            fn parse(text: &str) -> Result<Self, Invalid> {
                match text.parse::<Self>() {
                    Ok(value) if value == 0.0 && has_magnitude(text) => Err(TOO_SMALL),
                    Ok(value) if value.is_finite() => Ok(value),
                    _ => Err(Invalid::Malformed),
                }
            }

            fn write(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(&self, f)
            }

            fn parse_in(text: &[u8], syntax: Syntax) -> Result<Self, Invalid> {
                match <Self as Scalar>::parse(super::utf8(text)?)? {
                    value if syntax.hotspot && value.is_subnormal() => Err(TOO_SMALL),
                    value => Ok(value),
                }
            }
        }
    )*};
}

floats!(f32, f64 in F64);
