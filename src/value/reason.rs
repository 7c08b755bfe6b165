//! The message of a `FromStr` error, for the types whose error has one.
//!
//! `Parsed` does not demand `T::Err: Display`, and generic code cannot ask whether that holds.
//! A declaration can, since it names the type: `Reason::<V>::OF` is the inherent constant where
//! its bound holds, and otherwise falls back on the one in [`NoReason`].

use super::{List, Map};
use core::fmt::{self, Display};
use core::marker::PhantomData;

/// Hands the error that some text gives to a function that shows it.
pub type Explain = fn(&str, &mut dyn FnMut(&dyn Display) -> fmt::Result) -> fmt::Result;

#[doc(hidden)]
pub struct Reason<V>(PhantomData<V>);

impl<V: HasReason> Reason<V> {
    pub const OF: Option<Explain> = Some(V::EXPLAIN);
}

#[doc(hidden)]
pub trait NoReason {
    const OF: Option<Explain> = None;
}

impl<V> NoReason for Reason<V> {}

pub trait HasReason {
    const EXPLAIN: Explain;
}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
impl<T: core::str::FromStr<Err: Display>> HasReason for super::Parsed<T> {
    const EXPLAIN: Explain = |text, show| text.parse::<T>().err().map_or(Ok(()), |why| show(&why));
}

impl<V: HasReason> HasReason for Option<V> {
    const EXPLAIN: Explain = V::EXPLAIN;
}

impl<V: HasReason> HasReason for List<V> {
    const EXPLAIN: Explain = V::EXPLAIN;
}

impl<V: HasReason> HasReason for Map<V> {
    const EXPLAIN: Explain =
        |entry, show| V::EXPLAIN(entry.split_once('=').map_or(entry, |(_, value)| value), show);
}
