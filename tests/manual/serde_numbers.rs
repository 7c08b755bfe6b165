//! Numbers in documents. `tests/builds` runs these again, without `std` and with serde_json's
//! `arbitrary_precision`.

use flagstone::{Error, ErrorKind, List, Resolved, Settings, Size};

flagstone::registry! {
    Numbers: ();
    /// Unsigned.
    Rows: u64 = 0;
    /// Signed.
    Shift: i8 = 1;
    /// Wider than JSON's integers.
    Serial: u128 = 0;
    /// Bytes.
    Page: Size = Size::kib(4);
    /// Mebibytes.
    Heap: Size = Size::mib(4), unit(Size::mib(1));
    /// A fraction.
    Ratio: f64 = 0.0;
    /// Several.
    Ports: List<u16> = &[];
    /// A type that only parses.
    #[cfg(feature = "std")]
    Count: flagstone::Parsed<u32> = "0";
    /// Text.
    Label: &'static str = "";
}

fn load(members: &str) -> Result<Resolved<Numbers>, Error> {
    let (mut settings, text) = (Settings::new(), format!("{{{members}}}"));
    settings.load("numbers.json", &mut serde_json::Deserializer::from_str(&text))?;
    settings.resolve()
}

#[test]
fn a_tree_of_values_is_read_as_its_text_is() {
    let tree: serde_json::Value = r#"{"rows": 2.50e1, "ratio": 0.50}"#.parse().unwrap();
    let read = serde_json::from_value::<Settings<Numbers>>(tree).unwrap().resolve().unwrap();
    assert_eq!((read.get::<Rows>(), read.get::<Ratio>()), (25, 0.5));
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    for (text, rows) in [("1e+06", 1_000_000), ("250.0", 250), ("2.50E1", 25), ("1200e-2", 12)] {
        assert_eq!(load(&format!(r#""rows": {text}"#)).unwrap().get::<Rows>(), rows);
    }
    let read = load(r#""shift": -1.28e2, "rows": -0.0, "page": 8e3, "serial": 1e15"#).unwrap();
    assert_eq!((read.get::<Shift>(), read.get::<Rows>()), (-128, 0));
    assert_eq!((read.get::<Page>(), read.get::<Serial>()), (Size::bytes(8000), 10_u128.pow(15)));
    let read = load(r#""ports": [80.0, 4.43e2, 8080]"#).unwrap();
    assert!(read.get::<Ports>().eq([80, 443, 8080]));
    #[cfg(feature = "std")]
    assert_eq!(load(r#""count": 3.0"#).unwrap().get::<Count>(), &3);
}

#[test]
fn a_fraction_stays_one() {
    let read = load(r#""ratio": 1.25e-3, "heap": 1.5"#).unwrap();
    assert_eq!((read.get::<Ratio>(), read.get::<Heap>()), (0.00125, Size::kib(1536)));
    for member in [r#""rows": 1.5"#, r#""rows": 1e-1"#, r#""page": 0.5"#, r#""label": 1.10"#] {
        assert_eq!(load(member).unwrap_err().kind(), ErrorKind::BadValue, "{member}");
    }
    assert_eq!(load(r#""shift": 1.28e2"#).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_long_number_is_exact_or_refused() {
    let keeps_digits = "0.10".parse::<serde_json::Number>().unwrap().to_string() == "0.10";
    for (text, exact) in [
        ("9007199254740991.0", 9_007_199_254_740_991),
        ("9007199254740993.0", 9_007_199_254_740_993),
        ("100000000000000000001", 100_000_000_000_000_000_001),
        ("1.5e30", 15 * 10_u128.pow(29)),
    ] {
        let read = load(&format!(r#""serial": {text}"#)).map(|read| read.get::<Serial>());
        assert_eq!(read.ok(), keeps_digits.then_some(exact), "{text}");
    }
    assert!(load(r#""serial": 4503599627370497.5"#).is_err());
    assert_eq!(load(r#""rows": 18446744073709551615"#).unwrap().get::<Rows>(), u64::MAX);
}
