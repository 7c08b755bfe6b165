//! With the freeze off, a later change is resolved and checked like the first.

use crate::support::{apply, parsed, refused, start, vm};
use flagstone::{ErrorKind, Flag, Registry};

const NO_FREEZE: &str = "--no-freeze-flags-after-init";

#[test]
fn any_flag_can_change_with_its_rules_and_the_fingerprint_follows() {
    vm!();
    start::<Vm>(NO_FREEZE);
    assert!(Vm::frozen().is_none());
    let first = Vm::fingerprint();

    apply::<Vm>("--port=81 --profile").unwrap();
    assert_eq!((Port::get(), Inline::get()), (81, false));
    let same = parsed::<Vm>("--port=81 --profile").resolve().unwrap();
    assert_eq!(Vm::fingerprint(), same.fingerprint());
    refused::<Vm, _>(ErrorKind::Contradiction, || apply::<Vm>("--inline"));
    refused::<Vm, _>(ErrorKind::ReadOnly, || apply::<Vm>("--checks"));

    apply::<Vm>("--port=80 --no-profile").unwrap();
    assert_eq!((Inline::get(), Vm::fingerprint()), (true, first));
}

#[test]
fn text_that_was_read_stays_valid() {
    vm!();
    start::<Vm>(&format!("{NO_FREEZE} --root=/first"));
    let first = Root::get();
    (0..500).for_each(|turn| Vm::set_by_name("root", &format!("/{turn:060}")).unwrap());
    assert_eq!((first, Root::get()), ("/first", &*format!("/{:060}", 499)));
}

#[test]
fn a_later_freeze_keeps_the_changes() {
    vm!();
    start::<Vm>(NO_FREEZE);
    apply::<Vm>("--port=81").unwrap();
    Vm::current().freeze().unwrap();
    refused::<Vm, _>(ErrorKind::Frozen, || apply::<Vm>("--port=82"));
    apply::<Vm>("--port=81 --limit=20").unwrap();
    assert_eq!((Port::get(), Limit::get()), (81, 20));
}
