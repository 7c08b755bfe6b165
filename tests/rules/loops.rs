//! Rules that depend on each other.

use crate::support::{assert_always_contradicts, assert_changes, changes, refusal, under};
use flagstone::{ErrorKind, Policy, Registry};

flagstone::registry! {
    Vm: ();
    /// Excludes `Sweep`.
    Copy: bool = false;
    /// Excludes `Copy`.
    Sweep: bool = true;
    /// Wants `Copy`.
    Moving: bool = false;
    /// Implies `Pong`.
    Ping: bool = false;
    /// Implies `Ping`.
    Pong: bool = false;
    /// Closes a loop that has no stable state.
    Paradox: bool = false;
    /// Raises `High`.
    Low: u32 = 0;
    /// Lowers `Low`.
    High: u32 = 0;

    rules {
        strong Copy => Sweep = false;
        strong Sweep => Copy = false;
        strong Moving => Copy = true;
        strong Ping => Pong = true;
        weak Pong => Ping = true;
        weak (Paradox && !Pong) => Ping = true;
        strong (Paradox && Pong) => Ping = false;
        strong (Low > 0) => High = 9;
        strong (High > 0) => Low = 1;
    }
}

#[test]
fn an_explicit_value_beats_a_default_that_excludes_it() {
    assert_changes::<Vm>(&[("", ""), ("--copy", "copy no-sweep"), ("--sweep", "")]);
}

#[test]
fn a_strong_rule_from_outside_beats_a_default() {
    assert_changes::<Vm>(&[("--moving", "copy moving no-sweep")]);
}

#[test]
fn a_strong_rule_from_outside_is_fixed_before_an_explicit_value() {
    refusal::<Vm>(ErrorKind::Contradiction, "--moving --sweep");
    let lenient = under::<Vm>(Policy::Lenient, "--moving --sweep").unwrap();
    assert_eq!(changes(&lenient), "copy moving no-sweep");
}

#[test]
fn a_loop_does_not_hold_itself_up() {
    assert_changes::<Vm>(&[("--pong", "ping pong"), ("--pong --no-pong", "")]);
}

#[test]
fn explicit_values_that_override_each_other_always_contradict() {
    assert_always_contradicts::<Vm>("--copy --sweep");
    assert_always_contradicts::<Vm>("--low=5 --high=5");
    assert_eq!(
        refusal::<Vm>(ErrorKind::Contradiction, "--low=5 --ping --high=5"),
        "contradictory rules in the loop of --low --high, given:\n  --low=5 (argument 1)\n  --high=5 (argument 3)"
    );
}

#[test]
fn a_loop_that_cannot_settle_always_contradicts() {
    assert_always_contradicts::<Vm>("--paradox");
    let message = refusal::<Vm>(ErrorKind::Contradiction, "--paradox");
    assert!(message.contains("--paradox (argument 1)"), "{message}");
}

#[test]
fn a_start_up_that_failed_in_a_loop_leaves_nothing_behind() {
    Vm::startup().arguments(["--paradox", "--low=5"]).try_init().unwrap_err();
    Vm::startup().arguments(["--sweep"]).try_init().unwrap();
    assert_eq!(changes(&Vm::current()), "");
}
