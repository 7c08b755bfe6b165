//! Short ways to say what a source must give.

pub use crate::flags::*;

use flagstone::{Error, ErrorKind, Flag, Parser, Ref, Registry, RestKind, Settings};
use std::path::{Path, PathBuf};

pub type Outcome<R = Vm> = Result<Settings<R>, Error>;

/// The settings that `source` makes, if they resolve.
pub fn read<R: Registry>(source: impl FnOnce(Parser<'_>) -> Result<(), Error>) -> Outcome<R> {
    let mut settings = Settings::new();
    source(settings.parser())?;
    settings.resolve()?;
    Ok(settings)
}

/// As [`read`], for a program that takes the words that are handed back.
pub fn read_with_rest<R: Registry>(
    source: impl FnOnce(Parser<'_>) -> Result<(), Error>,
) -> Outcome<R> {
    let mut settings = Settings::new();
    source(settings.parser().on_rest(&mut |_| {}))?;
    Ok(settings)
}

pub fn args(words: &[&str]) -> Outcome {
    read(|mut parser| parser.args(words))
}

pub fn string<R: Registry>(text: &str) -> Outcome<R> {
    read(|mut parser| parser.string(text))
}

pub fn file<R: Registry>(text: &str) -> Outcome<R> {
    read(|mut parser| parser.file_text("vm.flags", text))
}

/// Every error that `source` gives when the parser carries on, and what it sets all the same.
pub fn carry_on<R: Registry>(
    source: impl FnOnce(Parser<'_>) -> Result<(), Error>,
) -> (Vec<Error>, Settings<R>) {
    let (mut errors, mut settings) = (Vec::new(), Settings::new());
    source(settings.parser().on_error(&mut |error| errors.push(error))).unwrap();
    (errors, settings)
}

/// The words that `source` hands back, and what it sets.
pub fn with_rest<R: Registry>(
    source: impl FnOnce(Parser<'_>) -> Result<(), Error>,
) -> (Vec<(RestKind, String)>, String) {
    let (mut rest, mut settings) = (Vec::new(), Settings::<R>::new());
    let mut keep = |word: flagstone::Rest<'_>| {
        rest.push((word.kind(), word.bytes().escape_ascii().to_string()));
    };
    source(settings.parser().on_rest(&mut keep)).unwrap();
    (rest, changes(&settings))
}

/// The flags that differ from their defaults, in the order of declaration: `trace=true; jit=false`.
#[track_caller]
pub fn changes<R: Registry>(settings: &Settings<R>) -> String {
    let resolved = settings.resolve().unwrap();
    let view = resolved.view();
    let changed = view.changed().map(|flag| format!("{}={}", flag.name(), view.value(flag)));
    changed.collect::<Vec<_>>().join("; ")
}

pub fn warnings<R: Registry>(settings: &Settings<R>) -> Vec<String> {
    settings.resolve().unwrap().warnings().map(|warning| warning.to_string()).collect()
}

#[track_caller]
pub fn gives<R: Registry>(outcome: Outcome<R>, expected: &str) {
    assert_eq!(changes(&outcome.unwrap()), expected);
}

#[track_caller]
pub fn refuses<T: std::fmt::Debug>(outcome: Result<T, Error>, kind: ErrorKind, mentions: &[&str]) {
    let error = outcome.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    for part in mentions {
        assert!(error.message().contains(part), "`{part}` is not in: {error}");
    }
}

fn option<R: Registry, F: Flag>(text: &str) -> Outcome<R> {
    read(|mut parser| parser.option(R::info::<F>().name(), Some(text)))
}

/// Asserts the value that each text gives the flag `F`.
#[track_caller]
pub fn reads<R: Registry, F: Flag, T>(cases: &[(&str, T)])
where
    T: std::fmt::Debug,
    for<'a> Ref<'a, F>: PartialEq<T> + std::fmt::Debug,
{
    for (text, value) in cases {
        let resolved = option::<R, F>(text).unwrap().resolve().unwrap();
        assert_eq!(resolved.get::<F>(), *value, "from `{text}`");
    }
}

/// Asserts that the flag `F` takes none of the texts.
#[track_caller]
pub fn rejects<R: Registry, F: Flag>(kind: ErrorKind, texts: &[&str]) {
    for text in texts {
        let error = option::<R, F>(text).expect_err(text);
        assert_eq!((error.kind(), error.flag()), (kind, Some(R::info::<F>())), "{error}");
    }
}

/// A temporary folder of flag files.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }
}

pub fn load(path: impl AsRef<Path>) -> Outcome {
    read(|mut parser| parser.file(path))
}
