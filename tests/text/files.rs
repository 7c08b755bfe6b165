//! Flag files as people type and save them.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, MissingValue, UnexpectedWord, UnknownFlag};
use flagstone::{Rest, Settings};

const TRACE_AND_FOUR: &str = "trace=true; threads=4";

#[test]
fn layout_does_not_matter() {
    for text in [
        "--trace\n--threads=4\n",
        "--trace\r--threads=4\r",
        "\r\n\r\n  --trace \t\r\n\t--threads 4",
        "--trace --threads=4",
        "trace\nthreads 4",
        "-trace\n-threads=4",
        "trace = true\nthreads\t=\t4",
        "trace =on\nthreads= 4",
        "trace=\"true\"\n--threads = '4'",
        "# don't edit\ntrace # for \"now\n#threads=9\rthreads=4 #",
        "--trace\u{a0}--threads=4\u{a0}",
        "--trace\n\u{feff}--threads=4",
    ] {
        gives(file::<Vm>(text), TRACE_AND_FOUR);
    }
}

#[test]
fn a_file_may_say_nothing() {
    for text in ["", "\n \n", "# nothing", "\u{feff}"] {
        gives(load(Folder::new().write("vm.flags", text)), "");
    }
}

#[test]
fn a_hash_begins_a_comment_only_at_the_start_of_a_word() {
    gives(file::<Vm>("title=a#b"), "title=a#b");
    gives(file::<Vm>("title=#b"), "title=#b");
    gives(file::<Vm>("title = \"#b # c\" # d"), "title=#b # c");
    gives(file::<Vm>("title = a b # d"), "title=a b");
    gives(file::<Vm>("title = \"\" # none"), "title=");
    for text in ["title = #b", "title= # none"] {
        refuses(file::<Vm>(text), BadFile, &["line 1", "starts with `#`", "quotes", "\"\""]);
    }
}

#[test]
fn a_value_may_follow_a_blank() {
    gives(file::<Vm>("title = trace"), "title=trace");
    gives(file::<Vm>("title = a=b"), "title=a=b");
    gives(file::<Vm>("title = \"--trace\""), "title=--trace");
    gives(file::<Vm>("offset= -5 --stats = out"), "offset=-5; stats=out");
}

#[test]
fn unquoted_text_runs_to_a_comment_a_dash_or_the_end_of_its_line() {
    for (text, expected) in [
        ("title = a  b\tc \nthreads = 4", "threads=4; title=a  b\\tc"),
        ("--title a b --threads 4", "threads=4; title=a b"),
        ("title=a b -trace", "trace=true; title=a b"),
        (r"log-dir = D:\My Logs\vm # here", r"log-dir=D:\My Logs\vm"),
        ("heap-size = 64 MB", "heap-size=64MiB"),
        ("cores = 1, 2", "cores=[1, 2]"),
        ("title = it's Bob's 5\" nail", "title=it's Bob's 5\" nail"),
        ("title = some notes \u{2014} more", "title=some notes \u{2014} more"),
        (r#"title = {"a": "b c", "d": [1]} # json"#, r#"title={"a": "b c", "d": [1]}"#),
    ] {
        gives(file::<Vm>(text), expected);
    }
}

#[test]
fn unquoted_text_neither_sets_nor_swallows_a_flag() {
    for text in ["title = no trace", "title a nojit", "title=a threads=4", "title=a \u{2014}trace"]
    {
        refuses(file::<Vm>(text), BadFile, &["--title", "has the name of --", "line of its own"]);
    }
    for text in ["title = a - b", "title = from -5", "on-error = vm --trace"] {
        refuses(file::<Vm>(text), BadFile, &["followed by a dash"]);
    }
    gives(file::<Vm>("on-error = echo trace"), "on-error=echo trace");
    gives(file::<Vm>("title = 'no trace' notify"), "notify=true; title=no trace");
}

#[test]
fn no_quote_is_dropped_from_unquoted_text() {
    for text in [r#"title = k="v""#, r#"title = say "a b""#, r#"title = say "a --trace b""#] {
        refuses(file::<Vm>(text), BadFile, &["a quote may group"]);
    }
    for text in [r#"title = {"a": "b #c"}"#, r#"title = ["a", "b --trace c"]"#] {
        refuses(file::<Vm>(text), BadFile, &["brackets"]);
    }
}

/// A reader that looked ahead afresh from each word would not finish.
#[test]
fn a_long_line_is_read_in_one_pass() {
    for piece in ["a ", "it's ", "{ ", "--title='a' ", "--title=[\"] ", "\u{a0}", "title='a "] {
        let text = format!("title={}", piece.repeat(100_000));
        let _ = carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", &text));
        let _ = carry_on::<Vm>(|mut parser| parser.args([format!("--{text}")]));
        let _ = read_with_rest::<Kernel>(|mut parser| parser.string(&text));
    }
}

#[test]
fn an_empty_value_does_not_swallow_the_next_flag() {
    for text in ["title=\ntrace", "title =\ntrace", "title= --trace"] {
        gives(file::<Vm>(text), "trace=true; title=");
    }
}

#[test]
fn a_word_that_may_be_a_value_or_a_flag_is_refused() {
    for text in
        ["title= trace", "title= thraeds=4", "title= -x", "title = --trace", "title = -trace"]
    {
        refuses(file::<Vm>(text), BadFile, &["line 1", "may be another flag"]);
    }
}

#[test]
fn a_flag_its_value_and_its_quotes_stay_on_one_line() {
    refuses(file::<Vm>("threads\n4"), MissingValue, &["vm.flags, line 1"]);
    refuses(file::<Vm>("threads # how many\n= 4"), MissingValue, &["line 1"]);
    refuses(file::<Vm>("trace\ntitle=\"a\nb\""), BadFile, &["line 2", "not closed"]);
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r", "\u{85}", "\u{2028}"] {
        let text = ["trace", "# note", "", "threads=many"].join(end);
        refuses(file::<Vm>(&text), BadValue, &["vm.flags, line 4"]);
        refuses(file::<Vm>(&text.replace("many", "\0")), BadFile, &["vm.flags, line 4"]);
    }
}

