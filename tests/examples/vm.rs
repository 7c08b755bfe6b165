//! `examples/vm`.

use crate::process::{Ended, ROOT, build, run};
use flagstone::audit::{Audit, CommandLines};
use flagstone::manual::Manual;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fs, process::Command, sync::LazyLock};

#[path = "../../examples/vm/flags.rs"]
mod flags;

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| build(ROOT.as_ref(), &["--example=vm"]).unwrap().program);

fn vm(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Ended {
    let scripts = Path::new(ROOT).join("examples/vm/scripts");
    run(Command::new(&*PROGRAM).args(arguments).current_dir(scripts))
}

/// Runs with the `flags`, which spaces split, and a script.
fn eval(flags: &str, script: &str) -> Ended {
    vm(flags.split_whitespace().chain(["--eval", script]))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn the_tour_shows_a_rule_the_freeze_and_a_stale_cache_on_one_screen() {
    let Ended { status, out, err } = vm([""; 0]);
    assert_eq!(status, Some(0), "{err}");
    assert_has(&out, "--no-turbo, implied by --jitless, implied by --lite (argument 1)");
    for part in [
        "flags: frozen, memory",
        "refused: --turbo",
        "cache: hit",
        "built with --inline, now --no-inline",
    ] {
        assert_has(&err, part);
    }
    assert!(out.lines().count() + err.lines().count() <= 32);
}

#[test]
fn with_arguments_it_is_an_ordinary_program() {
    assert_eq!(vm(["fib.lisp"]).out, "6765\n");
    assert_eq!(
        vm(["--jitless", "--why=turbo"]).out,
        "--no-turbo, implied by --jitless (argument 1)\n"
    );
    assert_has(&vm(["--help"]).out, "--tier-up-calls");
    assert_eq!(vm(["--print-rules"]).out, Manual::of::<flags::Vm>().graph().to_string());
    assert_has(&vm(["--jitless"]).err, "give one script");
    assert_has(&vm(["missing.lisp"]).err, "missing.lisp");
}

#[test]
fn each_optimisation_saves_instructions_and_keeps_the_result() {
    let instructions = ["--jitless", "--no-inline", "--turbo"].map(|flag| {
        let Ended { out, err, .. } = vm([flag, "--stats", "fib.lisp"]);
        assert_eq!(out, "6765\n");
        err.split_whitespace().find_map(|word| word.parse::<u64>().ok()).unwrap()
    });
    assert!(instructions.is_sorted_by(|more, fewer| more > fewer), "{instructions:?}");
}

#[test]
fn the_optimiser_neither_folds_across_a_jump_nor_hides_an_error() {
    let script = "(def (f x) (+ 1 (if x 2 3))) (print (f 1)) (print (f 0)) (/ 1 0)";
    let Ended { out, err, .. } = eval("--stress-turbo", script);
    assert_eq!((&*out, &*err), ("3\n4\n", "error: division by zero\n"));
}

#[test]
fn the_heap_is_collected_and_keeps_to_its_limit() {
    let Ended { out, err, .. } = vm(["--lite", "--trace", "lists.lisp"]);
    assert_eq!(out, "10010000\n");
    assert_has(&err, "pairs survive");
    let err = vm(["--max-heap=8k", "lists.lisp"]).err;
    assert_has(&err, "out of memory: --max-heap=8KiB (argument 1)");
}

#[test]
fn stages_decide_what_the_language_has() {
    assert_has(&eval("", "(pow 2 10)").err, "needs --power");
    assert_eq!(eval("--staging", "(print (pow 2 10))").out, "1024\n");
    assert_has(&eval("--staging", "(xor 6 3)").err, "needs --xor");
    assert_eq!(eval("--xor", "(print (xor 6 3))").out, "5\n");
    let deep = "(def (down n) (if n (down (- n 1)) 7)) (print (down 20000))";
    assert_eq!(eval("", deep).out, "7\n");
    assert_has(&eval("--no-shipping", deep).err, "too many calls");
}

#[test]
fn the_unsafe_flag_warns_and_can_be_disallowed() {
    let script = "(print (+ 9223372036854775807 1))";
    assert_has(&eval("", script).err, "overflow");
    let Ended { out, err, .. } = eval("--no-overflow-checks", script);
    assert_eq!(out, "-9223372036854775808\n");
    assert_has(&err, "unsafe");
    assert_eq!(eval("--no-overflow-checks --disallow-unsafe-flags", script).status, Some(2));
}

#[test]
fn a_script_can_turn_tracing_on_but_not_a_tier_off() {
    let script =
        "(def (a) 1) (def (b) 2) (a) (print (set-flag trace on)) (b) (print (set-flag turbo off))";
    let Ended { out, err, .. } = eval("--stress-turbo --no-inline", script);
    assert_eq!(out, "1\n0\n");
    assert!(err.contains("turbo: b") && !err.contains("turbo: a"), "{err}");
}

#[test]
fn the_cache_follows_the_flags_that_shape_code_and_survives_damage() {
    let folder = tempfile::tempdir().unwrap();
    let cached = |flag: &str| {
        let ended = vm(["--cache", folder.path().to_str().unwrap(), flag, "fib.lisp"]);
        assert_eq!(ended.out, "6765\n");
        ended.err
    };
    assert_has(&cached("--turbo"), "nothing stored");
    assert_has(&cached("--max-heap=1m"), "hit, 1 of 3");
    assert_has(&cached("--staging"), "built with --no-power, now --power");

    let mut files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let code = files.find(|file| file.extension().unwrap() == "code").unwrap();
    fs::write(&code, fs::read_to_string(&code).unwrap().replace(":20}", ":21}")).unwrap();
    assert_has(&cached("--staging"), "damaged");
}

#[test]
fn a_bad_script_is_an_error_and_not_a_crash() {
    for script in
        ["(", ")", "()", "(def (f) 1) (def (f) 2)", "(f)", "x", "(first 1)", &"(".repeat(5000)]
    {
        assert_eq!(eval("", script).status, Some(1), "{script}");
    }
}

#[test]
fn random_flags_never_change_a_result() {
    let is_harmless =
        |flag: flagstone::FlagInfo| flag.group().name() != "Vm" && flag.name() != "max-depth";
    let mut lines = CommandLines::new::<flags::Vm>().unwrap().only(is_harmless);
    let script = "(def (k) (* 3 4)) (def (f n) (if n (+ (k) (f (- n 1))) 0)) (print (f 150))";
    for line in (0..40).map(|seed| lines.generate(seed)) {
        let ended = vm(line.iter().map(|word| &**word).chain(["--eval", script].map(OsStr::new)));
        assert_eq!(ended.out, "1800\n", "{line:?}: {}", ended.err);
    }
}

#[test]
fn its_rules_have_only_the_known_contradictions() {
    Audit::<flags::Vm>::new().run().assert_known(include_str!("vm.audit"));
}
