//! Switches, enums, text, paths, and a program's own types.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, MissingValue, OutOfRange};
use flagstone::{Invalid, List, Parsed, Preset, Scalar, Settings, Type, preset};
use std::net::{Ipv4Addr, SocketAddr};

#[test]
fn booleans_have_ten_words_in_any_case() {
    reads::<Vm, Trace, _>(&["true", "YES", "On", "1", "y"].map(|text| (text, true)));
    reads::<Vm, Jit, _>(&["False", "no", "OFF", "0", "N"].map(|text| (text, false)));
    rejects::<Vm, Trace>(BadValue, &["", "t", "2", "maybe", "true "]);
}

#[test]
fn a_tri_state_tells_off_from_unset() {
    for (words, value) in
        [(&[][..], None), (&["--compact"], Some(true)), (&["--nocompact"], Some(false))]
    {
        assert_eq!(args(words).unwrap().resolve().unwrap().get::<Compact>(), value);
    }
}

#[test]
fn enums_ignore_case_and_the_kind_of_dash_and_take_their_rust_names() {
    let spellings = ["mark-sweep", "Mark_Sweep", "MARK-SWEEP", "MarkSweep"];
    reads::<Vm, Collector, _>(&spellings.map(|text| (text, Algorithm::MarkSweep)));
    rejects::<Vm, Collector>(BadValue, &["", "mark", "1", "serials"]);
}

#[test]
#[allow(non_upper_case_globals, dead_code)]
fn an_enum_can_be_declared_beside_items_with_lower_case_names() {
    macro_rules! items {
        ($($name:ident)*) => { $(const $name: () = ();)* };
    }
    items!(f bits text value range inner constant);
    flagstone::choices!(
        enum Level {
            Low,
            High,
        }
    );

    assert_eq!(Level::parse("HIGH"), Ok(Level::High));
}

#[test]
fn optional_text_is_taken_as_it_is() {
    for text in ["", "none", " a\n"] {
        let resolved = args(&["--title", text]).unwrap().resolve().unwrap();
        assert_eq!(resolved.get::<Title>(), Some(text));
    }
}

#[test]
fn text_must_be_utf8() {
    refuses(read::<Vm>(|mut parser| parser.args([&b"--title=\xff"[..]])), BadValue, &["UTF-8"]);
}

#[test]
#[cfg(unix)]
fn a_path_need_not_be_utf8() {
    let settings = read::<Vm>(|mut parser| parser.args([&b"--log-dir=caf\xe9"[..]])).unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!(resolved.get::<LogDir>().as_os_str().as_encoded_bytes(), b"caf\xe9");
}

#[test]
fn any_type_that_parses_and_displays_can_be_a_flag() {
    let resolved = args(&["--listen=10.0.0.1:80"]).unwrap().resolve().unwrap();
    assert_eq!(resolved.get::<Listen>(), &SocketAddr::from(([10, 0, 0, 1], 80)));
    refuses(args(&["--listen=localhost"]), BadValue, &["`localhost`", "such as `127.0.0.1:9229`"]);
}

#[test]
fn a_default_that_does_not_parse_is_an_error_from_resolve() {
    flagstone::flags! {
        /// A mistake.
        pub group Network, per_instance;
        /// Not an address.
        pub Gateway: Parsed<Ipv4Addr> = "10.0.0";
    }
    flagstone::registry!(pub Router: (Network));

    refuses(string::<Router>(""), BadValue, &["gateway", "cannot parse"]);
}

#[test]
fn text_that_is_declared_for_an_empty_list_is_checked_wherever_it_comes_from() {
    flagstone::flags! {
        /// Mistakes.
        pub group Lists, per_instance;
        /// Stands before the list that it sets.
        pub Bundle: Preset = preset![ByPreset = &["x"]];
        /// Sets off a rule.
        pub Trigger: bool = false;
        /// A rule gives it a word.
        pub ByRule: List<u16> = &[];
        /// A preset does.
        pub ByPreset: List<u16> = &[];
        /// Its name alone does.
        pub ByName: List<u16> = &[], implicit(&["x"]);
        rules { weak Trigger => ByRule = &["x"]; }
    }
    flagstone::registry!(pub Usual: (Lists));
    flagstone::registry!(pub Eager: (Lists), presets(WhenGiven));

    assert!(string::<Usual>("").unwrap().resolve().is_ok());
    refuses(string::<Usual>("--trigger"), BadValue, &["by-rule", "cannot parse"]);
    refuses(string::<Usual>("--by-name"), BadValue, &["by-name", "cannot parse"]);
    refuses(string::<Usual>("--bundle"), BadValue, &["by-preset", "cannot parse"]);
    refuses(string::<Eager>("--bundle"), BadValue, &["by-preset", "cannot parse"]);
}

