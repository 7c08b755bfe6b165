//! Rules that compare two flags, or give one the value of another.

use crate::support::{assert_changes, refusal, resolved};
use flagstone::{ErrorKind, Flag, List, Registry, Size, audit::Audit};

const FLOOR: Size = Size::mib(2);

flagstone::registry! {
    Gc: ();
    /// The least heap.
    MinHeap: Size = Size::mib(8);
    /// The most heap.
    MaxHeap: Size = Size::mib(64);
    /// The young generation.
    Young: Size = Size::mib(16), min(FLOOR);
    /// The heap does not grow.
    Fixed: bool = false;
    /// Keep logs with the data.
    Together: bool = false;
    /// Where the data is.
    Data: &'static str = "data";
    /// Where the logs are.
    Logs: &'static str = "logs";
    /// What to log.
    Topics: List<&'static str> = &[];

    rules {
        weak true => MinHeap.at_most(MaxHeap);
        weak given(MinHeap) => MaxHeap.at_least(MinHeap);
        strong true => Young.at_most(MaxHeap);
        strong (MinHeap >= MaxHeap) => Fixed = true;
        strong Together => Logs = Data;
        weak (Together && Young == FLOOR) => Topics = &["young"];
    }
}

#[test]
fn a_clamp_follows_its_limit_and_yields_as_any_rule_does() {
    assert_changes::<Gc>(&[
        ("", ""),
        ("--max-heap=12m", "max-heap=12MiB young=12MiB"),
        ("--max-heap=4m", "fixed max-heap=4MiB min-heap=4MiB young=4MiB"),
        ("--min-heap=1g", "fixed max-heap=1GiB min-heap=1GiB"),
        ("--min-heap=40m --max-heap=20m", "fixed max-heap=20MiB min-heap=40MiB"),
    ]);
    let message = refusal::<Gc>(ErrorKind::Contradiction, "--young=32m --max-heap=20m");
    assert!(message.contains("--young=20MiB, implied by") && message.contains("(argument 2)"));
}

#[test]
fn text_is_copied_and_a_constant_is_still_a_value() {
    assert_changes::<Gc>(&[
        ("--together --data=/srv", "data=/srv logs=/srv together"),
        ("--together --young=2m", "logs=data together topics=[young] young=2MiB"),
    ]);
}

#[test]
fn a_copy_must_be_in_the_range_of_its_flag() {
    let message = refusal::<Gc>(ErrorKind::OutOfRange, "--max-heap=1m");
    assert!(message.contains("--max-heap=1MiB (argument 1)"), "{message}");
    assert!(message.ends_with("is out of range: expected at least 2MiB"), "{message}");
}

#[test]
fn explanations_and_help_name_both_flags() {
    assert_eq!(
        resolved::<Gc>("--together --data=x").why::<Logs>().to_string(),
        "--logs=x, implied by --together (argument 1) and --data=x (argument 2)"
    );
    let rule = |flag: flagstone::FlagInfo| flag.rules().next().unwrap();
    assert_eq!(rule(Gc::info::<Fixed>()).to_string(), "--min-heap >= --max-heap implies --fixed");
    assert_eq!(rule(Gc::info::<Logs>()).to_string(), "--together implies that --logs is --data");
    assert_eq!(
        rule(Gc::info::<Young>()).to_string(),
        "--young > --max-heap implies that --young is --max-heap"
    );
    assert_eq!(rule(Gc::info::<Logs>()).source(), Some(Gc::info::<Data>()));
}

#[test]
fn the_audit_finds_values_that_make_each_rule_hold() {
    let findings = Audit::<Gc>::new().run().to_string();
    assert!(!findings.contains("never"), "{findings}");
    assert!(findings.contains("--logs") && findings.contains("--together"), "{findings}");
}

#[test]
fn a_live_flag_follows_a_write_and_a_frozen_one_keeps_what_it_copied() {
    flagstone::registry! {
        Server: ();
        /// Changes while running.
        Name: &'static str = "a", live;
        /// Follows it.
        Banner: &'static str = "", live;
        /// Followed it at start-up.
        Home: &'static str = "";
        rules {
            weak true => Banner = Name;
            weak true => Home = Name;
        }
    }
    Server::startup().arguments(["--name=first"]).try_init().unwrap();
    for name in ["second, and longer", "3"] {
        Server::set::<Name>(name).unwrap();
        let now = Server::current();
        assert_eq!((now.get::<Banner>(), now.get::<Home>(), Home::get()), (name, "first", "first"));
        Banner::with(|banner| assert_eq!(banner, name));
    }
}

#[test]
fn why_names_what_has_stopped_a_rule() {
    flagstone::registry! {
        Vm: ();
        /// Turns the first off.
        Stress: bool = false;
        /// Is on unless it is stressed.
        Marking: bool = true;
        /// Follows the first.
        Concurrent: bool = false;
        /// Turns the second off.
        Quiet: bool = false;
        /// Is on without the second.
        Serial: bool = false;
        /// Follows the second.
        Parallel: bool = false;
        rules {
            strong Stress => Marking = false;
            weak Marking => Concurrent = true;
            weak Concurrent => Parallel = true;
            strong Quiet => Concurrent = false;
            strong !Concurrent => Serial = true;
        }
    }
    assert_eq!(
        resolved::<Vm>("--stress").why::<Parallel>().to_string(),
        "--no-parallel (default), as its rule no longer holds with --no-concurrent (default), as \
         its rule no longer holds with --no-marking, implied by --stress (argument 1)"
    );
    assert_eq!(
        resolved::<Vm>("--quiet").why::<Serial>().to_string(),
        "--serial, implied by --no-concurrent, implied by --quiet (argument 1)"
    );
    assert_eq!(resolved::<Vm>("").why::<Parallel>().preventers().count(), 0);
}
