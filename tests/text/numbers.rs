//! Integers, floats, sizes and durations.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, OutOfRange};
use flagstone::{Scalar, Size};
use std::time::Duration;

flagstone::flags! {
    /// The widths and options that the shared flags lack.
    pub group Widths, per_instance;
    /// The narrowest.
    pub Tiny: i8 = 0;
    /// A whole word.
    pub Seed: u64 = 0;
    /// The widest.
    pub Id: u128 = 0;
    /// The widest, with a sign.
    pub Debt: i128 = 0;
    /// The widest, with a range.
    pub Drift: i128 = 0, range(-5..=1 << 100);
    /// An optional number.
    pub Limit: Option<u64> = Some(1);
    /// A narrow float.
    pub Gain: f32 = 0.0;
    /// A size that counts megabytes.
    pub OldSpace: Size = Size::mib(2), unit(Size::mib(1)), range(Size::kib(512)..=Size::gib(4));
    /// A duration with a range.
    pub Tick: Duration = Duration::ZERO, max(Duration::from_secs(90));
}
flagstone::registry!(pub Numbers: (Widths));

#[test]
fn integers_are_decimal_or_hex() {
    let cases =
        [("010", 10), ("+7", 7), ("-0", 0), ("1_000", 1000), ("0X7f", 127), ("-0x1_0", -16)];
    reads::<Vm, Offset, _>(&cases);
    let wrong = ["", "-", "0x", "_1", "1_", "1__0", " 1", "1 ", "1,000", "1.0", "1e3", "4k", "--1"];
    rejects::<Vm, Offset>(BadValue, &wrong);
}

#[test]
fn integers_may_be_octal_or_binary() {
    reads::<Vm, Offset, _>(&[("0o640", 0o640), ("-0O1_0", -8), ("0b101", 5)]);
    rejects::<Vm, Offset>(BadValue, &["0o", "0o8", "0b", "0b2", "0b_1"]);
    reads::<Numbers, Id, _>(&[("0o17", 15), ("0b11", 3), ("0xb1", 0xb1)]);
    reads::<Vm, HeapSize, _>(&[("0b", Size::bytes(0)), ("0b10k", Size::kib(2))]);
}

#[test]
fn the_error_for_an_optional_number_says_how_to_unset_it() {
    refuses(string::<Numbers>("--limit=endless"), BadValue, &["a whole number, or none"]);
    refuses(string::<Numbers>("--limit=-1"), OutOfRange, &[", or none"]);
    assert!(!string::<Vm>("--compact=x").unwrap_err().message().contains("none"));
}

#[test]
fn a_size_is_from_str() {
    assert_eq!("2k".parse(), Ok(Size::kib(2)));
    let error: Box<dyn std::error::Error> = "-2k".parse::<Size>().unwrap_err().into();
    assert_eq!(error.to_string(), "it is out of range");
}

#[test]
fn integers_use_their_whole_range_and_never_wrap() {
    reads::<Numbers, Tiny, _>(&[("-128", i8::MIN), ("127", i8::MAX)]);
    rejects::<Numbers, Tiny>(OutOfRange, &["-129", "128", "0xff", "257"]);
    reads::<Numbers, Seed, _>(&[("18446744073709551615", u64::MAX)]);
    rejects::<Numbers, Seed>(OutOfRange, &["-1", "18446744073709551616", &"9".repeat(100)]);
}

#[test]
fn integers_have_up_to_128_bits() {
    reads::<Numbers, Id, _>(&[(&u128::MAX.to_string(), u128::MAX)]);
    rejects::<Numbers, Id>(OutOfRange, &["-1", "340282366920938463463374607431768211456"]);
    reads::<Numbers, Debt, _>(&[(&i128::MIN.to_string(), i128::MIN), ("-1", -1)]);
    rejects::<Numbers, Debt>(OutOfRange, &[&(1_u128 << 127).to_string()]);
    reads::<Numbers, Drift, _>(&[("-5", -5), ("0x10000000000000000000000000", 1 << 100)]);
    rejects::<Numbers, Drift>(OutOfRange, &["-6", "0x10000000000000000000000001"]);
}

