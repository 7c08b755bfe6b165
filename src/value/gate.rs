//! Makes a type that no flag can have one error.
//!
//! The compiler would report the missing [`Value`] at each use of the type. So a group mentions each
//! of its types once, in one constant, and every other use goes through a [`Gate`] on that constant.

use super::Value;

/// Mentioning this function demands `Value`. A type can hide it with one that has a better error.
#[doc(hidden)]
pub trait ValueCheck {
    fn __check_value<V: Value + ?Sized>() {}
}

impl<T: ?Sized> ValueCheck for T {}

#[doc(hidden)]
pub struct Gate<const IS_OPEN: bool>;

/// Gives `T` back.
#[doc(hidden)]
pub trait Pass<T: ?Sized> {
    type Type: ?Sized;
}

impl<T: ?Sized> Pass<T> for Gate<true> {
    type Type = T;
}
