//! One live write, by type or by name.

use crate::support::{refused, start, vm};
use flagstone::ErrorKind::{
    BadValue, Constraint, Frozen, Locked, NotInstalled, OutOfRange, ReadOnly, UnknownFlag,
};
use flagstone::{Flag, Origin, Phase, Registry};

#[test]
fn a_write_replaces_any_source_and_a_reset_takes_it_back() {
    vm!();
    start::<Vm>("--limit=50 --flag-processing-mode=exit-on-error");
    Vm::set::<Limit>(60).unwrap();
    Vm::set_by_name("limit", "0x46").unwrap();
    assert_eq!((Limit::get(), Vm::current().origin::<Limit>()), (70, Origin::Live));
    Vm::reset::<Limit>().unwrap();
    assert_eq!((Limit::get(), Vm::current().origin::<Limit>()), (50, Origin::CommandLine));
}

#[test]
fn text_and_lists_are_replaced_whole() {
    vm!();
    start::<Vm>("--peers=a --peers=b");
    Vm::set::<Log>(Some(&"x".repeat(10_000))).unwrap();
    assert_eq!(Log::with(|log| log.map(str::len)), Some(10_000));
    Vm::set::<Log>(None).unwrap();
    assert!(Log::with(|log| log.is_none()));
    for peer in ["c", "d"] {
        Vm::set_by_name("peers", peer).unwrap();
        assert!(Peers::with(|peers| peers.eq([peer])));
    }
}

#[test]
fn text_that_is_lent_outlives_its_replacement() {
    vm!();
    start::<Vm>("--log=old");
    Log::with(|log| {
        Vm::set::<Log>(Some("new")).unwrap();
        assert_eq!(log, Some("old"));
    });
    assert!(Log::with(|log| log == Some("new")));
}

#[test]
fn a_refused_write_changes_nothing() {
    vm!();
    start::<Vm>("--flag-processing-mode=ignore-contradictions");
    refused::<Vm, _>(OutOfRange, || Vm::set::<Limit>(0));
    refused::<Vm, _>(Constraint, || Vm::set::<Limit>(9));
    refused::<Vm, _>(Locked, || Vm::set::<Dump>(true));
    let by_name = [
        (BadValue, "limit", "many"),
        (UnknownFlag, "limt", "5"),
        (Frozen, "port", "81"),
        (Frozen, "root", "/"),
        (Frozen, "unlock-diagnostic-flags", "on"),
        (ReadOnly, "checks", "on"),
    ];
    for (kind, name, value) in by_name {
        refused::<Vm, _>(kind, || Vm::set_by_name(name, value));
    }
}

#[test]
fn a_reset_is_checked_like_a_write() {
    vm!();
    start::<Vm>("");
    Vm::set::<Limit>(500).unwrap();
    Vm::set::<Reserve>(400).unwrap();
    refused::<Vm, _>(Constraint, Vm::reset::<Limit>);
}

#[test]
fn a_write_before_start_up_is_an_error() {
    vm!();
    refused::<Vm, _>(NotInstalled, || Vm::set::<Limit>(50));
}

#[test]
fn a_gate_that_start_up_opened_stays_open() {
    vm!();
    start::<Vm>("--unlock-diagnostic-flags");
    Vm::set::<Dump>(true).unwrap();
    assert!(Dump::get());
}

#[test]
fn a_retired_name_is_refused_since_it_would_do_nothing() {
    vm!();
    start::<Vm>("");
    let message = refused::<Vm, _>(UnknownFlag, || Vm::set_by_name("perm-size", "1m"));
    assert!(message.contains("--perm-size") && message.contains("retired"), "{message}");
}

#[test]
fn a_deprecated_name_works_and_is_warned_of_while_its_value_stands() {
    vm!();
    start::<Vm>("");
    Vm::set_by_name("quota", "20").unwrap();
    Vm::set::<Verbose>(true).unwrap();
    let warnings: Vec<_> = Vm::current().warnings().map(|warning| warning.to_string()).collect();
    assert_eq!(Limit::get(), 20);
    assert_eq!(warnings, ["--quota (live write) is deprecated; use --limit"]);
    Vm::set::<Limit>(20).unwrap();
    assert_eq!(Vm::current().warnings().count(), 0);
}

#[test]
fn a_phase_guards_writes_once_it_is_reached() {
    const SERVING: Phase = Phase::named("serving");
    flagstone::registry! {
        Vm: ();
        /// May be zero only early on.
        Workers: u32 = 1, live, constraint(|workers, _| match workers {
            0 => Err("nobody would serve".into()),
            _ => Ok(()),
        }, SERVING);
    }
    start::<Vm>("--workers=0");
    refused::<Vm, _>(Constraint, || Vm::reach(SERVING));
    Vm::set::<Workers>(2).unwrap();
    Vm::reach(SERVING).unwrap();
    Vm::set::<Workers>(3).unwrap();
    Vm::reload(&crate::support::parsed::<Vm>("--workers=4").resolve().unwrap(), |_| ()).unwrap();
    refused::<Vm, _>(Constraint, || Vm::set::<Workers>(0));
}

#[test]
fn the_fingerprint_follows_a_write_and_its_undoing() {
    vm!();
    start::<Vm>("");
    let before = Vm::fingerprint();
    Vm::set::<Log>(Some("a.log")).unwrap();
    assert_ne!(Vm::fingerprint(), before);
    Vm::set::<Log>(Some("-")).unwrap();
    assert_eq!(Vm::fingerprint(), before);
}

#[test]
fn a_live_write_does_not_outrank_what_is_added_to_a_copy() {
    vm!();
    start::<Vm>("--limit=50 --peers=a");
    Vm::set::<Limit>(60).unwrap();
    Vm::set_by_name("peers", "b").unwrap();
    let mut settings = Vm::current().to_settings();
    settings.parse_str("--limit=70").unwrap();
    let copy = settings.resolve().unwrap();
    assert!(copy.get::<Limit>() == 70 && copy.get::<Peers>().eq(["b"]));
}

#[test]
fn a_panic_in_an_update_changes_nothing_and_blocks_nobody() {
    vm!();
    start::<Vm>("");
    if cfg!(panic = "unwind") {
        std::panic::catch_unwind(|| Vm::update::<Limit>(|_| panic!("on purpose"))).unwrap_err();
    }
    Vm::update::<Limit>(|limit| limit + 1).unwrap();
    assert_eq!(Limit::get(), 101);
}
