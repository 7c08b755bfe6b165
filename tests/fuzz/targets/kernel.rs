//! Any text in the kernel dialect.

#![no_main]

use flagstone_fuzz::{check_dialect, flags::Kernel};

libfuzzer_sys::fuzz_target!(|text: &[u8]| check_dialect::<Kernel>(text));
