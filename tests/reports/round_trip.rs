//! Random settings give the same result after every kind of export.

use crate::support::*;
use fastrand::Rng;
use flagstone::{Dialect, ErrorKind, Items, Policy, Rank, Settings, Size};
use std::time::Duration;

/// Text that means something to the tokenizer or to a dialect.
const PIECES: &[&str] = &[
    "a",
    "turbo",
    "none",
    "--",
    "-",
    "+",
    "=",
    ":=",
    "#",
    "'",
    "\"",
    "\\",
    " ",
    "\t",
    "\u{a0}",
    "\u{2003}",
    "\u{3000}",
    "\u{feff}",
    "\u{fffd}",
    "\u{201c}",
    "\u{2019}",
    "\u{2013}",
    "\x1b",
    "é",
    "~",
    "/",
    "{",
    "$",
    "0",
    ",",
    ";",
    " --turbo",
    " -XX:+Turbo",
    " calls=1",
    "--flagfile",
];
const LINE_BREAKS: &[&str] = &["\n", "\r", "\r\n", "\u{85}", "\u{2028}", "\u{2029}"];
const RANKS: [Rank; 4] = [Rank::File, Rank::Environment, Rank::CommandLine, Rank::Override];

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn text(rng: &mut Rng, has_breaks: bool) -> String {
    let piece = |rng: &mut Rng| {
        let pieces = if has_breaks && rng.u8(..4) == 0 { LINE_BREAKS } else { PIECES };
        pick(rng, pieces)
    };
    (0..rng.usize(1..6)).map(|_| piece(rng)).collect()
}

/// Adds one setting that every dialect has a word for.
fn say_something(rng: &mut Rng, settings: &mut Settings<Vm>, has_breaks: bool) {
    const WORDS: &[&str] = &[
        "--jitless",
        "--no-turbo",
        "--eager",
        "--hotness=7",
        "--threshold=0x10",
        "--crankshaft",
        "--vectors",
        "--no-vectors",
        "--stats",
        "--filter=",
        "--passes=",
        "--gc.topics=",
        "--gc.heap=3",
        "--gc.spaces=1:2m:0",
        "--gc.threads=none",
        "--gc.kind=MARK_SWEEP",
        "--gc.listen=[::1]:80",
        "--trace",
        "--greedy",
        "--unlock-diagnostic-flags",
        "--no-unlock-diagnostic-flags",
        "--unlock-experimental-flags",
        "--no-unlock-experimental-flags",
    ];
    let (rank, text) = (pick(rng, &RANKS), text(rng, has_breaks));
    let result = match rng.u8(..20) {
        0 => settings.set_at::<Filter>(rank, &text),
        1 => settings.set_at::<Label>(rank, Some(&text)),
        2 => settings.set_at::<Dump>(rank, text.as_ref()),
        3 => settings.push::<Passes, _>(rank, &text),
        4 => settings.set_at::<Passes>(rank, Items::new(&[&text, "x", &text])),
        5 => settings.parser().rank(rank).option("gc.topics", Some(&format!("{text},{text}"))),
        6 => settings.set_at::<Heap>(rank, Size::bytes(rng.u64(..) << rng.u8(..64))),
        7 => settings.set_at::<Pause>(rank, Duration::from_nanos(rng.u64(..) >> rng.u8(1..64))),
        8 => settings.set_at::<Growth>(rank, (rng.f64() - 0.5) * 10_f64.powi(rng.i32(-280..300))),
        9 => settings.set_at::<Nice>(rank, rng.i64(..)),
        10 => settings.set_at::<Seed>(rank, rng.u128(..)),
        _ => settings.parser().rank(rank).args([pick(rng, WORDS)]),
    };
    result.unwrap();
}

/// Returns how many exports came back the same. `may_refuse` says which may be errors instead, as
/// may an argument that has no quotes to keep it from being several options.
fn try_random_settings(
    policy: Policy,
    has_breaks: bool,
    may_refuse: impl Fn(Form, &str) -> bool,
) -> usize {
    let (mut rng, mut passed) = (Rng::with_seed(policy as u64), 0);
    let mut blank = Settings::<Vm>::new();
    blank.set_policy(policy);
    for _ in 0..400 {
        let mut settings = blank.clone();
        (0..rng.usize(1..16)).for_each(|_| say_something(&mut rng, &mut settings, has_breaks));
        let Ok(parent) = settings.resolve() else { continue };
        for route in routes() {
            match pass_on(&parent, blank.clone(), route) {
                Ok(child) => {
                    assert_eq!(
                        parent.export().to_arguments().ok(),
                        child.export().to_arguments().ok()
                    );
                    passed += 1;
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Inexpressible);
                    let is_joined =
                        route.1 == Form::Arguments && error.message().contains("several options");
                    let is_fair = is_joined || may_refuse(route.1, error.message());
                    assert!(is_fair, "{route:?} {parent:?}: {error}");
                }
            }
        }
    }
    passed
}

