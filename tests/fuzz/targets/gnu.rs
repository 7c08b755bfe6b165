//! Any text in the GNU dialect.

#![no_main]

use flagstone_fuzz::{check_dialect, flags::Vm};

libfuzzer_sys::fuzz_target!(|text: &[u8]| check_dialect::<Vm>(text));
