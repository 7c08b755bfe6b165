//! Any text in the HotSpot dialect.

#![no_main]

use flagstone_fuzz::{check_dialect, flags::Jvm};

libfuzzer_sys::fuzz_target!(|text: &[u8]| check_dialect::<Jvm>(text));
