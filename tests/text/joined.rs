//! Several options in one word, as YAML, systemd and a quoted `"$OPTIONS"` pass them.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnknownFlag};
use flagstone::Registry;

fn argument<R: Registry>(word: &str) -> Outcome<R> {
    read(|parser| parser.flag_files().args([word]))
}

#[test]
fn a_value_that_goes_on_with_another_flag_is_refused_in_every_dialect() {
    for more in [" --trace", "\t-trace", "\n--no-jit", "\u{a0}--threads 4", " b \u{2014}trace"] {
        let outcome = argument::<Vm>(&format!("--title=a{more}"));
        refuses(outcome, BadValue, &["goes on with --", "the argument after --title"]);
    }
    refuses(argument::<Vm>("--threads=4 --trace"), BadValue, &["goes on with --trace"]);
    refuses(argument::<Vm>("--perm-size=4 --trace"), BadValue, &["goes on with --trace"]);
    refuses(argument::<Vm>("--flagfile=a --trace"), BadValue, &["goes on with --trace"]);
    refuses(argument::<Jvm>("-XX:Title=a -XX:+Trace"), BadValue, &["goes on with -XX:Trace"]);
    refuses(argument::<Kernel>("title=a nojit"), BadValue, &["goes on with jit"]);
    refuses(argument::<Kernel>("title=a threads=4"), BadValue, &["goes on with threads"]);
}

#[test]
fn other_words_in_a_value_are_text() {
    gives(argument::<Vm>("--title=no trace --theirs -x"), "title=no trace --theirs -x");
    gives(argument::<Jvm>("-XX:Title=a --trace -Xmx1g"), "title=a --trace -Xmx1g");
    gives(argument::<Kernel>("title=many threads"), "title=many threads");
    refuses(argument::<Vm>("--flagfile=no such file"), BadFile, &["cannot read"]);
}

#[test]
fn quotes_left_around_a_whole_string_of_options_are_noticed() {
    refuses(string::<Vm>(r#""--title=a --trace""#), BadValue, &[r#"write --title="...""#]);
    refuses(string::<Vm>(r#""--trace --notify""#), UnknownFlag, &["a word of its own"]);
    refuses(string::<Jvm>("'-XX:Title=a -XX:+Trace'"), BadValue, &["goes on with"]);
    refuses(string::<Jvm>("-XX:Title=D'Arcy -XX:+Trace -XX:Stats=O'Brien"), BadValue, &["goes on"]);
}

#[test]
fn a_value_of_its_own_or_in_its_own_quotes_is_taken_as_it_is() {
    for outcome in [
        args(&["--title", "a --trace"]),
        string("--title='a --trace'"),
        string(r#"--title "a --trace""#),
        file(r#"title = "a --trace""#),
        read(|mut parser| parser.option("title", Some("a --trace"))),
    ] {
        gives(outcome, "title=a --trace");
    }
}

#[test]
fn a_flag_that_holds_a_command_line_takes_any_value() {
    gives(argument::<Vm>("--on-error=vm --trace"), "on-error=vm --trace");
    gives(argument::<Jvm>("-XX:OnError=vm -XX:+Trace"), "on-error=vm -XX:+Trace");
    gives(argument::<Kernel>("on_error=vm trace"), "on-error=vm trace");
}

#[test]
fn a_flag_with_more_in_its_word_is_not_handed_on_as_another_programs() {
    for word in ["--threads 4", "--trace --notify", "--trace\r", "\u{201c}--trace\u{201d}"] {
        let outcome = read_with_rest::<Vm>(|parser| parser.keep_unknown().args([word]));
        refuses(outcome, UnknownFlag, &["did you mean"]);
    }
}

#[test]
fn another_programs_option_does_not_carry_a_flag_away() {
    let kept = read_with_rest::<Jvm>(|parser| parser.keep_unknown().args(["-Xmx1g -XX:+Trace"]));
    refuses(kept, UnknownFlag, &["a word of its own"]);
    let kept = read_with_rest::<Kernel>(|mut parser| parser.args(["trace threads=4"]));
    refuses(kept, UnknownFlag, &["one word"]);

    let words = ["-XX:+IgnoreUnrecognizedVMOptions", "-XX:Newer=1 -XX:+Trace"];
    refuses(read::<Jvm>(|mut parser| parser.args(words)), UnknownFlag, &["argument 2"]);
}
