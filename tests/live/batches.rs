//! Several changes at once: all of them, or none.

use crate::support::{apply, parsed, refused, start, vm};
use flagstone::{ErrorKind, Flag, Rank, Registry};

#[test]
fn a_batch_is_checked_as_a_whole() {
    vm!();
    start::<Vm>("");
    apply::<Vm>("--reserve=400 --limit=500").unwrap();
    assert_eq!((Reserve::get(), Limit::get()), (400, 500));
}

#[test]
fn one_bad_change_stops_all() {
    vm!();
    start::<Vm>("");
    let bad = [
        (ErrorKind::Constraint, "--reserve=400"),
        (ErrorKind::Frozen, "--port=81"),
        (ErrorKind::Contradiction, "--quiet"),
        (ErrorKind::UnknownFlag, "--perm-size=1m"),
    ];
    for (kind, word) in bad {
        refused::<Vm, _>(kind, || apply::<Vm>(&format!("--log=a --verbose {word}")));
    }
}

#[test]
fn a_frozen_flag_may_be_given_the_value_that_it_has() {
    vm!();
    start::<Vm>("--port=81");
    apply::<Vm>("--port=81 --no-checks --limit=20").unwrap();
    Vm::apply(&Vm::current().to_settings()).unwrap();
    assert_eq!((Port::get(), Limit::get()), (81, 20));
}

#[test]
fn ranks_count_within_a_batch_even_when_strict() {
    vm!();
    start::<Vm>("--flag-processing-mode=exit-on-error");
    let mut batch = parsed::<Vm>("--limit=20 --peers=b --port=80 --peers=c");
    batch.parser().file_text("vm.flags", "limit=30\npeers=a\nport=81").unwrap();
    batch.parser().rank(Rank::Host).string("--peers=default").unwrap();
    Vm::apply(&batch).unwrap();
    assert!(Limit::get() == 20 && Peers::with(|peers| peers.eq(["b", "c"])));
}

#[test]
fn a_value_from_a_batch_is_explained_as_a_live_write() {
    vm!();
    start::<Vm>("");
    apply::<Vm>("--limit=20").unwrap();
    assert_eq!(Vm::current().why::<Limit>().to_string(), "--limit=20 (live write, option string)");
}
