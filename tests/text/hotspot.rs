//! The `-XX:` dialect.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, MissingValue, OutOfRange, UnknownFlag};
use flagstone::RestKind::{Positional, Unknown};
use flagstone::{Origin, Settings};

const IGNORE: &str = "-XX:+IgnoreUnrecognizedVMOptions";

fn jvm(text: &str) -> Outcome<Jvm> {
    string(text)
}

#[test]
fn a_switch_takes_a_sign_and_anything_else_a_value() {
    gives(jvm("-XX:+Trace -XX:-Jit -XX:Threads=4"), "trace=true; jit=false; threads=4");
    gives(jvm("-XX:Trace=true"), "trace=true");
    refuses(jvm("-XX:Trace"), MissingValue, &["`+` or `-`"]);
    refuses(jvm("-XX:Threads 4"), MissingValue, &["-XX:Threads"]);
    refuses(jvm("-XX:+Threads"), BadValue, &["not a switch"]);
    refuses(jvm("-XX:+Trace=true"), BadValue, &["keep one"]);
}

#[test]
fn names_match_exactly() {
    for word in ["-XX:+trace", "-XX:+NoTrace", "--trace", "-xx:+Trace"] {
        refuses(jvm(word), UnknownFlag, &["did you mean -XX:Trace"]);
    }
}

#[test]
fn every_integer_takes_a_suffix_and_never_wraps() {
    reads::<Jvm, Offset, _>(&[
        ("1k", 1024),
        ("-2M", -2 << 20),
        ("0x10K", 16_384),
        ("-2g", i32::MIN),
    ]);
    rejects::<Jvm, Offset>(OutOfRange, &["2g", "1t", "0xffffffff"]);
    rejects::<Jvm, Offset>(BadValue, &["1kb", "1.5k", "k"]);
    rejects::<Jvm, Scale>(BadValue, &["1k", "1e-310"]);
}

#[test]
fn a_list_appends_unless_it_is_replaced() {
    gives(jvm("-XX:Filter=a -XX:Filter= -XX:Filter=b,c"), "filter=[a, b,c]");
    gives(jvm("-XX:Filter=a -XX:Filter:=b -XX:Filter=c"), "filter=[b, c]");
    gives(jvm("-XX:Filter=a -XX:Filter:="), "filter=[]");
    gives(jvm("-XX:Title:=a:=b"), "title=a:=b");
    refuses(jvm("-XX:Threads:=4"), BadValue, &["`:=`"]);
}

#[test]
fn an_empty_value_unsets_optional_text() {
    gives(jvm("-XX:Title=a -XX:Title="), "");
}

#[test]
fn other_options_of_the_launcher_can_be_handed_back() {
    let (rest, _) = with_rest::<Jvm>(|parser| parser.keep_unknown().string("-Xmx1g Main"));
    assert_eq!(rest, [(Unknown, "-Xmx1g".into()), (Positional, "Main".into())]);
}

#[test]
fn quotes_group_anywhere_and_are_removed() {
    gives(jvm(r#"-XX:Ti"tle"=a" "'b'c"#), "title=a bc");
    gives(jvm("-XX:Title='it''s' -XX:Offset=010"), "offset=10; title=its");
    gives(jvm("-XX:Title=a\u{a0}b"), "title=a\\u{a0}b");
    refuses(jvm("-XX:Title=it's"), BadFile, &["not closed"]);
}

#[test]
fn a_quote_in_an_options_file_may_span_lines() {
    let folder = Folder::new();
    let read = |text| {
        let word = format!("-XX:VMOptionsFile={}", folder.write("a.options", text).display());
        read::<Jvm>(|parser| parser.flag_files().args([word]))
    };
    gives(read("-XX:Title='a\nb'"), "title=a\\nb");
    refuses(read("# it's\r\n-XX:Title='a\nb'\n-XX:Threads=x"), BadValue, &["line 4"]);
}

#[test]
fn a_flags_file_has_no_prefix() {
    let text = "# note\n+Trace -Jit\nTitle= +Notify\nFilter=a\nFilter:='b c'";
    gives(file::<Jvm>(text), "trace=true; jit=false; notify=true; filter=[b c]");
    refuses(file::<Jvm>("-XX:+Trace"), UnknownFlag, &["line 1", "takes no `-XX:`"]);
    refuses(file::<Jvm>("Title = no +Trace"), MissingValue, &["line 1"]);
}

#[test]
fn an_options_file_stands_in_its_place_and_a_flags_file_ranks_lowest() {
    let folder = Folder::new();
    let flags = folder.write("a.flags", "Threads=2 Offset=2 +Trace");
    let options = folder.write("a.options", "-XX:Threads=3\n-XX:Offset=3 # note");
    let words = [
        format!("-XX:VMOptionsFile={}", options.display()),
        "-XX:Offset=4".into(),
        format!("-XX:Flags={}", flags.display()),
    ];
    let settings = read::<Jvm>(|parser| parser.flag_files().args(words)).unwrap();
    assert_eq!(changes(&settings), "trace=true; threads=3; offset=4");
    let resolved = settings.resolve().unwrap();
    assert_eq!(resolved.origin::<Threads>(), Origin::CommandLine);
    assert_eq!(resolved.origin::<Trace>(), Origin::File);
}

#[test]
fn an_include_is_relative_to_the_working_directory() {
    let folder = Folder::new();
    folder.write("beside.flags", "+Trace");
    let options = folder.write("a.options", "-XX:Flags=beside.flags");
    let word = format!("-XX:VMOptionsFile={}", options.display());
    refuses(read::<Jvm>(|parser| parser.flag_files().args([word])), BadFile, &["`beside.flags`"]);
}

#[test]
fn unknown_options_can_be_ignored_from_anywhere() {
    gives(jvm(&format!("-XX:+Nope {IGNORE} -XX:Nada=1")), "ignore-unrecognized-vm-options=true");
    let undone = format!("{IGNORE} -XX:+Nope -XX:-IgnoreUnrecognizedVMOptions");
    refuses(jvm(&undone), UnknownFlag, &["`-XX:+Nope`"]);
    refuses(jvm(&format!("{IGNORE} -XX:Threads=x")), BadValue, &["`x`"]);
}

#[test]
fn a_dry_run_finds_unknown_options_unless_they_are_ignored() {
    let mut settings = Settings::<Jvm>::new();
    refuses(settings.parser().dry_run().string("-XX:+Trcae"), UnknownFlag, &["-XX:Trace?"]);
    settings.parser().dry_run().args(["-XX:+Trcae", IGNORE]).unwrap();
    assert_eq!(changes(&settings), "");
}
