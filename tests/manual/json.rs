//! The schema and the values. `agreement` has a validator read the schema.

use crate::fixtures::*;
use flagstone::manual::{Manual, json_values};
use flagstone::{Registry, Settings};
use serde_json::{Value, json};

#[test]
fn the_schema_has_types_ranges_defaults_and_metadata() {
    let schema = Manual::of::<Vm>().json_schema();
    for (pointer, expected) in [
        ("tier-up-calls/maximum", json!(1_000_000)),
        ("hotness/description", json!("Calls before a function is optimised.\n\nLoops count too.")),
        ("level/minimum", json!(-128)),
        ("gc.kind/anyOf/0/enum", json!(["serial", "mark-sweep", "concurrent"])),
        ("gc/properties/growth/default", json!(1.1)),
        ("gc.cores/default", json!([0])),
        ("gc.markers/x-flagstone/computed", json!("one for each core")),
        ("verify-graph/readOnly", json!(true)),
        ("decorators/x-flagstone/stage", json!("staged")),
        ("trace-jit/x-flagstone/gates", json!(["unlock-diagnostic-flags"])),
        ("turbo/x-flagstone/rules/0/reads", json!(["jitless"])),
    ] {
        assert_eq!(schema["properties"].pointer(&format!("/{pointer}")), Some(&expected));
    }
    assert_lacks(&schema, "8642");
    for not_offered in ["crash", "dump-registers", "turbofan", "crankshaft"] {
        assert_lacks(&schema["properties"], not_offered);
    }
}

#[test]
fn values_come_with_their_origins_and_no_secret() {
    let mut settings = Settings::<Vm>::new();
    settings.parse_args(["--pin=9753", "--jitless", "--gc.limit=none"]).unwrap();
    let values = json_values(&settings.resolve().unwrap().view());
    let why = "--no-turbo, implied by --jitless (argument 2)";
    let turbo = json!({ "value": false, "origin": "strong rule", "source": null, "why": why });
    assert_eq!(values["turbo"], turbo);
    assert_eq!(values["gc.markers"]["origin"], "computed default");
    assert_eq!(values["gc.limit"]["value"], Value::Null);
    assert_eq!(values["pin"]["value"], "<redacted>");
    assert_lacks(&values, "9753");
    assert_lacks(&values, "dump-registers");
}

#[test]
fn values_load_back_as_they_were() {
    let (mut first, title) = (Settings::<Vm>::new(), format!("--title={AWKWARD}\x1b\n"));
    let numbers = ["--gc.limit=18446744073709551614", "--gc.growth=1.3", "--gc.max-heap=3g"];
    first.parse_args(numbers.into_iter().chain([&*title, "--preload=a,b", "--level=-3"])).unwrap();
    let first = first.resolve().unwrap();

    let values = json_values(&first.view());
    let changed = first.view().changed().map(|flag| flag.name());
    let document: Value = changed.map(|name| (name, values[name]["value"].clone())).collect();
    let second: Settings<Vm> = serde_json::from_str(&document.to_string()).unwrap();
    let second = second.resolve().unwrap();
    Vm::flags().for_each(|flag| assert_eq!(first.view().value(flag), second.view().value(flag)));
}

#[test]
fn text_stays_text() {
    let schema = Manual::of::<Awkward>().json_schema();
    assert_eq!(schema["properties"]["marks"]["description"], AWKWARD);
    assert_eq!(schema["properties"]["controls"]["description"], CONTROLS);
}
