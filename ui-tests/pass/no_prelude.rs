//! A crate with neither `std` nor a prelude.

#![no_std]
#![no_implicit_prelude]

::core::include!("../everything.rs");
