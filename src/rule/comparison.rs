//! The one place where two values are compared, for conditions, ranges and conflicts alike.

use crate::base::bytes;
use crate::meta::row::{Row, Texts};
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

impl Comparison {
    pub(crate) const fn holds(
        self,
        repr: Repr,
        is_optional: bool,
        left: Raw<'_>,
        right: Raw<'_>,
    ) -> bool {
        self.admits(match (left, right) {
            (Raw::Bits(left), Raw::Bits(right)) => compare_bits(repr, is_optional, left, right),
            _ => compare_bytes(left.bytes(), right.bytes()),
        })
    }

    /// [`holds`](Self::holds) for the bits of two values of a flag.
    #[inline(never)]
    pub(crate) const fn holds_in(
        self,
        texts: &Texts<'_>,
        row: &Row,
        left: u64,
        right: u64,
    ) -> bool {
        self.admits(match row.repr {
            Repr::Span => compare_bytes(texts.bytes(left), texts.bytes(right)),
            repr => compare_bits(repr, row.is_optional, left, right),
        })
    }

    const fn admits(self, outcome: u8) -> bool {
        self as u8 & outcome != 0
    }
}

#[inline]
const fn compare_bits(repr: Repr, is_optional: bool, left: u64, right: u64) -> u8 {
    let (left_key, right_key) = (key(repr, left), key(repr, right));
    match () {
        () if left_key == right_key => EQUAL,
        () if is_optional && (left_key == i64::MAX || right_key == i64::MAX) => UNORDERED,
        () if left_key < right_key => LESS,
        () => GREATER,
    }
}

/// An integer that orders as the value does, so that no soft-float code is linked. That of `None`
/// is the greatest.
#[inline]
const fn key(repr: Repr, bits: u64) -> i64 {
    match (repr, bits as i64) {
        (Repr::Unsigned, bits) => bits ^ i64::MIN,
        (Repr::Float, bits @ ..0) => i64::MIN - bits,
        (_, bits) => bits,
    }
}

const fn compare_bytes(left: Option<&[u8]>, right: Option<&[u8]>) -> u8 {
    match (left, right) {
        (Some(left), Some(right)) => match bytes::compare(left, right) {
            Ordering::Less => LESS,
            Ordering::Equal => EQUAL,
            Ordering::Greater => GREATER,
        },
        (None, None) => EQUAL,
        _ => UNORDERED,
    }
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
