//! A crate with the strictest lints that are in common use.

#![forbid(unsafe_code)]
#![deny(missing_docs, unused, warnings, rust_2018_idioms, unreachable_pub)]
#![deny(trivial_casts, trivial_numeric_casts, unused_results)]
#![deny(missing_debug_implementations, missing_copy_implementations)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

include!("../everything.rs");
