//! Settings from TOML and JSON.

use crate::fixtures::*;
use flagstone::{Error, ErrorKind, Inline, Origin, Rank, Settings, Size, Store};
use std::time::Duration;

#[derive(Debug, serde::Deserialize)]
struct Configuration {
    #[serde(default)]
    port: u16,
    #[serde(default)]
    flags: Settings<Vm>,
}

fn toml(text: &str) -> Result<Settings<Vm>, Error> {
    let mut settings = Settings::new();
    settings.load("vm.toml", toml::Deserializer::parse(text).unwrap()).map(|()| settings)
}

fn json<S: Store>(settings: &mut Settings<Vm, S>, text: &str) -> Result<(), Error> {
    settings.load("vm.json", &mut serde_json::Deserializer::from_str(text))
}

#[test]
fn tables_arrays_and_native_values_are_read() {
    let text = "
        jitless = true
        tier_up_calls = 0x10
        preload = ['a,b', ' c']
        [gc]
        kind = 'Mark_Sweep'
        max-heap = 512
        pause = '1m30s'
        growth = 2
        cores = [2, '3']";
    let resolved = toml(text).unwrap().resolve().unwrap();
    assert_eq!((resolved.get::<Turbo>(), resolved.get::<TierUpCalls>()), (false, 16));
    assert_eq!((resolved.get::<Kind>(), resolved.get::<Growth>()), (Collector::MarkSweep, 2.0));
    assert_eq!(resolved.get::<MaxHeap>(), Size::mib(512));
    assert_eq!(resolved.get::<Pause>(), Duration::from_secs(90));
    assert!(resolved.get::<Cores>().eq([2, 3]) && resolved.get::<Preload>().eq(["a,b", " c"]));
    assert_eq!(resolved.origin::<Jitless>(), Origin::File);
    assert_has(resolved.why::<Turbo>(), "implied by --jitless (vm.toml)");
}

