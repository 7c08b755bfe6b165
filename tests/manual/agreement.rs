//! The schema, in a real validator, accepts the documents that `load` does and no others.

use crate::readers::read;
use fastrand::Rng;
use flagstone::manual::Manual;
use flagstone::{ErrorKind, FileMode, List, Settings, Size};
use serde_json::{Value, json};
use std::time::Duration;

flagstone::choices!(
    enum Mode {
        Quick,
        MarkSweep,
        Two = "2",
        Dotted = "v1.0",
    }
);

flagstone::flags! {
    /// Every kind of value.
    group Kinds, per_instance, retired("old-knob");
    /// A switch.
    UseTls: bool = false, alias("tls"), deprecated_alias("ssl");
    /// Three states.
    Inline: Option<bool> = None;
    /// A narrow range.
    MaxRetries: u16 = 7, range(3..=1000);
    /// Both signs.
    Bias: i8 = 0, hidden;
    /// Only below zero.
    Floor: i32 = -20, range(-300..=-17);
    /// The widest that JSON has.
    Quota: Option<u64> = None;
    /// Wider still.
    Serial: i128 = 0;
    /// A fraction.
    Ratio: f32 = 1.0, range(0.5..=16.0);
    /// Bytes.
    Page: Size = Size::kib(4), min(Size::bytes(16)), percent_of("all", || Size::gib(1));
    /// Kibibytes.
    Heap: Size = Size::kib(4), unit(Size::kib(1)), range(Size::bytes(1536)..=Size::mib(1));
    /// A time.
    Pause: Duration = Duration::ZERO;
    /// Seconds.
    Lease: Option<Duration> = None, unit(Duration::from_secs(1)), none("-1");
    /// Permissions.
    Umask: FileMode = 0o22;
    /// A choice.

    Engine: Option<Mode> = None;
    /// Text.
    Label: &'static str = "";
    /// Numbers.
    Cores: List<u8> = &[], separator(',');
    /// Choices.
    Modes: List<Mode> = &[];
    /// Texts.
    Tags: List<&'static str> = &[];
}
flagstone::registry! {
    Inner: (Kinds as "young-gen");
    /// Its name is a prefix too.
    YoungGen: u8 = 0;
}
flagstone::registry!(All: (Inner as "gc"));

const NAMES: &str = "use-tls tls ssl inline max-retries bias floor quota serial ratio page heap \
    pause lease umask engine label cores modes tags old-knob typo $schema";

/// The pattern of these flags' strings says how they are written, and not how large they may be.
const UNBOUNDED_AS_TEXT: [&str; 5] = ["ratio", "page", "heap", "pause", "lease"];

fn pick<'a>(words: &'a str, random: &mut Rng) -> &'a str {
    random.choice(Vec::from_iter(words.split_whitespace())).unwrap()
}

fn integer(random: &mut Rng) -> i128 {
    let edges = [0, 3, 16, 17, 127, 256, 300, 1000, 1024, u64::MAX.into(), i128::MAX - 1];
    let near = random.choice(edges).unwrap() + random.i128(-1..=1);
    let size = if random.bool() { near } else { random.i128(0..1100) };
    if random.u8(..3) == 0 { -size } else { size }
}

fn text(random: &mut Rng) -> String {
    let (number, zeros) = (integer(random), "0".repeat(random.usize(..2)));
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    let mut text = match random.u8(..10) {
        0 => format!("{sign}0x{zeros}{size:X}"),
        1 => format!("{sign}0o{zeros}{size:o}"),
        2 => format!("{sign}0b{zeros}{size:b}"),
        3 | 4 => format!("{sign}{zeros}{size}"),
        5 => format!("{size}{}", pick(".5 e1 k .5MiB B .5b ms .5h h30m % .5% parsecs ,7", random)),
        6 => String::new(),
        _ => pick("Yes n OFF 1 0 None quick Mark_Sweep MarkSweep V1.0 v1x0 2", random).into(),
    };
    if random.u8(..4) == 0 {
        text.insert(random.usize(..=text.len()), random.choice(*b"__ +,x").unwrap().into());
    }
    text
}

fn value(random: &mut Rng) -> Value {
    match random.u8(..12) {
        0 => random.choice([json!(null), json!(true), json!({}), json!(2), json!(0)]).unwrap(),
        1 => (0..random.usize(..3)).map(|_| value(random)).collect(),
        2 | 3 => {
            serde_json::from_str(&integer(random).clamp(-(1 << 63), 1 << 63).to_string()).unwrap()
        }
        4 => (f64::from(random.i16(-40..40)) / 2.0).into(),
        _ => text(random).into(),
    }
}

/// One value, under a name that is spelt and cut into tables at random.
fn document(random: &mut Rng) -> Value {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let mut parts = vec!["gc".to_owned(), "young-gen".into(), pick(NAMES, random).into()];
    match random.u8(..16) {
        0 => parts.truncate(random.usize(1..3)),
        1 => drop(parts.drain(..random.usize(1..3))),
        _ => {}
    }
    let spelt = if random.u8(..8) == 0 { random.usize(..parts.len()) } else { parts.len() - 1 };
    parts[spelt] = match random.u8(..5) {
        0 => parts[spelt].split('-').map(capitalised).collect(),
        1 => parts[spelt].replace('-', "_"),
        _ => parts[spelt].clone(),
    };
    let (mut key, mut value) = (parts.pop().unwrap(), value(random));
    while let Some(part) = parts.pop() {
        (key, value) = match random.bool() {
            true => (format!("{part}.{key}"), value),
            false => (part, json!({ key: value })),
        };
    }
    json!({ key: value })
}

fn is_beyond_a_pattern(document: &Value, error: &flagstone::Error) -> bool {
    let is_unbounded = |name: &str| UNBOUNDED_AS_TEXT.iter().any(|end| name.ends_with(end));
    let has_exponent = document.to_string().contains("e1\"");
    let is_about_size = error.kind() == ErrorKind::OutOfRange
        || !error.message().contains("expected")
        || (has_exponent && error.message().contains("finite"));
    is_about_size
        && error.flag().is_some_and(|flag| is_unbounded(flag.name()))
        && document.to_string().contains("\"}")
}

#[test]
#[ignore = "needs python3-jsonschema"]
fn a_validator_and_the_loader_agree() {
    const VALIDATE: &str = "
import json, jsonschema
schema, documents = json.load(open('_vm'))
jsonschema.Draft202012Validator.check_schema(schema)
print(json.dumps(list(map(jsonschema.Draft202012Validator(schema).is_valid, documents))))";
    let mut random = Rng::with_seed(5);
    let mut documents = vec![json!(null), json!(1), json!([]), json!({ "": 1 })];
    documents.extend((0..20_000).map(|_| document(&mut random)));

    let input = json!([Manual::of::<All>().json_schema(), documents]);
    let verdicts = read(input, &["/usr/bin/python3", "-c", VALIDATE]);
    let verdicts: Vec<bool> = serde_json::from_str(&verdicts).unwrap();
    assert_eq!(verdicts.len(), documents.len());
    assert!(verdicts.iter().filter(|&&is_valid| is_valid).count() > documents.len() / 5);

    let disagreement = |(document, is_valid): (&Value, bool)| match Settings::<All>::new()
        .load("test", document)
    {
        Ok(()) if !is_valid => Some(format!("only loaded: {document}")),
        Err(error) if is_valid && !is_beyond_a_pattern(document, &error) => {
            Some(format!("only valid: {document}: {error}"))
        }
        _ => None,
    };
    let disagreements: Vec<_> = documents.iter().zip(verdicts).filter_map(disagreement).collect();
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}
