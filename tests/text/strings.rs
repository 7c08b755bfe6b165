//! Strings of options: splitting and quoting.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnexpectedWord};
use flagstone::RestKind::Positional;

#[test]
fn any_white_space_splits() {
    for blank in [" ", "\t", "\r\n", " \x0b\x0c ", "\u{a0}", "\u{3000}", "\u{2028}"] {
        let text = ["", "--trace", "--threads", "4", ""].join(blank);
        gives(string::<Vm>(&text), "trace=true; threads=4");
        gives(string::<Vm>(blank), "");
    }
}

#[test]
fn quotes_group_and_are_removed() {
    for (text, title) in [
        (r#"--title="a  b""#, "a  b"),
        ("'--title=a b'", "a b"),
        (r#"--title "it's""#, "it's"),
        (r#"--title='say "hi"'"#, r#"say "hi""#),
        (r#"--title="a "'b'/c"#, "a b/c"),
        ("--title='it''s'", "it's"),
        (r#"--title="""a""""#, r#""a""#),
        ("--title ''", ""),
        ("--title='a\nb'", "a\nb"),
    ] {
        let resolved = string::<Vm>(text).unwrap().resolve().unwrap();
        assert_eq!(resolved.get::<Title>(), Some(title), "{text}");
    }
}

#[test]
fn a_quote_that_stands_alone_or_is_in_json_is_ordinary() {
    gives(
        string::<Vm>("--title=D'Arcy --trace --stats=O'Brien"),
        "trace=true; title=D'Arcy; stats=O'Brien",
    );
    gives(string::<Vm>(r#"--title=5" --trace --stats=3""#), r#"trace=true; title=5"; stats=3""#);
    gives(
        string::<Vm>(r#"--title={"a":["b"]} --filter ['c']"#),
        r#"title={"a":["b"]}; filter=[['c']]"#,
    );
}

#[test]
fn a_quote_with_two_readings_is_refused() {
    for text in [
        r#"--title=k="v""#,
        r#"--title k="v""#,
        r#"--title=k="a --trace --stats=b""#,
        r#"--title="5\"" --trace --stats="3\"""#,
        r#"--title="say \"hi\"""#,
        r"--title='it'\''s'",
        r#"--ti"tle"=a"#,
        r#""--title=a", "--trace""#,
    ] {
        refuses(string::<Vm>(text), BadFile, &["a quote may group", "the other kind"]);
    }
    refuses(string::<Vm>(r#"--title={"a": "b"}"#), BadFile, &["brackets"]);
    refuses(
        string::<Vm>("--title='tis --trace --stats=O'Brien"),
        BadValue,
        &["goes on with --trace"],
    );
}

#[test]
fn backslashes_commas_and_hashes_are_ordinary() {
    gives(string::<Vm>(r#"--title="C:\new\" --trace"#), r"trace=true; title=C:\new\");
    gives(string::<Vm>("--title #a,--trace"), "title=#a,--trace");
    refuses(string::<Vm>("--threads=4,--trace"), BadValue, &["`4,--trace`"]);
    refuses(string::<Vm>(r"--title=a\ b"), UnexpectedWord, &["`b`", "quote the whole value"]);
}

#[test]
fn a_quote_must_be_closed() {
    refuses(string::<Vm>("--title='tis"), BadFile, &["option string", "not closed"]);
}

#[test]
fn positional_words_come_back_without_their_quotes() {
    let (rest, _) = with_rest::<Vm>(|mut parser| parser.string("--trace 'my file.js'"));
    assert_eq!(rest, [(Positional, "my file.js".into())]);
}