#[test]
fn every_word_must_be_understood() {
    let (mut settings, mut ignore) = (Settings::<Vm>::new(), |_: Rest<'_>| {});
    let mut parser = settings.parser().on_rest(&mut ignore).keep_unknown();
    for text in ["main.js", "thraeds = 4", "''"] {
        refuses(parser.file_text("vm.flags", text), UnknownFlag, &["line 1"]);
    }
}

#[test]
fn habits_from_other_formats_get_advice() {
    for (text, kind, advice) in [
        ("threads: 4", UnknownFlag, "`=` before its value"),
        ("; note", UnknownFlag, "starts with `#`"),
        ("trace // note", UnknownFlag, "starts with `#`"),
        ("[vm]", UnknownFlag, "no sections"),
        ("--trace \\\n--threads=4", UnknownFlag, "no mark to carry on"),
        ("title = a ; note", BadFile, "start a comment with `#`"),
        ("title = a // note", BadFile, "start a comment with `#`"),
        ("--title=a \\\n--trace", BadFile, "end a line with no mark"),
        ("title : a", BadFile, "`name = value`"),
        ("title += a", BadFile, "`name = value`"),
        ("title => a", BadFile, "`name = value`"),
        ("title = \"a\",", BadFile, "a quote may group"),
        ("trace false", UnexpectedWord, "--trace=false"),
        ("title = \u{201c}a\u{201d}", BadValue, "typographic quote"),
        ("heap\u{2013}size=1m", UnknownFlag, "typographic dash"),
    ] {
        refuses(file::<Vm>(text), kind, &["line 1", advice]);
    }
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn a_byte_order_mark_picks_the_encoding() {
    let text = "\u{feff}title=gr\u{fc}n\u{1f600}\r\n";
    for bytes in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        gives(load(Folder::new().write("vm.flags", bytes)), "title=gr\u{fc}n\u{1f600}");
    }
}

#[test]
fn bytes_that_are_not_text_are_refused_with_their_line() {
    for (bytes, line) in [
        (b"trace\ntitle=gr\xfcn\n".to_vec(), "line 2"),
        (b"trace\r\n\r\ntitle=a\0b".to_vec(), "line 3"),
        (utf16("trace", u16::to_le_bytes), "line 1"),
    ] {
        refuses(load(Folder::new().write("vm.flags", bytes)), BadFile, &[line, "UTF-8"]);
    }
}

#[test]
fn a_replacement_character_that_was_typed_is_text() {
    gives(load(Folder::new().write("vm.flags", "title=\u{fffd}")), "title=\u{fffd}");
}
