//! Arguments in the GNU dialect.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, MissingValue, UnexpectedWord, UnknownFlag};
use flagstone::RestKind::{Positional, Separator, Unknown};
use flagstone::{Rest, Settings};

#[test]
fn a_switch_has_several_spellings() {
    for word in ["--trace", "-trace", "--trace=yes"] {
        gives(args(&[word]), "trace=true");
    }
    for word in ["--no-jit", "--nojit", "--no_jit", "-nojit", "--jit=off"] {
        gives(args(&[word]), "jit=false");
    }
}

#[test]
fn an_exact_name_wins_over_a_negation() {
    gives(args(&["--notify"]), "notify=true");
    gives(args(&["--notify", "--nonotify"]), "");
}

#[test]
fn dashes_and_underscores_are_alike_but_case_matters() {
    gives(args(&["--heap_size=2m"]), "heap-size=2MiB");
    for word in ["--Trace", "--NO-jit", "---trace", "--no-no-jit", "--heapsize=1", "--=1", "-5"] {
        refuses(args(&[word]), UnknownFlag, &["argument 1"]);
    }
}

#[test]
fn a_value_follows_an_equals_sign_or_is_the_next_word() {
    gives(args(&["--threads", "4", "--offset", "-5"]), "threads=4; offset=-5");
    gives(args(&["--title=a=b"]), "title=a=b");
    gives(args(&["--title", ""]), "title=");
    gives(args(&["--title=--trace"]), "title=--trace");
    gives(args(&["--title", "-"]), "title=-");
    gives(args(&["--title", "-x"]), "title=-x");
}

#[test]
fn an_option_is_never_taken_as_a_value() {
    for next in [&["--trace"][..], &["--"], &["\u{2014}trace"], &["-trace"], &["-threads=4"], &[]] {
        let words = [&["--jit", "--title"], next].concat();
        refuses(args(&words), MissingValue, &["--title", "argument 2"]);
    }
}

#[test]
fn quotes_in_an_argument_are_text() {
    gives(args(&["--title=\"a b'"]), "title=\"a b'");
}

#[test]
fn an_optional_value_attaches_only_with_an_equals_sign() {
    gives(args(&["--stats=out.txt"]), "stats=out.txt");
    let (rest, changes) = with_rest::<Vm>(|mut parser| parser.args(["--stats", "out.txt"]));
    assert_eq!((rest, &*changes), (vec![(Positional, "out.txt".into())], "stats=stderr"));
}

#[test]
fn only_a_switch_can_be_negated_and_then_takes_no_value() {
    for word in ["--no-threads", "--no-title", "--no-filter", "--no-stats"] {
        refuses(args(&[word]), BadValue, &["not a switch"]);
    }
    refuses(args(&["--no-jit=false"]), BadValue, &["keep one"]);
}

#[test]
fn a_switch_does_not_take_the_next_word() {
    refuses(args(&["--trace", "false"]), UnexpectedWord, &["argument 2", "--trace=false"]);
    for words in [["--trace", "false"], ["--no-jit", "ON"], ["--compact", "0"], ["-trace", "n"]] {
        let outcome = read_with_rest::<Vm>(|mut parser| parser.args(words));
        refuses(outcome, UnexpectedWord, &["after `=`", "after `--`"]);
    }
    assert_eq!(with_rest::<Vm>(|mut parser| parser.args(["--trace", "y"])).0.len(), 1);
    let words = ["--trace", "--", "1"];
    assert_eq!(with_rest::<Vm>(|mut parser| parser.args(words)).0.len(), 2);
    assert_eq!(with_rest::<Vm>(|mut parser| parser.args(["--trace=on", "1"])).0.len(), 1);
}

#[test]
fn positional_words_are_refused_unless_asked_for() {
    refuses(args(&["main.js"]), UnexpectedWord, &["`main.js`"]);
    refuses(args(&["--", "--trace"]), UnexpectedWord, &["`--trace`"]);
}

#[test]
fn positional_words_come_back_in_order_and_intact() {
    let words: [&[u8]; 6] = [b"caf\xe9", b"--trace", b"-", b"", b"--", b"--no-jit"];
    let (rest, changes) = with_rest::<Vm>(|mut parser| parser.args(words));
    let expected = [
        (Positional, "caf\\xe9"),
        (Positional, "-"),
        (Positional, ""),
        (Separator, "--"),
        (Positional, "--no-jit"),
    ];
    assert_eq!(rest, expected.map(|(kind, word)| (kind, word.into())));
    assert_eq!(changes, "trace=true");
}

#[test]
fn parsing_can_stop_at_the_first_positional_word() {
    let (rest, changes) = with_rest::<Vm>(|parser| {
        parser.stop_at_positional().args(["--threads", "2", "main.js", "--trace", "--"])
    });
    assert_eq!(rest, ["main.js", "--trace", "--"].map(|word| (Positional, word.into())));
    assert_eq!(changes, "threads=2");
}

#[test]
fn unknown_options_can_be_handed_back() {
    let (rest, changes) =
        with_rest::<Vm>(|parser| parser.keep_unknown().args(["--theirs=1", "x", "--trace"]));
    assert_eq!(rest, [(Unknown, "--theirs=1".into()), (Positional, "x".into())]);
    assert_eq!(changes, "trace=true");
}

#[test]
fn a_typographic_dash_does_not_make_a_file_name() {
    for dash in ["\u{2010}", "\u{2013}", "\u{2014}", "\u{2212}", "\u{ff0d}"] {
        let (mut settings, mut ignore) = (Settings::<Vm>::new(), |_: Rest<'_>| {});
        let mut parser = settings.parser().on_rest(&mut ignore).keep_unknown();
        let word = format!("{dash}trace");
        refuses(parser.args([&word]), UnknownFlag, &["typographic dash", "--trace?"]);
        parser.args(["--", &word]).unwrap();
    }
}

#[test]
fn typographic_quotes_around_a_value_are_refused_unless_they_are_quoted() {
    for value in [
        "\u{201c}a\u{201d}",
        "\u{2018}a\u{2019}",
        "\u{201e}a\u{201c}",
        "\u{ab}a\u{bb}",
        "\u{201c}a",
    ] {
        let option = format!("--title={value}");
        for outcome in [args(&[&option]), args(&["--title", value]), string(&option), file(&option)]
        {
            refuses(outcome, BadValue, &["typographic quotes"]);
        }
        let (quoted, expected) = (format!("--title=\"{value}\""), format!("title={value}"));
        for outcome in [args(&[&quoted]), string(&quoted), file(&quoted)] {
            gives(outcome, &expected);
        }
    }
    for value in ["\u{2019}90s", "\u{201c}Hi\u{201d} she said", "it\u{2019}s"] {
        gives(args(&["--title", value]), &format!("title={value}"));
    }
}
