//! What is written about the declarations themselves: help, and documents for other tools.

#[cfg(feature = "std")]
pub(crate) mod help;
