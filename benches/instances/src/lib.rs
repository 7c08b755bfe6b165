//! The tables as flagstone declares them. They are in a crate of their own, so that each read in the
//! benchmark crosses crates.

use std::{fmt, str::FromStr};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// Gives another crate's type the traits that `Parsed` needs.
#[derive(Clone, Debug)]
pub struct Foreign<T>(pub T);

impl<T: FromStr> FromStr for Foreign<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        text.parse().map(Self)
    }
}

impl<T: fmt::Debug> fmt::Display for Foreign<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: fmt::Debug> PartialEq for Foreign<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
