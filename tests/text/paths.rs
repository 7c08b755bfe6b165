//! A `~` at the start of a path.

use crate::support::*;
use flagstone::Settings;
use std::path::{Path, PathBuf};

fn log_dir(outcome: Outcome) -> PathBuf {
    outcome.unwrap().resolve().unwrap().get::<LogDir>().into()
}

#[test]
fn it_is_the_home_directory_in_every_source() {
    let Some(home) = std::env::home_dir() else { return };
    for outcome in [
        args(&["--log-dir=~/a b"]),
        args(&["--log-dir", "~/a b"]),
        string(r#"--log-dir="~/a b""#),
        file("log-dir = ~/a b"),
        file("log-dir = '~/a b'"),
        read(|mut parser| parser.variable_pairs("VM_", [("VM_LOG_DIR", "~/a b")])),
        read(|mut parser| parser.option("log-dir", Some("~/a b"))),
    ] {
        assert_eq!(log_dir(outcome), home.join("a b"));
    }
    assert_eq!(log_dir(args(&["--log-dir=~"])), home);

    let error = read::<Vm>(|parser| parser.flag_files().args(["--flagfile=~/absent.flags"]));
    assert!(error.unwrap_err().message().contains(home.join("absent.flags").to_str().unwrap()));
}

#[test]
fn elsewhere_it_is_an_ordinary_character() {
    for path in ["~backup", "a/~/b", "./~"] {
        assert_eq!(log_dir(args(&["--log-dir", path])), Path::new(path));
    }
    assert_eq!(log_dir(string("--log-dir='~/a'")), Path::new("~/a"));
    gives(args(&["--title=~/a"]), "title=~/a");

    let mut settings = Settings::<Vm>::new();
    settings.set::<LogDir>(Path::new("~/a")).unwrap();
    assert_eq!(log_dir(Ok(settings)), Path::new("~/a"));
}
