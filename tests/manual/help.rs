//! What help says about a flag.

use crate::fixtures::*;
use flagstone::{Dialect, manual::Manual};

#[test]
fn a_flag_has_its_type_default_text_range_aliases_and_rules() {
    let expected = [
        "--tier-up-calls (u32, default: 3000)",
        "Calls before a function is optimised.",
        "Loops count too.",
        "Range: 1 to 1000000",
        "Aliases: --hotness",
        "Rule: --trace-jit and --no-jitless weakly implies --tier-up-calls=10",
        "Rule: --quick presets --tier-up-calls=50",
    ];
    assert_eq!(entry::<Vm>("--tier-up-calls"), expected);
}

#[test]
fn every_option_of_a_declaration_is_described() {
    for (flag, line) in [
        ("--gc.kind", "Choices: serial, mark-sweep, concurrent"),
        ("--gc.markers", "--gc.markers (u32, default: one for each core)"),
        ("--gc.max-heap", "Minimum: 1MiB"),
        ("--gc.max-heap", "Unit of a bare number: 1MiB"),
        ("--gc.cores", "--gc.cores (list of u16, default: [0])"),
        ("--gc.cores", "Separator: \",\""),
        ("--title", "--title (string, default: \"vm\")"),
        ("--level", "Without a value: 2"),
        ("--inlining", "--inlining (optional bool, default: none)"),
        ("--inlining", "Deprecated: the compiler decides"),
        ("--trace-jit", "Attributes: diagnostic"),
        ("--trace-jit", "Needs: --unlock-diagnostic-flags"),
        ("--verify-graph", "Settable: only in a build with cfg(any())"),
        ("--pin", "--pin (u32, default: <redacted>)"),
    ] {
        assert!(entry::<Vm>(flag).contains(&line.into()), "{line} in {:?}", entry::<Vm>(flag));
    }
}

#[test]
fn a_stage_gives_the_default_and_the_rules() {
    let staged = [
        "--decorators (bool, default: false)",
        "Decorators on classes.",
        "Stage: staged (JavaScript)",
        "Rule: --js-staging weakly implies --decorators",
    ];
    assert_eq!(entry::<Vm>("--decorators"), staged);
    let shipped =
        ["--temporal (bool, default: true)", "Dates and times.", "Stage: shipped (JavaScript)"];
    assert_eq!(entry::<Vm>("--temporal"), shipped);
}

#[test]
fn flags_stand_under_their_groups_after_the_about_text() {
    let help = Manual::of::<Vm>().about("Usage: vm\n       vm SCRIPT\n").to_string();
    assert!(help.starts_with("Usage: vm\n       vm SCRIPT\n\nType --name"), "{help}");
    assert_has(&help, "\n\nJit: The optimising tiers.\n  --jitless (");
    assert_has(&help, "\n\nGc: The collector.\n  --gc.kind (choice, default: serial)\n");
}

#[test]
fn hidden_flags_come_on_request_and_absent_ones_never() {
    assert_lacks(Manual::of::<Vm>(), "--crash");
    assert_has(Manual::of::<Vm>().hidden(), "--crash weakly implies --jitless");
    assert_has(Manual::of::<Vm>().search("crash"), "Crash on purpose.");
    assert_lacks(Manual::of::<Vm>().search("purpose"), "--crash");
    assert_lacks(Manual::of::<Vm>().hidden(), "--dump-registers");
    assert_lacks(Manual::of::<Vm>().hidden().search("dump-registers"), "Dump the");
}

#[test]
fn fifty_rules_are_cut_short_until_the_flag_is_asked_for() {
    let rules = |topic| Manual::of::<Hub>().search(topic).to_string().matches("Rule: ").count();
    assert_eq!((rules("everything"), rules("all")), (3, 50));
    assert_has(Manual::of::<Hub>().search("everything"), "More rules: 47 that read it");
    // The whole help has each rule once, under the flag that it sets.
    assert_eq!((entry::<Hub>("--all").len(), rules("")), (2, 50 + 3));
    assert_eq!(entry::<Hub>("--any")[5..], ["More rules: 47 that set it"]);
}

#[test]
fn help_is_in_the_dialect_of_the_registry() {
    flagstone::registry!(Jvm: (Jit, flagstone::Safety), dialect(HotSpot));
    assert!(entry::<Jvm>("-XX:Turbo").contains(&"Rule: -XX:+Jitless implies -XX:-Turbo".into()));
    assert_lacks(Manual::of::<Jvm>(), "--");
    assert_has(Manual::of::<Jvm>().dialect(Dialect::Kernel), "Rule: jitless implies no-turbo");
}

#[test]
fn text_stays_text_and_cannot_drive_the_terminal() {
    assert_eq!(entry::<Awkward>("--marks")[1], AWKWARD);
    assert_eq!(entry::<Awkward>("--controls")[1], CONTROLS);
    assert_lacks(Manual::of::<Awkward>().about("\x1b[2J").search("\x1b[2J"), "\x1b");
}

#[test]
fn a_registry_without_flags_says_so() {
    flagstone::registry!(Empty: ());
    assert_eq!(Manual::of::<Empty>().to_string(), "There are no flags.\n");
}
