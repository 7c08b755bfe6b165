//! Aliases, deprecated flags and retired names.

use crate::support::*;
use flagstone::ErrorKind::{OutOfRange, UnexpectedWord};
use flagstone::Registry;
use flagstone::RestKind::Positional;

#[test]
fn an_alias_is_its_flag() {
    let settings = args(&["--threads=2", "--workers", "4"]).unwrap();
    assert_eq!((&*changes(&settings), warnings(&settings)), ("threads=4", vec![]));
    let error = args(&["--workers=0"]).unwrap_err();
    assert_eq!((error.kind(), error.flag()), (OutOfRange, Vm::find("threads")));
}

#[test]
fn a_deprecated_name_works_and_names_its_replacement() {
    let settings = args(&["--cpus=2", "--old-gc"]).unwrap();
    assert_eq!(changes(&settings), "threads=2; old-gc=true");
    let expected = [
        "--cpus (argument 1) is deprecated; use --threads",
        "--old-gc (argument 2) is deprecated; use --collector",
    ];
    assert_eq!(warnings(&settings), expected);
}

#[test]
fn a_retired_name_only_warns_with_or_without_a_value() {
    for retired in ["--perm-size", "--no-perm-size", "--perm_size=any", "--perm-size 64m"] {
        let text = format!("{retired} --no-jit");
        for settings in [string::<Vm>(&text).unwrap(), file(&text).unwrap()] {
            assert_eq!(changes(&settings), "jit=false");
            assert!(matches!(&*warnings(&settings), [only] if only.contains("is retired")));
        }
    }
    for word in ["-XX:+PermSize", "-XX:PermSize=64m"] {
        assert_eq!(warnings(&string::<Jvm>(word).unwrap()).len(), 1);
    }
}

#[test]
fn a_retired_name_takes_no_word_that_has_another_use() {
    let (rest, _) = with_rest::<Vm>(|mut parser| parser.args(["--perm-size", "main.js"]));
    assert_eq!(rest, [(Positional, "main.js".into())]);
    gives(file::<Vm>("perm-size nojit\nperm-size --trace"), "trace=true");
    refuses(args(&["--perm-size=1", "false"]), UnexpectedWord, &["only flags"]);
}

#[test]
fn a_registry_may_have_only_retired_names() {
    flagstone::flags! {
        /// Nothing is left.
        pub group Gone, per_instance, retired("old");
    }
    flagstone::registry!(pub Empty: (Gone));

    assert_eq!(warnings(&string::<Empty>("--old").unwrap()).len(), 1);
}

#[test]
fn declared_text_cannot_drive_the_terminal() {
    flagstone::choices!(
        pub enum Odd {
            Plain,
            Loud = "\x1b[1m",
        }
    );
    flagstone::registry! {
        pub Shouty: ();
        /// Its advice clears the screen.
        pub Old: bool = false, deprecated("\x1b[2J\n");
        /// One of its choices is bold.
        pub Tone: Odd = Odd::Plain;
    }

    let settings = string::<Shouty>("--old --tone=loud").unwrap();
    assert_eq!(warnings(&settings), [r"--old (option string) is deprecated; \u{1b}[2J\n"]);
    assert_eq!(changes(&settings), r"old=true; tone=\u{1b}[1m");
    assert!(string::<Shouty>("--tone=x").unwrap_err().message().ends_with(r"plain, \u{1b}[1m"));
}
