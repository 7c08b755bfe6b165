//! A user's `main`: start-up in one call, the fingerprint, and one read.

// A condition takes a few levels of macro for each operand.
#![recursion_limit = "4096"]

use flagstone::{Flag, Registry};
use std::hint::black_box;

#[allow(non_camel_case_types, clippy::all)]
mod flags {
    include!(concat!(env!("OUT_DIR"), "/flags.rs"));
}

fn main() {
    flags::Vm::init();
    black_box(flags::Vm::fingerprint());
    flags::First::with(|value| {
        black_box(&value);
    });
}
