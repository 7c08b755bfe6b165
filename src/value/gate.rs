//! Makes a type that no flag can have one error.
//!
//! The compiler would report the missing [`Value`] at each use of the type. So a group mentions each
//! of its types once, in one constant, and every other use goes through a [`Gate`] on that constant.

use super::Value;
use core::marker::PhantomData;

/// Mentioning `TypeCheck::<V>::demand::<V>` demands `Value`. For a type that has a better error, an
/// inherent function hides that of [`ValueCheck`].
#[doc(hidden)]
pub struct TypeCheck<V: ?Sized>(PhantomData<V>);

#[doc(hidden)]
pub trait ValueCheck {
    fn demand<V: Value + ?Sized>() {}
}

impl<V: ?Sized> ValueCheck for TypeCheck<V> {}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl<T> TypeCheck<super::Parsed<T>> {
    pub fn demand<V: super::parsed::Parsable>() {}
}

impl<T> TypeCheck<Option<Option<T>>> {
    pub fn demand<V: OneOption>() {}
}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "a flag cannot be an option of an option",
    label = "leave out one `Option`"
)]
#[doc(hidden)]
pub trait OneOption {}

#[doc(hidden)]
pub struct Gate<const IS_OPEN: bool>;

/// Gives `V` back, and the type that encodes its default.
#[doc(hidden)]
pub trait Through<V: ?Sized> {
    type Value;
    type Encoder;
}

impl<V: Value> Through<V> for Gate<true> {
    type Value = V;
    type Encoder = V::DefaultEncoder;
}