#[test]
fn null_is_none_and_an_empty_array_clears() {
    let mut settings = Settings::<Vm>::new();
    json(&mut settings, r#"{"gc.limit": null, "gc": {"cores": []}}"#).unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!((resolved.get::<Limit>(), resolved.get::<Cores>().count()), (None, 0));
}

#[test]
fn an_empty_section_and_the_address_of_the_schema_set_nothing() {
    for text in ["null", r#"{"gc": null}"#, r#"{"$schema": "./vm.schema.json", "gc": {}}"#] {
        let mut settings = Settings::<Vm>::new();
        json(&mut settings, text).unwrap();
        assert_eq!(format!("{settings:?}"), "{}");
    }
}

#[test]
fn unknown_keys_can_be_ignored_with_a_warning() {
    flagstone::registry!(Jvm: (Gc as "gc", flagstone::standard::Listings), dialect(HotSpot));
    let long = "k".repeat(300);
    let document = serde_json::json!({
        "later": { "a": [1, {}] },
        "gc": { "markers": 3, "newer": null },
        long: 1,
    });
    let mut settings = Settings::<Jvm>::new();
    settings.load("jvm.json", document).unwrap();
    assert_eq!(settings.resolve().unwrap_err().kind(), ErrorKind::UnknownFlag);

    settings.parse_args(["-XX:+IgnoreUnrecognizedVMOptions"]).unwrap();
    let resolved = settings.resolve().unwrap();
    let warnings: Vec<_> = resolved.warnings().map(|warning| warning.to_string()).collect();
    assert_eq!((resolved.get::<Markers>(), warnings.len()), (3, 3));
    ["later", "gc.newer", "jvm.json"].iter().for_each(|part| assert_has(warnings.concat(), part));
}

#[test]
fn a_document_ranks_as_a_file_unless_told_otherwise() {
    let mut settings = Settings::<Vm>::new();
    settings.parse_str("--hotness=1 --level=1 --gc.cores=9").unwrap();
    json(&mut settings, r#"{"hotness": 2, "gc.cores": [8]}"#).unwrap();
    settings.load_at(Rank::Override, "admin", serde_json::json!({ "level": 2 })).unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!((resolved.get::<TierUpCalls>(), resolved.get::<Level>()), (1, 2));
    assert!(resolved.get::<Cores>().eq([9]));
}

#[test]
fn gates_and_old_names_work_as_on_the_command_line() {
    assert_eq!(toml("trace-jit = true").unwrap().resolve().unwrap_err().kind(), ErrorKind::Locked);
    let old = toml("turbofan = false\ncrankshaft = [1, {a = 2}]").unwrap().resolve().unwrap();
    assert_eq!((old.get::<Turbo>(), old.warnings().count()), (false, 2));
}

#[test]
fn an_error_names_the_key_and_adds_nothing() {
    use ErrorKind::{BadFile, BadValue, OutOfRange, UnknownFlag};
    let long = format!(r#""{}": 1"#, "k".repeat(300));
    for (member, kind, message) in [
        (r#""hotness": 0"#, OutOfRange, "key `hotness`: --tier-up-calls=0 (vm.json"),
        (r#""level": 1.5"#, BadValue, "key `level`: `1.5`"),
        (r#""level": true"#, BadValue, "key `level`: `true`"),
        (r#""level": null"#, BadValue, "only an optional flag can be null"),
        (r#""level": [1]"#, BadValue, "it is an array"),
        (r#""level": {"a": 1}"#, BadValue, "it is a table"),
        (r#""title": 1.10"#, BadValue, "it must be a string"),
        (r#""preload": ["a", ""]"#, BadValue, "cannot be empty"),
        (r#""preload": [["a"]]"#, BadValue, "it is an array"),
        (r#""preload": [null]"#, BadValue, "key `preload`"),
        (r#""gc": {"cores": [1, 70000]}"#, OutOfRange, "key `gc.cores`: `70000`"),
        (r#""gc": {"pasue": "1s"}"#, UnknownFlag, "did you mean gc.pause?"),
        (r#""gc": 1"#, UnknownFlag, "unknown flag `gc`"),
        (r#""typo": {}"#, UnknownFlag, "unknown flag `typo`"),
        (r#""": {"turbo": true}"#, BadFile, "a table of flags"),
        (r#""GC": {}"#, UnknownFlag, "unknown flag `GC`"),
        (r#""gc": {"$schema": "a"}"#, UnknownFlag, "unknown flag `gc.$schema`"),
        (r#""typo": null"#, UnknownFlag, "unknown flag `typo`"),
        (&long, UnknownFlag, "unknown flag `kkk"),
        (r#""level" 1"#, BadFile, "cannot read vm.json"),
    ] {
        let mut settings = Settings::<Vm>::new();
        let error = json(&mut settings, &format!(r#"{{"title": "a", {member}}}"#)).unwrap_err();
        assert_has(&error, message);
        assert_eq!((error.kind(), format!("{settings:?}")), (kind, "{}".into()), "{member}");
    }
    assert_has(json(&mut Settings::<Vm>::new(), "[1]").unwrap_err(), "a table of flags");
    assert_has(toml("title = 2020-01-01").unwrap_err(), "a date");
    assert_has(toml("gc.growth = nan").unwrap_err(), "a finite number");
    assert!(toml("[gc]").is_ok());
}

#[test]
fn an_error_shows_no_secret() {
    for text in [
        "pin = '12x4'",
        "pin = 124.5",
        "pin = 12e30",
        "pin = [124]",
        "pin = -124",
        "pin.124 = 1",
        "pn.124 = 1",
        "pin124 = 1",
        "'pin=124' = 1",
        "pin = 9\nx124 = 1",
        "level = '1 --pin=124'",
    ] {
        assert_lacks(toml(text).unwrap_err(), "12");
        assert_lacks(toml::from_str::<Settings<Vm>>(text).unwrap_err(), "12");
        assert_lacks(
            toml::from_str::<Configuration>(&format!("[flags]\n{text}")).unwrap_err(),
            "12",
        );
    }
    assert_has(toml("pin = 9\nx124 = 1").unwrap_err(), "a key after `pin`");
    assert_lacks(json(&mut Settings::<Vm>::new(), r#""pin=124""#).unwrap_err(), "12");
}

#[test]
fn where_there_are_secrets_a_format_gives_only_the_position_of_its_own_error() {
    let text = "\npin = 0xfffffffffffffffffffffffffffffffff124";
    let error = toml(text).unwrap_err().to_string();
    assert_eq!(error, "cannot read vm.toml: its format has refused it at line 2, column 7");

    let broken = || serde_json::Deserializer::from_str(r#"{"all" 1}"#);
    let error = Settings::<Hub>::new().load("hub.json", &mut broken()).unwrap_err();
    assert_has(error, "cannot read hub.json: expected `:` at line 1 column 8");
}

#[test]
fn a_store_that_is_full_is_left_as_it_was() {
    let mut settings = Settings::<Vm, Inline<24, 4>>::new();
    let error = json(&mut settings, r#"{"preload": ["abc", "defghijk"]}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoRoom);
    json(&mut settings, r#"{"preload": ["abcdefghi"]}"#).unwrap();
}

#[test]
fn settings_can_be_a_field_of_the_configuration() {
    let read = toml::from_str::<Configuration>;
    let configuration = read("port = 80\n[flags]\nhotness = 9").unwrap();
    assert_eq!(configuration.port, 80);
    assert_eq!(configuration.flags.resolve().unwrap().get::<TierUpCalls>(), 9);
    assert_has(read("port = 80\n[flags]\nhotness = 0").unwrap_err(), "key `hotness`");
}