#[test]
fn any_text_without_a_line_break_comes_back() {
    assert!(try_random_settings(Policy::Standard, false, |_, _| false) > 2000);
}

#[test]
fn only_a_file_refuses_line_breaks() {
    let may_refuse = |form, why: &str| form == Form::File && why.ends_with("line break");
    assert!(try_random_settings(Policy::Lenient, true, may_refuse) > 2000);
}

#[test]
fn the_strict_policy_accepts_its_own_exports() {
    let may_refuse = |_, why: &str| why.contains("strict policy");
    assert!(try_random_settings(Policy::Strict, false, may_refuse) > 2000);
}

#[test]
fn a_file_comes_back_from_the_disk() {
    let (mut rng, file) = (Rng::with_seed(7), tempfile::NamedTempFile::new().unwrap());
    for dialect in DIALECTS.into_iter().cycle().take(150) {
        let mut settings = Settings::<Vm>::new();
        settings.set::<Filter>(&text(&mut rng, false)).unwrap();
        let parent = settings.resolve().unwrap();
        std::fs::write(&file, parent.export().dialect(dialect).to_file().unwrap()).unwrap();
        let mut child = Settings::<Vm>::new();
        child.parser().dialect(dialect).file(&file).unwrap();
        assert_eq!(child.resolve().unwrap().get::<Filter>(), parent.get::<Filter>());
    }
}

#[test]
fn every_bit_of_a_float_comes_back() {
    for growth in [-0.0, 0.1 + 0.2, 1e-9, f64::MAX, f64::MIN_POSITIVE] {
        let mut settings = Settings::<Vm>::new();
        settings.set::<Growth>(growth).unwrap();
        let route = (Dialect::HotSpot, Form::Arguments);
        let child = pass_on(&settings.resolve().unwrap(), Settings::new(), route).unwrap();
        assert_eq!(child.get::<Growth>().to_bits(), growth.to_bits());
    }
}

#[test]
fn a_value_that_goes_on_with_a_flag_is_an_argument_of_its_own() {
    let mut settings = Settings::<Vm>::new();
    settings.set::<Filter>("a --turbo").unwrap();
    let parent = settings.resolve().unwrap();
    assert_eq!(parent.export().to_arguments().unwrap(), ["--filter", "a --turbo"]);
    assert_eq!(parent.view().summary().to_string(), "--filter='a --turbo' (command line)");
    let summary = resolved::<Vm>("--passes=a --passes='b --turbo'").view().summary().to_string();
    assert_eq!(summary, "--passes=[a, 'b --turbo'] (command line)");
}

/// How version 0.1 wrote a value in a file or an option string, in every dialect.
fn spelt_by_the_first_release(value: &str) -> String {
    if value.chars().all(|c| c.is_ascii_alphanumeric() || "%+,-./:=@_".contains(c)) {
        return value.into();
    }
    let runs = value.as_bytes().chunk_by(|a, b| (*a == b'\'') == (*b == b'\''));
    let runs = runs.map(|run| str::from_utf8(run).unwrap());
    runs.map(|run| if run.starts_with('\'') { format!("\"{run}\"") } else { format!("'{run}'") })
        .collect()
}

#[test]
fn what_the_first_release_exported_still_comes_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        for (dialect, form) in routes().filter(|(_, form)| *form != Form::Arguments) {
            let values = [(); 3].map(|()| text(&mut rng, form == Form::Options));
            let (names, prefix, off) = match (dialect, form) {
                (Dialect::HotSpot, Form::File) => (["Filter", "Passes", "gc.Dump"], "", "-Turbo"),
                (Dialect::HotSpot, _) => (["Filter", "Passes", "gc.Dump"], "-XX:", "-Turbo"),
                (Dialect::Kernel, _) => (["filter", "passes", "gc.dump"], "", "no-turbo"),
                _ => (["filter", "passes", "gc.dump"], "--", "no-turbo"),
            };
            let gap = if form == Form::File { "\n" } else { " " };
            let mut stored = String::new();
            for (name, value) in names.iter().zip(&values) {
                stored += &format!("{prefix}{name}={}{gap}", spelt_by_the_first_release(value));
            }
            stored += &format!("{prefix}{off}");

            let mut settings = Settings::<Vm>::new();
            let read = match form {
                Form::File => settings.parser().dialect(dialect).file_text("saved", &stored),
                _ => settings.parser().dialect(dialect).string(&stored),
            };
            read.unwrap_or_else(|error| panic!("{stored:?}: {error}"));
            let got = settings.resolve().unwrap();
            let items: Vec<_> = got.get::<Passes>().collect();
            let texts =
                [got.get::<Filter>(), &items.join("|"), got.get::<Dump>().to_str().unwrap()];
            assert_eq!(texts, values, "{stored:?}");
            assert!(!got.get::<Turbo>(), "{stored:?}");
        }
    }
}
