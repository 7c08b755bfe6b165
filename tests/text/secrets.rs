//! A secret stays out of the errors for the words around it, however they were mistyped.

use crate::support::*;
use flagstone::Error;

#[track_caller]
fn assert_hidden(errors: &[Error]) {
    let shown = format!("{errors:?}");
    assert!(!errors.is_empty() && !shown.contains("31337"), "{shown}");
}

#[test]
fn in_a_string_or_a_file() {
    for text in [
        "--pin=31337",
        "--pin=3133700000",
        "--pin x31337",
        "--no-password=31337",
        "--password=a 31337 31337",
        "--password='31337",
        "--pasword=31337",
        "--pasword 31337",
        "--password:31337",
        "--password: 31337",
        "\u{2014}password 31337",
        "\u{2014}password=31337",
    ] {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.string(text)).0);
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", text)).0);
    }
}

#[test]
fn where_only_a_file_goes_wrong() {
    for text in ["password = \u{201c}a 31337\u{201d}", "password= 31337=", "password = --31337"] {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", text)).0);
    }
}

#[test]
fn in_one_argument() {
    let words: [&[u8]; 4] =
        [b"password=31337", b"--password 31337", b"--pasword 31337", b"--password=31337\xff"];
    for word in words {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.args([word])).0);
    }
}

#[test]
fn in_other_dialects() {
    for word in ["-XX:Pin=31337", "-XX:+Password=31337", "-XX:Password 31337", "-Dkey=31337"] {
        assert_hidden(&[read::<Jvm>(|mut parser| parser.args([word])).unwrap_err()]);
    }
    assert_hidden(&carry_on::<Kernel>(|mut parser| parser.string("password 31337")).0);
}

#[test]
fn in_variables() {
    let pairs = [("VM_PIN", "31337"), ("VM_PASWORD", "31337")];
    let (errors, settings) = carry_on::<Vm>(|mut parser| parser.variable_pairs("VM_", pairs));
    assert_hidden(&errors);
    assert_eq!(
        warnings(&settings),
        ["variable VM_PASWORD names no flag; did you mean VM_PASSWORD?"]
    );
}
