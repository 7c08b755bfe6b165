//! How a parser treats errors, and options that come one at a time.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, MissingValue, OutOfRange, UnknownFlag};
use flagstone::{Dialect, Error, Settings};

#[test]
fn a_source_with_an_error_adds_nothing() {
    let folder = Folder::new();
    folder.write("good", "trace\nfilter=b");
    let mut settings = args(&["--filter=a"]).unwrap();
    let mut parser = settings.parser();
    let results = [
        parser.args(["--trace", "--filter=b", "--threads=0"]),
        parser.args(["--trace", "--title"]),
        parser.string("--trace --perm-size --title='b"),
        parser.variable_pairs("VM", [("VM_TRACE", "1"), ("VM_TYPO", "1"), ("VM_JIT", "2")]),
        parser.file(folder.write("bad", "flagfile=good\nnope")),
    ];
    assert!(results.iter().all(Result::is_err));
    assert_eq!((&*changes(&settings), warnings(&settings)), ("filter=[a]", vec![]));
}

#[test]
fn a_later_good_value_does_not_excuse_a_bad_one() {
    refuses(args(&["--threads=0", "--threads=4"]), OutOfRange, &["argument 1"]);
}

#[test]
fn carrying_on_gives_every_error_and_keeps_the_good_words() {
    let text = "threads=0 --trace\n--title --offset = 2\nnope\ntitle='a\nscale=x --no-jit\ntitle";
    let (errors, settings) = carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", text));
    let kinds = [OutOfRange, MissingValue, UnknownFlag, BadFile, BadValue, MissingValue];
    assert_eq!(errors.iter().map(Error::kind).collect::<Vec<_>>(), kinds);
    for (error, line) in errors.iter().zip(1..) {
        assert!(error.message().contains(&format!("line {line}")), "{error}");
    }
    assert_eq!(changes(&settings), "trace=true; jit=false; offset=2");
}

#[test]
fn a_dry_run_checks_and_keeps_nothing() {
    let mut settings = Settings::<Vm>::new();
    settings.parser().dry_run().string("--trace --title=a").unwrap();
    refuses(settings.parser().dry_run().string("--threads=0"), OutOfRange, &[]);
    assert_eq!(changes(&settings), "");

    let (errors, settings) = carry_on::<Vm>(|parser| parser.dry_run().string("--a --trace --b"));
    assert_eq!((errors.len(), &*changes(&settings)), (2, ""));
}

#[test]
fn an_option_can_be_given_by_name_in_any_dialect() {
    for dialect in [Dialect::Gnu, Dialect::HotSpot, Dialect::Kernel] {
        let option = |name: &str, value: Option<&str>| {
            read::<Vm>(|parser| parser.dialect(dialect).option(name, value))
        };
        gives(option("trace", None), "trace=true");
        gives(option("no-jit", None), "jit=false");
        gives(option("stats", None), "stats=stderr");
        gives(option("HeapSize", Some("2m")), "heap-size=2MiB");
        gives(option("title", Some("--a 'b")), "title=--a 'b");
        refuses(option("threads", None), MissingValue, &["whole number"]);
        refuses(option("thread", Some("1")), UnknownFlag, &["did you mean"]);
    }
}

#[test]
fn a_value_by_name_may_be_absent_or_bytes() {
    gives(read::<Vm>(|mut parser| parser.option("trace", None)), "trace=true");
    gives(read::<Vm>(|mut parser| parser.option_bytes("log-dir", Some(b"a"))), "log-dir=a");
}

#[test]
fn carrying_on_does_not_keep_a_switch_that_was_followed_by_false() {
    let (errors, settings) =
        carry_on::<Vm>(|mut parser| parser.args(["--notify", "--trace", "no"]));
    assert_eq!((errors.len(), &*changes(&settings)), (1, "notify=true"));
}