#[test]
fn a_required_flag_must_be_given_even_at_its_default() {
    flagstone::flags! {
        /// A server.
        pub group Server, per_instance;
        /// Where to listen.
        pub Port: u16 = 80, required;
    }
    flagstone::registry!(pub Daemon: (Server));

    refuses(string::<Daemon>(""), MissingValue, &["--port is required"]);
    gives(string::<Daemon>("--port=80"), "");
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Celsius(i8);

impl Scalar for Celsius {
    type Literal = i8;
    const KIND: Type = Type::new("temperature", "degrees such as 20C");

    fn from_bits(bits: u64) -> Self {
        Self(bits as i8)
    }
    fn to_bits(self) -> u64 {
        self.0 as u64
    }
    fn parse(text: &str) -> Result<Self, Invalid> {
        match text.strip_suffix('C') {
            Some(degrees) => i8::parse(degrees).map(Self),
            None if text.ends_with('F') => Err(Invalid::Because("only Celsius is understood")),
            None => Err(Invalid::Malformed),
        }
    }
    fn write(self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}C", self.0)
    }
}

#[test]
fn a_programs_own_scalar_has_ranges_and_its_own_messages() {
    flagstone::flags! {
        /// A thermostat.
        pub group Heat, per_instance;
        /// The target.
        pub Target: Celsius = 20, range(-10..=30);
    }
    flagstone::registry!(pub House: (Heat));

    reads::<House, Target, _>(&[("-10C", Celsius(-10))]);
    refuses(string::<House>("--target=-11C"), OutOfRange, &["-10C to 30C"]);
    refuses(string::<House>("--target=5"), BadValue, &["expected degrees such as 20C"]);
    refuses(string::<House>("--target=5F"), BadValue, &["only Celsius"]);
    refuses(Settings::<House>::new().set::<Target>(Celsius(31)), OutOfRange, &["31C"]);
}

/// A type whose error has nothing to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Mute;

impl std::str::FromStr for Mute {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text == "mute" { Ok(Self) } else { Err(()) }
    }
}

impl std::fmt::Display for Mute {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("mute")
    }
}

/// A type whose error quotes what it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Echo;

impl std::str::FromStr for Echo {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "echo" { Ok(Self) } else { Err(format!("no echo in {text}")) }
    }
}

impl std::fmt::Display for Echo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("echo")
    }
}

flagstone::registry! {
    pub Talkers: ();
    /// Its error is not `Display`.
    pub Quiet: Parsed<Mute> = "mute";
    /// Its error is.
    pub Loud: Option<Parsed<Echo>> = None;
    /// A list of the same.
    pub Chorus: flagstone::List<Parsed<Echo>> = &[], separator(',');
    /// A secret of the same.
    pub Whisper: Parsed<Echo> = "echo", secret;
}

#[test]
fn the_error_of_a_parsed_type_is_shown_escaped_unless_the_flag_is_a_secret() {
    refuses(string::<Talkers>("--quiet=x"), BadValue, &["such as `mute`"]);
    refuses(string::<Talkers>("--loud=a\x1b"), BadValue, &["no echo in a\\u{1b};", ", or none"]);
    refuses(string::<Talkers>("--chorus=echo,b"), BadValue, &["no echo in b;"]);
    for text in ["--whisper=31337", "--loud=whisper=31337", "--chorus=whisper=echo,31337"] {
        let error = string::<Talkers>(text).unwrap_err();
        assert!(!error.message().contains("31337"), "{error}");
    }
}
