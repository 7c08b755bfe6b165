//! What a rule can ask, and what it can do.

use crate::support::{assert_changes, resolved};
use flagstone::{List, Origin, Size};
use std::time::Duration;

flagstone::choices!(
    enum Collector {
        Serial,
        Parallel,
        Concurrent,
    }
);

flagstone::registry! {
    Vm: ();
    /// A premise.
    Small: bool = false;
    /// A premise that is on.
    Threads: bool = true;
    /// A tri-state.
    Compact: Option<bool> = None;
    /// A choice.
    Gc: Collector = Collector::Parallel;
    /// A size.
    Heap: Size = Size::mib(64);
    /// A duration.
    Pause: Duration = Duration::from_millis(10);
    /// A signed number.
    Nice: i32 = 0;
    /// A float.
    Growth: f64 = 1.5;
    /// Text.
    Log: Option<&'static str> = None;
    /// A list.
    Passes: List<&'static str> = &["inline"];
    /// A conclusion.
    Seen: bool = false;
    /// A conclusion that holds with no arguments.
    Workers: u32 = 0;
    /// Has a rule that this build lacks.
    Legacy: bool = false;

    rules {
        strong Small => Heap.at_most(Size::mib(16));
        weak Small => Pause.at_least(Duration::from_millis(50));
        weak Small => Passes = &["fold", "prune"];
        weak Threads => Workers = 4;
        strong !Threads => Gc = Collector::Serial;
        weak (Gc > Collector::Parallel) => Compact = Some(false);
        weak (Log == Some("-") || Nice < -5 && !(Growth >= 2.0)) => Seen = true;
        weak given(Growth) => Log = Some("gc.log");
        #[cfg(any())]
        strong Legacy => Seen = true;
    }
}

#[test]
fn rules_hold_with_no_arguments_and_end_with_their_premise() {
    assert_eq!(resolved::<Vm>("").origin::<Workers>(), Origin::Weak);
    assert_changes::<Vm>(&[
        ("", "workers=4"),
        ("--workers=0", ""),
        ("--no-threads", "gc=serial no-threads"),
    ]);
}

#[test]
fn a_rule_gives_a_value_of_any_type() {
    let small = resolved::<Vm>("--small --gc=concurrent --growth=2");
    assert_eq!(small.get::<Heap>(), Size::mib(16));
    assert_eq!(small.get::<Pause>(), Duration::from_millis(50));
    assert_eq!(small.get::<Compact>(), Some(false));
    assert_eq!(small.get::<Log>(), Some("gc.log"));
    assert!(small.get::<Passes>().eq(["fold", "prune"]));
}

#[test]
fn a_clamp_leaves_a_value_within_its_limit_alone() {
    let small = resolved::<Vm>("--small --heap=8m");
    assert_eq!((small.get::<Heap>(), small.origin::<Heap>()), (Size::mib(8), Origin::CommandLine));
}

#[test]
fn a_weak_clamp_yields_to_an_explicit_value() {
    assert_eq!(resolved::<Vm>("--small --pause=1ms").get::<Pause>(), Duration::from_millis(1));
}

#[test]
fn and_binds_more_tightly_than_or() {
    let cases =
        [("--log=- --growth=3", true), ("--nice=-6", true), ("--nice=-6 --growth=2", false)];
    for (line, expected) in cases {
        assert_eq!(resolved::<Vm>(line).get::<Seen>(), expected, "{line}");
    }
}

#[test]
fn given_holds_even_for_the_default_value() {
    assert_eq!(resolved::<Vm>("--growth=1.5").get::<Log>(), Some("gc.log"));
}

#[test]
fn a_rule_is_absent_by_cfg() {
    assert!(!resolved::<Vm>("--legacy").get::<Seen>());
}
