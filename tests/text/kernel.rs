//! The kernel dialect.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, MissingValue, UnknownFlag};
use flagstone::RestKind::{Positional, Separator, Unknown};

#[test]
fn words_have_no_dashes() {
    let outcome = string::<Kernel>("trace nojit heap_size=2M title=\"a b\" stats");
    gives(outcome, "trace=true; jit=false; heap-size=2MiB; title=a b; stats=stderr");
}

#[test]
fn a_name_may_follow_its_own_group() {
    gives(string::<Kernel>("core.threads=4 core.nojit"), "jit=false; threads=4");
    refuses(string::<Kernel>("usb.threads=4"), UnknownFlag, &["`usb.threads`"]);
}

#[test]
fn a_value_is_never_the_next_word() {
    refuses(string::<Kernel>("threads 4"), MissingValue, &["threads"]);
}

#[test]
fn unknown_words_come_back_in_order() {
    let (rest, changes) =
        with_rest::<Kernel>(|mut parser| parser.string("ro TERM=vt100 trace -- nojit"));
    let expected =
        [(Unknown, "ro"), (Unknown, "TERM=vt100"), (Separator, "--"), (Positional, "nojit")];
    assert_eq!(rest, expected.map(|(kind, word)| (kind, word.into())));
    assert_eq!(changes, "trace=true");
}

#[test]
fn only_a_double_quote_groups_and_it_is_removed_only_around_a_whole_word_or_value() {
    for (line, expected) in [
        ("title=D'Arcy nojit stats=O'Brien", "jit=false; title=D'Arcy; stats=O'Brien"),
        ("title='a'", "title='a'"),
        (r#""title=a nojit""#, "title=a nojit"),
        (r#"title=k="a b",c"#, r#"title=k="a b",c"#),
        (r#"title="it's" trace"#, "trace=true; title=it's"),
        (r#"title="""#, "title="),
    ] {
        gives(string::<Kernel>(line), expected);
        gives(file::<Kernel>(line), expected);
    }
    refuses(string::<Kernel>("title=5\" nojit"), BadFile, &["not closed"]);
}

#[test]
fn single_quotes_count_only_in_the_form_that_an_export_writes() {
    gives(string::<Kernel>(r#"title='it'"'"'s "a"' trace"#), r#"trace=true; title=it's "a""#);
    gives(string::<Kernel>("title='a nojit stats=b'c"), "jit=false; title='a; stats=b'c");
}

#[test]
fn a_leading_zero_is_octal() {
    reads::<Kernel, Offset, _>(&[("0640", 0o640), ("-010", -8), ("0", 0), ("0x10", 16)]);
    rejects::<Kernel, Offset>(BadValue, &["08"]);
    gives(
        string::<Kernel>("cores=010,9 heap_size=010k scale=010"),
        "scale=10.0; heap-size=8KiB; cores=[8, 9]",
    );
    gives(string::<Kernel>("heap_size=0.5k"), "heap-size=512B");
}

#[test]
fn one_line_ending_after_a_value_is_dropped() {
    reads::<Kernel, Threads, _>(&[("4\n", 4), ("4\r\n", 4)]);
    reads::<Kernel, Trace, _>(&[("Y\n", true)]);
    rejects::<Kernel, Threads>(BadValue, &["4\n\n"]);
    gives(read::<Kernel>(|mut parser| parser.args(["title=a\n\n"])), r"title=a\n");
}

#[test]
fn a_negation_may_follow_a_prefix() {
    flagstone::flags! {
        /// The keyboard.
        pub group Keyboard, per_instance;
        /// Probe the second port.
        pub Probe: bool = true;
        /// Skip the self-test.
        pub NoTest: bool = false;
    }
    flagstone::registry!(pub Board: (Keyboard as "i8042"), dialect(Kernel));

    for line in [
        "i8042.noprobe i8042.notest",
        "i8042.no_probe i8042.no_test",
        "noi8042.probe i8042.notest=y",
    ] {
        gives(string::<Board>(line), "i8042.probe=false; i8042.no-test=true");
    }
}

#[test]
fn a_run_level_may_follow_a_switch() {
    let (rest, changes) = with_rest::<Kernel>(|mut parser| parser.string("trace 1"));
    assert_eq!((rest, &*changes), (vec![(Unknown, "1".into())], "trace=true"));
}