#[test]
fn an_optional_number_can_be_none_but_not_by_accident() {
    reads::<Numbers, Limit, _>(&[("None", None), ("0", Some(0))]);
    rejects::<Numbers, Limit>(OutOfRange, &["18446744073709551615"]);
    rejects::<Numbers, Limit>(BadValue, &[""]);
}

#[test]
fn floats_are_finite() {
    reads::<Vm, Scale, _>(&[(".25", 0.25), ("5.", 5.0), ("-1E3", -1000.0), ("0e999", 0.0)]);
    rejects::<Vm, Scale>(BadValue, &["", "nan", "inf", "1e999", "1e-999", "0,25", "50%", "1.5f"]);
    reads::<Numbers, Gain, _>(&[("0.1", 0.1)]);
    rejects::<Numbers, Gain>(BadValue, &["1e39", "1e-50"]);
}

#[test]
fn sizes_are_powers_of_1024_in_any_case() {
    let cases = [
        ("4096", 4096),
        ("512B", 512),
        ("0x10k", 16 << 10),
        ("64m", 64 << 20),
        ("64MB", 64 << 20),
        ("64Mi", 64 << 20),
        ("1.5 GiB", 3 << 29),
        (".5t", 1 << 39),
        ("0.1k", 102),
    ];
    reads::<Vm, HeapSize, _>(&cases.map(|(text, bytes)| (text, Size::bytes(bytes))));
    rejects::<Vm, HeapSize>(OutOfRange, &["16777216t", "16e", "-1", "-1m"]);
    let wrong = ["", "m", "64q", "64mm", "1,5g", "1.g", "1e3", "64\t", "1.5", "64.000", "0.0001k"];
    rejects::<Vm, HeapSize>(BadValue, &wrong);
}

#[test]
fn a_size_may_declare_its_bare_unit() {
    let cases = [("512", Size::mib(512)), ("0.5", Size::kib(512)), ("2g", Size::gib(2))];
    reads::<Numbers, OldSpace, _>(&cases);
    refuses(string::<Numbers>("--old-space=4097"), OutOfRange, &["512KiB to 4GiB"]);
}

#[test]
fn durations_need_a_unit_unless_they_are_zero() {
    let cases = [
        ("0", 0),
        ("250ms", 250_000),
        ("1.5s", 1_500_000),
        ("5m", 300_000_000),
        ("1h30m", 5_400_000_000),
        ("1 hour 30 MIN", 5_400_000_000),
        ("7\u{b5}s", 7),
        ("2d", 172_800_000_000),
    ];
    reads::<Vm, Pause, _>(&cases.map(|(text, micros)| (text, Duration::from_micros(micros))));
    rejects::<Vm, Pause>(BadValue, &["", "250", "s", "1h30", "1:30", "1mo", "0.5ns", "1s-1ms"]);
    rejects::<Vm, Pause>(OutOfRange, &["-1s", "213504d", "18446744073709551615ns"]);
    refuses(string::<Numbers>("--tick=2m"), OutOfRange, &["1m30s"]);
}

#[test]
fn what_is_shown_reads_back() {
    fn check<T: Scalar + PartialEq + std::fmt::Debug>(value: T) {
        struct Shown<T>(T);
        impl<T: Scalar> std::fmt::Display for Shown<T> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.write(f)
            }
        }
        assert_eq!(T::parse(&Shown(value).to_string()), Ok(value));
    }
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let bits = random.u64(..) >> random.u32(..64) << random.u32(..64);
        check(bits.cast_signed());
        check(Size::bytes(bits));
        check(Duration::from_nanos(bits));
        Some(f64::from_bits(bits)).into_iter().filter(|float| float.is_finite()).for_each(check);
    }
}
