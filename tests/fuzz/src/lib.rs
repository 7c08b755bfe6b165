//! What the targets share: the flags, and what must hold of any text in any dialect.

#[path = "../../text/flags.rs"]
pub mod flags;

use flagstone::{Error, ErrorKind, FlagInfo, Parser, Registry, Resolved, Settings};
use std::fmt::Display;

/// Reads `text` as each kind of source.
pub fn check_dialect<R: Registry>(text: &[u8]) {
    let lines = || text.split(|&byte| byte == b'\n');
    check_source::<R>(|mut parser| parser.args(lines()));
    check_source::<R>(|mut parser| parser.string(text));
    check_source::<R>(|mut parser| parser.variable_pairs("", lines().zip(lines().skip(1))));
    if let Ok(text) = str::from_utf8(text) {
        check_source::<R>(|mut parser| parser.file_text("flags", text));
        check_secret::<R>(text);
    }
}

/// Gives a secret a value that starts with `text` and ends with a marker, as each kind of source
/// would if its writer forgot the quotes. No error or warning may show the marker.
fn check_secret<R: Registry>(text: &str) {
    const MARKER: &str = "qzqzqz";
    // After an unmistakable flag, the secret has ended.
    let lower = text.to_lowercase().replace('_', "-").replace(['\'', '"'], "");
    let names_flag = |flag: FlagInfo| {
        let names = [flag.name(), &flag.name().replace('-', "")].map(str::to_owned);
        names.iter().any(|name| lower.contains(name))
    };
    let other_names = ["workers", "cpus", "perm"];
    if R::flags().any(names_flag) || other_names.iter().any(|name| lower.contains(name)) {
        return;
    }
    let option = format!("{}={text}{MARKER}", R::info::<flags::Password>());
    let sources: [&dyn Fn(Parser<'_>) -> _; 3] = [
        &|mut parser| parser.args(option.split(' ')),
        &|mut parser| parser.string(&option),
        &|mut parser| parser.file_text("flags", option.trim_start_matches("-XX:")),
    ];
    for source in sources {
        let (mut shown, mut settings) = (String::new(), Settings::<R>::new());
        source(settings.parser().on_error(&mut |error| shown += error.message())).unwrap();
        match settings.resolve() {
            Ok(resolved) => shown += &format!("{:?}", resolved.warnings().collect::<Vec<_>>()),
            Err(error) => shown += error.message(),
        }
        assert!(!shown.contains(MARKER), "{option:?}: {shown}");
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

/// An export reads back the same. An option string can say all that any source has said.
fn check_export<R: Registry>(resolved: &Resolved<R>) {
    let export = resolved.export().reveal_secrets();
    let check = |read: &dyn Fn(Parser<'_>) -> Result<(), Error>| {
        let mut settings = Settings::<R>::new();
        read(settings.parser()).unwrap();
        let after = settings.resolve().unwrap();
        for flag in R::flags() {
            assert_eq!(resolved.view().value(flag), after.view().value(flag), "{flag}");
        }
    };
    let mut options = Vec::new();
    export.write_options(|piece| options.extend_from_slice(piece)).unwrap();
    check(&|mut parser| parser.string(&options));

    let file = export.to_file().map(|text| check(&|mut parser| parser.file_text("export", &text)));
    let words = export.to_arguments().map(|words| check(&|mut parser| parser.args(&words)));
    for error in [file.err(), words.err()].into_iter().flatten() {
        assert_eq!(error.kind(), ErrorKind::Inexpressible, "{error}");
    }
}
