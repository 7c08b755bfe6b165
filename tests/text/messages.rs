//! What errors say: the place, the text, what was expected, and near names.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnknownFlag};

fn suggestions(word: &str) -> Vec<&'static str> {
    args(&[word]).unwrap_err().suggestions().map(|flag| flag.name()).collect()
}

#[test]
fn an_error_gives_the_flag_the_text_the_place_and_what_was_expected() {
    assert_eq!(
        file::<Vm>("\ncollector=g1").unwrap_err().message(),
        "`g1` for --collector (vm.flags, line 2) is not valid: expected one of serial, mark-sweep, immix"
    );
    assert_eq!(
        args(&["--trace", "--threads=65"]).unwrap_err().message(),
        "--threads=65 (argument 2) is out of range: expected 1 to 64"
    );
}

#[test]
fn near_names_are_suggested() {
    for (word, name) in [
        ("--thraeds=4", "threads"),
        ("--TRACE", "trace"),
        ("--jti", "jit"),
        ("--no-trcae", "trace"),
        ("--heap", "heap-size"),
        ("--max-heap-size=1", "heap-size"),
        ("-- trace", "trace"),
        ("--old gc", "old-gc"),
        ("--wrokers", "threads"),
    ] {
        assert_eq!(suggestions(word).first(), Some(&name), "{word}");
    }
}

#[test]
fn far_hidden_and_retired_names_are_not_suggested() {
    for word in ["--zzzzzz", "--backdor", "--perm-sise"] {
        assert_eq!(suggestions(word), [""; 0], "{word}");
    }
}

#[test]
fn at_most_three_names_are_suggested_and_the_nearest_is_first() {
    flagstone::flags! {
        /// Names that are alike.
        pub group Tracing, per_instance;
        /// Two edits away.
        pub TraceIo: bool = false;
        /// Two edits away.
        pub TraceOs: bool = false;
        /// Two edits away.
        pub TraceIr: bool = false;
        /// One edit away.
        pub TraceGc: bool = false;
    }
    flagstone::registry!(pub Tracer: (Tracing));

    let expected = "did you mean --trace-gc or --trace-io or --trace-os?";
    refuses(string::<Tracer>("--trace-gx"), UnknownFlag, &[expected]);
}

#[test]
fn a_flag_and_its_value_in_one_argument_get_advice() {
    refuses(args(&["--threads 4"]), UnknownFlag, &["one word", "--threads?"]);
}

#[test]
fn long_text_is_shortened_between_characters() {
    let long = "\u{65e5}".repeat(350_000);
    for word in [format!("--{long}"), format!("--threads={long}"), long] {
        let error = args(&[&word]).unwrap_err();
        assert!(error.message().len() < 400 && error.message().contains("\u{65e5}...`"), "{error}");
    }
}

#[test]
fn control_characters_are_shown_escaped() {
    let word: &[u8] = b"--threads=\x1b[2J\r\n\xff\xe2\x80\xae";
    let outcome = read::<Vm>(|mut parser| parser.args([word]));
    refuses(outcome, BadValue, &[r"`\u{1b}[2J\r\n\xff\u{202e}`"]);
    refuses(load("a\x1b\nb"), BadFile, &[r"`a\u{1b}\nb`"]);
}

#[test]
fn random_text_never_panics_or_puts_a_control_character_in_a_message() {
    const PIECES: &str = "--|-|-XX:|+|no|=|:=| |\n|'|\"|#|,|1|on|trace|Trace|threads|title|\
        Title|cores|listen|cpus|perm-size|\x1b|\x07|\0|\u{9b}|\u{202e}|\u{2014}";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let text: String = (0..8).map(|_| random.choice(&pieces).copied().unwrap()).collect();
        let sources = |mut parser: flagstone::Parser<'_>| {
            parser.args(text.split(' '))?;
            parser.variable_text(&text, &text)?;
            parser.variable_pairs("", [(&text, &text)])?;
            parser.file_text(&text, &text)
        };
        let (errors, settings) = carry_on::<Vm>(sources);
        let errors = [errors, carry_on::<Jvm>(sources).0, carry_on::<Kernel>(sources).0].concat();
        for message in errors.iter().map(ToString::to_string).chain(warnings(&settings)) {
            assert!(!message.contains(|c: char| c.is_control() || c == '\u{202e}'), "{message:?}");
        }
    }
}
