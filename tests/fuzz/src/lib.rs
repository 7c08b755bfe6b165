//! What the targets share: the flags, and what must hold of any text in any dialect.

#[path = "../../text/flags.rs"]
pub mod flags;

use flagstone::{Error, ErrorKind, Parser, Registry, Resolved, Settings};
use std::fmt::Display;

/// Reads `text` as each kind of source.
pub fn check_dialect<R: Registry>(text: &[u8]) {
    let lines = || text.split(|&byte| byte == b'\n');
    check_source::<R>(|mut parser| parser.args(lines()));
    check_source::<R>(|mut parser| parser.string(text));
    check_source::<R>(|mut parser| parser.variable_pairs("", lines().zip(lines().skip(1))));
    if let Ok(text) = str::from_utf8(text) {
        check_source::<R>(|mut parser| parser.file_text("flags", text));
    }
}

pub fn assert_printable(message: impl Display) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

fn check_source<R: Registry>(source: impl Fn(Parser<'_>) -> Result<(), Error>) {
    let (mut errors, mut good_words) = (Vec::new(), Settings::<R>::new());
    source(good_words.parser().on_error(&mut |error| errors.push(error))).unwrap();
    errors.iter().for_each(assert_printable);

    let mut all_or_nothing = Settings::<R>::new();
    let first = source(all_or_nothing.parser()).err();
    assert_eq!(first.as_ref().map(Error::message), errors.first().map(Error::message));
    let expected = if first.is_some() { &Settings::new() } else { &good_words };
    assert_eq!(format!("{all_or_nothing:?}"), format!("{expected:?}"));

    match good_words.resolve() {
        Ok(resolved) => {
            resolved.warnings().for_each(assert_printable);
            check_export(&resolved);
        }
        Err(error) => assert_printable(error),
    }
}

fn check_export<R: Registry>(resolved: &Resolved<R>) {
    match resolved.export().reveal_secrets().to_file() {
        Ok(text) => {
            let mut settings = Settings::<R>::new();
            settings.parser().file_text("export", &text).unwrap();
            let (before, after) = (resolved.view(), settings.resolve().unwrap());
            for flag in R::flags() {
                assert_eq!(before.value(flag), after.view().value(flag), "{flag} in {text:?}");
            }
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Inexpressible, "{error}"),
    }
}
