//! A string of options in one variable, and one variable for each flag.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnexpectedWord, UnknownFlag};
use flagstone::{Origin, Registry, Rest, Settings};

fn pairs<R: Registry>(prefix: &str, pairs: &[(&str, &str)]) -> Outcome<R> {
    read(|mut parser| parser.variable_pairs(prefix, pairs.iter().copied()))
}

#[test]
fn every_word_of_a_variable_must_be_understood() {
    let (mut settings, mut ignore) = (Settings::<Vm>::new(), |_: Rest<'_>| {});
    let mut parser = settings.parser().on_rest(&mut ignore);
    refuses(parser.variable_text("OPTS", "main.js"), UnexpectedWord, &["variable OPTS"]);
    refuses(parser.variable_text("OPTS", "--title='a"), BadFile, &["variable OPTS"]);
}

#[test]
fn a_variable_under_the_prefix_sets_its_flag_to_its_whole_text() {
    let variables =
        [("VM_HEAP_SIZE", "2m"), ("VM_TITLE", "'a' b"), ("VM_WORKERS", "2"), ("VMWARE_HOME", "/")];
    for prefix in ["VM_", "VM"] {
        let settings = pairs::<Vm>(prefix, &variables).unwrap();
        assert_eq!(changes(&settings), "threads=2; heap-size=2MiB; title='a' b");
        assert_eq!(warnings(&settings), [""; 0]);
        assert_eq!(settings.resolve().unwrap().origin::<Title>(), Origin::Environment);
    }
    gives(pairs::<Jvm>("VM_", &[("VM_JIT", "off")]), "jit=false");
}

#[test]
fn a_groups_prefix_is_part_of_the_name() {
    flagstone::registry!(pub Host: (Core as "js"));
    gives(pairs::<Host>("APP_", &[("APP_JS_HEAP_SIZE", "2m")]), "js.heap-size=2MiB");
}

#[test]
fn a_misspelt_variable_draws_a_warning_with_a_suggestion() {
    let settings = pairs::<Vm>("VM_", &[("VM_HEAPSIZE", "2m"), ("VM_HOME", "/")]).unwrap();
    let expected = [
        "variable VM_HEAPSIZE names no flag; did you mean VM_HEAP_SIZE?",
        "variable VM_HOME names no flag",
    ];
    assert_eq!(
        (&*changes(&settings), warnings(&settings)),
        ("", expected.map(String::from).into())
    );
}

#[test]
fn a_wrong_value_names_its_variable() {
    for value in ["\"\"", "4\n\n", "many"] {
        refuses(pairs::<Vm>("VM_", &[("VM_THREADS", value)]), BadValue, &["variable VM_THREADS"]);
    }
}

#[test]
fn a_variable_loses_one_line_ending_and_quotes_around_the_whole() {
    for (text, title) in [
        ("a\n", "a"),
        ("a\r\n", "a"),
        ("a\r", "a"),
        ("a\n\n", "a\n"),
        (" a ", " a "),
        ("\"a b\"\r", "a b"),
        ("'\"a\"'", "\"a\""),
        ("\"\"", ""),
        (r#""{"a":1}""#, r#"{"a":1}"#),
        (r#""a b" "c""#, r#""a b" "c""#),
        ("\"a'", "\"a'"),
        ("a --trace", "a --trace"),
    ] {
        let variables = [("VM_TITLE", text)];
        let gnu = pairs::<Vm>("VM_", &variables).unwrap().resolve().unwrap();
        let kernel = pairs::<Kernel>("VM_", &variables).unwrap().resolve().unwrap();
        assert_eq!([gnu.get::<Title>(), kernel.get::<Title>()], [Some(title); 2], "{text:?}");
    }
    refuses(pairs::<Vm>("VM_", &[("VM_TITLE", "\u{201c}a\u{201d}")]), BadValue, &["typographic"]);
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let variables = [("VM_THREADS", ""), ("VM_TITLE", "\r\n"), ("VM_FILTER", ""), ("VM_TYPO", "")];
    let settings = pairs::<Vm>("VM_", &variables).unwrap();
    assert_eq!((&*changes(&settings), warnings(&settings)), ("", vec![]));
}

#[test]
fn a_variable_that_fits_two_flags_is_refused() {
    flagstone::registry! {
        pub Twins: (Core as "js");
        /// Its variable is that of `js.trace`.
        pub JsTrace: bool = false;
        /// Its variable fits two names, both its own.
        pub LogAll: bool = false, alias("log.all");
    }

    refuses(
        pairs::<Twins>("VM_", &[("VM_JS_TRACE", "1")]),
        UnknownFlag,
        &["--js.trace", "--js-trace"],
    );
    flagstone::registry! {
        pub Regular: (Plain as "js");
        /// Its variable is that of `js.log-all`.
        pub JsLogAll: bool = false;
        /// Its variable is that of a retired name, which is no rival.
        pub JsMoved: bool = false;
    }
    flagstone::flags! {
        /// No name has a capital or a dot.
        pub group Plain, per_instance, retired("moved");
        /// A switch.
        pub TraceAll: bool = false, alias("log-all");
    }
    refuses(pairs::<Regular>("VM_", &[("VM_JS_LOG_ALL", "1")]), UnknownFlag, &["--js-log-all"]);
    gives(pairs::<Regular>("VM_", &[("VM_JS_MOVED", "1")]), "js-moved=true");
    gives(pairs::<Regular>("VM_", &[("VM_JS_TRACE_ALL", "1")]), "js.trace-all=true");
    gives(pairs::<Twins>("VM_", &[("VM_LOG_ALL", "1")]), "log-all=true");
}

/// Only root can make a program that runs as somebody else. This one runs as `nobody`.
#[cfg(target_os = "linux")]
#[test]
fn a_set_user_id_program_ignores_variables_and_says_so() {
    use std::os::unix::fs::{PermissionsExt, chown};
    use std::{env, fs, process::Command};
    const NAME: &str = "variables::a_set_user_id_program_ignores_variables_and_says_so";

    if env::var_os("SETUID_OPTIONS").is_some() {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let ids = status.lines().find(|line| line.starts_with("Uid:")).unwrap();
        // A file system may be mounted so that the bit does nothing.
        if ids.split_whitespace().nth(2) != Some("65534") {
            return;
        }
        let settings = read::<Vm>(|mut parser| {
            parser.variable("SETUID_OPTIONS")?;
            parser.variables("SETUID_", &["SETUID_OPTIONS"])
        });
        let settings = settings.unwrap();
        let expected = ["OPTIONS", "THREADS"].map(|name| {
            format!("variable SETUID_{name} is ignored, since the program is set-user-ID or set-group-ID")
        });
        assert_eq!((&*changes(&settings), warnings(&settings)), ("", expected.into()));
        return refuses(args(&["--log-dir=~"]), BadValue, &["no home directory"]);
    }
    // An emulator would not honour the bit.
    if env::var_os("CROSS_RUNNER").is_some_and(|runner| !runner.is_empty()) {
        return;
    }
    let copy = Folder::new();
    let program = copy.write("program", "");
    // Another thread's child could inherit a file that this process wrote, and keep it busy.
    let copied = Command::new("cp").arg(env::current_exe().unwrap()).arg(&program).status();
    if !copied.unwrap().success() || chown(&program, Some(65_534), None).is_err() {
        return;
    }
    fs::set_permissions(&program, fs::Permissions::from_mode(0o4755)).unwrap();
    let variables = [("SETUID_OPTIONS", "--trace"), ("SETUID_THREADS", "4")];
    let output = Command::new(&program).args([NAME, "--exact"]).envs(variables).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
