//! What start-up prints when a flag asks. Each case runs this test binary again, as a child.

use crate::support::{Gc, Jit, resolved};
use flagstone::{Listings, Registry, Standard};
use std::process::Command;

const ARGUMENTS: &str = "FLAGSTONE_TEST_ARGUMENTS";
/// Ends what the test harness prints.
const START: &str = "<start>\n";

flagstone::registry! {
    pub Program: (Jit, Gc as "gc", Standard, Listings);
    /// Lets clients in.
    pub Token: &'static str = "", secret;
}

#[test]
#[ignore = "the other tests run it as their child"]
fn child() {
    let Ok(arguments) = std::env::var(ARGUMENTS) else { return };
    print!("{START}");
    Program::startup().arguments(arguments.split(' ')).init();
    println!("running");
    std::process::exit(0);
}

/// The status, the output and the error output of a start-up.
pub fn run(arguments: &str) -> (i32, String, String) {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "printing::child", "--ignored", "--nocapture"])
        .env(ARGUMENTS, arguments)
        .output()
        .unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out.split_once(START).unwrap().1.into(), errors)
}

/// What a start-up prints before it carries on without complaint.
fn printed(arguments: &str) -> String {
    let (status, out, errors) = run(arguments);
    assert_eq!((status, &*errors), (0, ""));
    out.strip_suffix("running\n").unwrap().into()
}

#[test]
fn nothing_is_printed_unless_asked_for() {
    assert_eq!(printed("--jitless --no-print-flag-values"), "");
}

#[test]
fn why_gives_the_chain_and_what_was_overridden() {
    assert_eq!(
        printed("--jitless --calls=1 --calls=2 --why=turbo,hotness"),
        "--no-turbo, implied by --jitless (argument 1)\n--calls=2 (argument 3)\n  overrides --calls=1 (argument 2)\n"
    );
}

#[test]
fn why_takes_a_name_as_any_option_spells_it() {
    let out = printed("--why=--turbo,no-turbo,Turbo,-XX:+Turbo,--turbo=false");
    assert_eq!(out, "--turbo (default)\n".repeat(5));
}

#[test]
fn why_refuses_an_unknown_name_before_printing_anything() {
    let error = "error: unknown flag `trubo` (argument 2); did you mean --turbo?\n";
    assert_eq!(run("--print-flag-values --why=trubo --why=calls"), (2, "".into(), error.into()));
}

#[test]
fn each_listing_has_its_flag() {
    let expect = |arguments, listing: fn(flagstone::View<'_>) -> String| {
        assert_eq!(printed(arguments), listing(resolved::<Program>(arguments).view()));
    };
    expect("--jitless --print-flag-values", |view| view.listing().to_string());
    expect("--jitless --print-flags-final", |view| view.hotspot_final().to_string());
    expect("--jitless --print-flags-ranges", |view| view.hotspot_ranges().to_string());
}

#[test]
fn the_fingerprint_is_printed_in_hex_and_is_not_changed_by_asking() {
    let expected = format!("{:016x}\n", resolved::<Program>("--jitless").fingerprint());
    assert_eq!(printed("--jitless --print-flag-fingerprint"), expected);
}

#[test]
fn the_initial_values_end_the_program() {
    let table = resolved::<Program>("").view().hotspot_initial().to_string();
    assert_eq!(run("--calls=5 --print-flags-initial"), (0, table, "".into()));
}

#[test]
fn the_printed_command_line_prints_itself_again() {
    let line = printed("--print-command-line-flags --gc.heap=2 --jitless");
    assert_eq!(line, "--gc.heap=2MiB --jitless --print-command-line-flags\n");
    assert_eq!(printed(line.trim_end()), line);
}

#[test]
fn the_command_line_leaves_out_control_characters_and_says_so() {
    let (_, out, errors) = run("--print-command-line-flags --passes=a --passes=\x1b[2J");
    assert_eq!(out, "--print-command-line-flags\nrunning\n");
    assert_eq!(
        errors,
        "warning: the printed command line is incomplete: the value of --passes cannot be written on a printed line: it holds a control character\n"
    );
}
