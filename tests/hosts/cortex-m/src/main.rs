//! The fixed bytes of the fingerprint and the manifest, and wide values, on a Cortex-M3.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "the 64-bit fingerprint needs `std`")]
#[path = "../../../reports/pinned.rs"]
mod pinned;

use core::hash::Hasher;
use core::time::Duration;
use cortex_m_semihosting::{debug, hprintln};
use firmware::{exit, mpu};
use flagstone::{Error, ErrorKind, Flag, Freeze, Manifest, Protection, Registry, Settings, Size};
use pinned::{COVERAGE, MANIFEST, OPTIONS, STREAM, Vectors};

flagstone::flags! {
    /// Values that take more than a word here, or that need their sign.
    group Wide, align(512);
    /// At start-up.
    Serial: u64 = 0;
    /// At start-up.
    Flash: Size = Size::kib(256);
    /// At start-up.
    Address: Option<u32> = None;
    /// At start-up.
    Trim: i16 = 0;
    /// Live.
    Gain: f64 = 1.0, live;
    /// Live.
    Period: Duration = Duration::from_secs(1), live;
    /// Live.
    Drift: i32 = 0, live;
    /// Live.
    Label: &'static str = "", live;
}
flagstone::registry!(Board: (Wide));

fn check(what: &str, holds: bool) {
    hprintln!("{}: {}", what, if holds { "ok" } else { "FAILED" });
    if !holds {
        exit(debug::EXIT_FAILURE);
    }
}

/// Compares the bytes that it is fed with hexadecimal text.
struct Expected {
    rest: &'static str,
    agrees: bool,
}

impl Hasher for Expected {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let (digits, rest) = self.rest.trim_start().split_at_checked(2).unwrap_or_default();
            self.agrees &= u8::from_str_radix(digits, 16) == Ok(byte);
            self.rest = rest;
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("the caller of `hash_into` finishes the hasher")
    }
}

fn check_bytes(what: &str, hex: &'static str, feed: impl FnOnce(&mut Expected)) {
    let mut expected = Expected { rest: hex, agrees: true };
    feed(&mut expected);
    check(what, expected.agrees && expected.rest.trim().is_empty());
}

#[inline(never)]
fn start<R: Registry>(options: &str, freeze: Freeze) -> Result<Protection, Error> {
    let mut settings = Settings::<R>::new();
    settings.parse_str(options)?;
    Ok(settings.resolve()?.freeze_with(freeze)?.protection())
}

fn vectors() -> Result<(), Error> {
    check("no hook", start::<Vectors>(OPTIONS, Freeze::new())? == Protection::Logical);
    check_bytes("fingerprint", STREAM, |expected| Vectors::hash_into(COVERAGE, expected));
    let mut buffer = [0; 256];
    let manifest = Manifest::installed_in::<Vectors>(COVERAGE, &mut buffer)?;
    check_bytes("manifest", MANIFEST, |expected| expected.write(manifest.as_bytes()));
    Ok(())
}

fn wide_values() -> Result<(), Error> {
    let options = "--serial=0x100000002 --flash=5g --address=0xffffffff --trim=-3 --gain=-0.1";
    let demand = Freeze::new().require(Protection::Protected);
    let refusal = start::<Board>(options, demand).map_err(|error| error.kind());
    check("protection without a hook", refusal == Err(ErrorKind::Protection));
    check("hook", start::<Board>(options, demand.hook(mpu::protect))? == Protection::Protected);
    let frozen = (Serial::get(), Flash::get(), Address::get(), Trim::get());
    check("frozen values", frozen == (0x1_0000_0002, Size::gib(5), Some(u32::MAX), -3));

    Board::set_by_name("period", "1h")?;
    Board::set::<Drift>(i32::MIN)?;
    Board::set::<Label>("attic")?;
    let live = (Gain::get(), Period::get(), Drift::get());
    check("live values", live == (-0.1, Duration::from_secs(3600), i32::MIN));
    let refusal = Board::set::<Label>(STREAM).map_err(|error| error.kind());
    check("text too long", refusal == Err(ErrorKind::NoRoom));
    check("live text", Label::with(|label| label == "attic"));
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let result = vectors().and_then(|()| wide_values());
    exit(result.map_err(|error| hprintln!("error: {}", error)))
}
