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

#[test]
fn short_text_is_packed_and_does_not_take_a_page_each() {
    vm!();
    start::<Vm>(NO_FREEZE);
    let mut pages = std::collections::BTreeSet::new();
    for turn in 0..10_000 {
        Vm::set_by_name("root", &format!("/{turn:09}")).unwrap();
        pages.insert(Root::get().as_ptr().addr() / 4096);
    }
    assert!(pages.len() < 200, "{} pages", pages.len());
    assert!(Vm::current().freeze().unwrap().protection() >= flagstone::Protection::NORMAL);
    assert_eq!(Root::get(), "/000009999");
}

#[test]
fn no_user_can_turn_off_a_freeze_that_the_program_requires() {
    vm!();
    let required = flagstone::Freeze::new().require(flagstone::Protection::Logical);
    let startup = Vm::startup().arguments([NO_FREEZE, "--port=81"]);
    let startup = startup.freeze(required);
    refused::<Vm, _>(ErrorKind::Protection, || startup.try_init());
    assert!(startup.freeze(flagstone::Freeze::logical()).try_init().unwrap().frozen().is_none());
}

#[test]
fn a_refused_protection_says_that_the_values_are_installed_and_keeps_their_sources() {
    vm!();
    let startup = Vm::startup().arguments(["--limit=50"]).defaults(|_| Ok(()));
    let error = startup.freeze(flagstone::Freeze::new().hook(|_, _| false)).try_init().unwrap_err();
    assert!(error.message().contains("they are installed"), "{error}");
    Vm::reset::<Limit>().unwrap();
    assert_eq!(Vm::current().why::<Limit>().to_string(), "--limit=50 (argument 1)");
}
