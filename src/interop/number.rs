//! The numbers of a document as text, without a heap.

use arrayvec::ArrayString;
use core::fmt::{self, Write};

/// It has room for any integer or float.
pub(super) type Numeral = ArrayString<48>;

pub(super) fn numeral(number: impl fmt::Debug) -> Numeral {
    let mut text = Numeral::new();
    write!(text, "{number:?}").expect("a numeral has room for any number");
    text
}

/// The digits of a number such as `1e+06` or `2.50e1`, if it is whole and 128 bits hold it.
pub(super) fn as_integer(number: &str) -> Option<Numeral> {
    let (is_negative, number) = number.strip_prefix('-').map_or((false, number), |n| (true, n));
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // The digits that stand before the point once the exponent has moved it.
    let mut places = i64::try_from(whole.len()).ok()?.checked_add(exponent.parse().ok()?)?;
    let mut value = 0_u128;
    for digit in whole.chars().chain(fraction.chars()) {
        match digit.to_digit(10)? {
            digit if places > 0 => value = value.checked_mul(10)?.checked_add(digit.into())?,
            0 => {}
            _ => return None,
        }
        places = places.saturating_sub(1);
    }
    if value == 0 {
        return Some(numeral(0));
    }
    let value = value.checked_mul(10_u128.checked_pow(places.max(0).try_into().ok()?)?)?;
    Some(numeral(format_args!("{}{value}", if is_negative { "-" } else { "" })))
}
