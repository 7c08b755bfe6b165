//! The one place where two values are compared, for conditions, ranges and conflicts alike.

use crate::base::bytes;
use crate::value::{Raw, Repr};
use core::cmp::Ordering;
use core::fmt;

// The outcomes of comparing two values. A comparison is the set of outcomes that satisfy it.
const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

/// How a condition compares a flag with a value. `None` is neither less nor greater than anything.
///
/// ```
/// assert_eq!(flagstone::Comparison::AtMost.to_string(), "<=");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Comparison {
    /// `==`
    Equal = EQUAL,
    /// `!=`
    NotEqual = LESS | GREATER | UNORDERED,
    /// `<`
    Less = LESS,
    /// `<=`
    AtMost = LESS | EQUAL,
    /// `>`
    Greater = GREATER,
    /// `>=`
    AtLeast = GREATER | EQUAL,
}

const fn outcome(less: bool, equal: bool) -> u8 {
    match (less, equal) {
        (true, _) => LESS,
        (_, true) => EQUAL,
        _ => GREATER,
    }
}

impl Comparison {
    #[inline]
    pub(crate) const fn holds(
        self,
        repr: Repr,
        is_optional: bool,
        left: Raw<'_>,
        right: Raw<'_>,
    ) -> bool {
        let outcome = match (left, right) {
            (Raw::Bits(left), Raw::Bits(right)) => match repr {
                _ if left == right => EQUAL,
                _ if is_optional && (left == repr.unset() || right == repr.unset()) => UNORDERED,
                Repr::Signed => outcome((left as i64) < right as i64, false),
                Repr::Float => {
                    outcome(float_key(left) < float_key(right), float_key(left) == float_key(right))
                }
                _ => outcome(left < right, false),
            },
            _ => match (left.bytes(), right.bytes()) {
                (Some(left), Some(right)) => {
                    let order = bytes::compare(left, right);
                    outcome(matches!(order, Ordering::Less), matches!(order, Ordering::Equal))
                }
                (None, None) => EQUAL,
                _ => UNORDERED,
            },
        };
        self as u8 & outcome != 0
    }
}

/// An integer that orders as the finite float does, so that no soft-float code is linked.
const fn float_key(bits: u64) -> i64 {
    let magnitude = bits as i64 & i64::MAX;
    if (bits as i64) < 0 { -magnitude } else { magnitude }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}
