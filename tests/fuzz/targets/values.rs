//! Every value parser, with HotSpot's numbers and without: parse, show, and parse again.

#![no_main]

use flagstone::{Dialect, Error, FlagInfo, List, Parsed, Registry, Resolved, Settings, Size};
use flagstone_fuzz::{assert_printable, flags::Algorithm};
use std::{net::IpAddr, time::Duration};

macro_rules! flags {
    ($($flag:ident: $type:ty = $default:expr $(, $option:ident($argument:expr))?;)*) => {
        flagstone::flags! {
            /// One flag for each parser.
            pub group Values, per_instance;
            $(
                /// A flag of this type.
                pub $flag: $type = $default $(, $option($argument))?;
            )*
        }
    };
}

flags! {
    Switch: bool = false;
    Tiny: i8 = 0;
    Word: u64 = 0;
    Signed: Option<i64> = None;
    Wide: u128 = 0;
    SignedWide: Option<i128> = None;
    Single: f32 = 0.0;
    Double: Option<f64> = None;
    Bytes: Size = Size::bytes(0);
    Pages: Size = Size::bytes(0), unit(Size::kib(4));
    Time: Duration = Duration::ZERO;
    Choice: Option<Algorithm> = None;
    Address: Parsed<IpAddr> = "::1";
    Times: List<Duration> = &[], separator(',');
}
flagstone::registry!(pub All: (Values));

fn parse(flag: FlagInfo, dialect: Dialect, text: &[u8]) -> Result<Resolved<All>, Error> {
    let mut settings = Settings::new();
    settings.parser().dialect(dialect).option_bytes(flag.name(), Some(text))?;
    settings.resolve()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for (flag, dialect) in
        All::flags().flat_map(|flag| [(flag, Dialect::Gnu), (flag, Dialect::HotSpot)])
    {
        let Ok(first) = parse(flag, dialect, text).inspect_err(|error| assert_printable(error))
        else {
            continue;
        };
        let shown = first.view().value(flag).to_string();
        let second = parse(flag, dialect, shown.trim_matches(['[', ']']).as_bytes()).unwrap();
        assert_eq!(first.view().value(flag), second.view().value(flag), "{flag}");
    }

    // Where the standard library has an opinion, ours must be the same.
    if let Some(number) = str::from_utf8(text).ok().and_then(|text| text.parse().ok()) {
        let resolved = parse(All::info::<SignedWide>(), Dialect::Gnu, text).unwrap();
        assert_eq!(resolved.get::<SignedWide>(), Some(number));
    }
});
