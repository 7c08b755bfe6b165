//! Every type comes back from global memory as it went in. With 32-bit words, the wide ones take
//! another path than with 64.

use crate::{long_text, resolved, vm};
use flagstone::{Flag, Registry, Size};
use std::time::Duration;

/// Gives each value, typed as its text, to a start-up flag and to a live one.
macro_rules! cases {
    ($($test:ident: $type:ty = $default:expr, $($text:literal => $value:expr),+;)*) => {$(
        #[test]
        fn $test() {
            flagstone::flags! {
                /// One type.
                group Both;
                /// Set at start-up.
                Early: $type = $default;
                /// Set at any time.
                Late: $type = $default, live;
            }
            flagstone::registry!(Vm: (Both));

            let late = || Late::with(|value| value);
            let cases = [$(($text, $value)),+];
            for (text, value) in cases {
                resolved::<Vm>("").install().unwrap();
                assert_eq!((Early::get(), late()), ($default, $default));
                resolved::<Vm>(&format!("--early={text} --late={text}")).install().unwrap();
                assert_eq!((Early::get(), late()), (value, value), "{text}");
            }

            let (text, early) = cases[0];
            let values = resolved::<Vm>(&format!("--early={text}"));
            let frozen = values.freeze().unwrap();
            for (text, value) in cases {
                Vm::set_by_name("late", text).unwrap();
                assert_eq!((frozen.get::<Early>(), late()), (early, value));
                assert_eq!(Vm::fingerprint(), Vm::current().fingerprint());
                Vm::reset::<Late>().unwrap();
                assert_eq!(Vm::fingerprint(), values.fingerprint());
                Vm::set::<Late>(value).unwrap();
                assert_eq!(late(), value);
            }
            // The memory compares equal to what was put in it.
            values.freeze().unwrap();
        }
    )*};
}

cases! {
    keeps_a_switch: bool = true, "no" => false;
    keeps_a_tri_state: Option<bool> = None, "no" => Some(false), "yes" => Some(true);
    keeps_an_i8: i8 = -1, "-128" => i8::MIN, "127" => i8::MAX;
    keeps_an_i32: i32 = -7, "-2147483648" => i32::MIN, "-1" => -1, "2147483647" => i32::MAX;
    keeps_an_isize: isize = -7, "-2147483648" => -1 << 31, "0" => 0;
    keeps_an_i64: i64 = -7, "-9223372036854775808" => i64::MIN, "-1" => -1,
        "4294967295" => (1 << 32) - 1;
    keeps_a_u32: u32 = 1 << 31, "0xffffffff" => u32::MAX, "0" => 0;
    keeps_a_u64: u64 = 1 << 40, "0xffffffffffffffff" => u64::MAX, "0" => 0,
        "0x100000000" => 1 << 32;
    keeps_a_u128: u128 = 1 << 100, "0x10000000000000000" => 1 << 64, "0" => 0;
    keeps_an_f32: f32 = 0.5, "-0.1" => -0.1, "3e38" => 3e38;
    keeps_an_f64: f64 = 0.5, "-0.1" => -0.1, "1e308" => 1e308, "0" => 0.0;
    keeps_a_size: Size = Size::gib(5), "6g" => Size::gib(6), "1k" => Size::kib(1);
    keeps_a_duration: Duration = Duration::from_secs(5), "1h" => Duration::from_secs(3600),
        "1ns" => Duration::from_nanos(1);
    keeps_an_optional_u16: Option<u16> = Some(1), "none" => None, "65535" => Some(u16::MAX);
    keeps_an_optional_u32: Option<u32> = Some(1), "none" => None, "0xffffffff" => Some(u32::MAX);
    keeps_an_optional_i8: Option<i8> = None, "-1" => Some(-1), "none" => None,
        "127" => Some(i8::MAX);
    keeps_an_optional_i32: Option<i32> = Some(-1), "none" => None, "2147483647" => Some(i32::MAX);
    keeps_an_optional_f64: Option<f64> = Some(0.5), "none" => None, "-2.5" => Some(-2.5);
}

#[test]
fn keeps_text_of_any_length() {
    vm!();
    let long = long_text();
    for len in [0, 1, 63, 64, 65, 4000, 4096, 65_536, long.len()] {
        let text = &long[..len];
        resolved::<Vm>(&format!("--name={text} --filter={text}")).install().unwrap();
        assert_eq!(Name::get(), text);
        Filter::with(|filter| assert_eq!(filter, text));
    }
}

#[test]
fn lent_text_outlives_its_replacement() {
    vm!();
    resolved::<Vm>(&format!("--filter={}", long_text())).freeze().unwrap();
    Filter::with(|old| {
        Vm::set::<Filter>("new").unwrap();
        Filter::with(|new| assert_eq!((old, new), (&*long_text(), "new")));
    });
}
