//! The level that a freeze reaches, reports, and can be made to promise.

use crate::{resolved, vm};
use flagstone::{ErrorKind, Flag, Freeze, Group, Protection, Registry};

#[test]
fn a_freeze_reaches_what_the_target_has() {
    vm!();
    let expected =
        if cfg!(any(unix, windows)) { Protection::Protected } else { Protection::Logical };
    assert!(Vm::frozen().is_none());
    assert_eq!(resolved::<Vm>("").freeze().unwrap().protection(), expected);
    assert_eq!(Vm::frozen().unwrap().protection(), expected);
}

#[test]
fn an_install_can_be_repeated_and_gives_no_token() {
    vm!();
    resolved::<Vm>("--threads=8 --name=young").install().unwrap();
    let earlier = Name::get();
    resolved::<Vm>("--name=old").install().unwrap();
    assert_eq!((Threads::get(), Name::get(), earlier), (2, "old", "young"));
    assert!(Vm::frozen().is_none());
}

#[test]
fn a_late_write_is_an_error_and_changes_nothing() {
    vm!();
    resolved::<Vm>("--threads=8").freeze().unwrap();
    let late = [
        Vm::set_by_name("threads", "4"),
        resolved::<Vm>("--threads=8 --name=old --level=1").install(),
        resolved::<Vm>("").freeze().map(drop),
    ];
    assert_eq!(late.map(|result| result.unwrap_err().kind()), [ErrorKind::Frozen; 3]);
    assert_eq!((Threads::get(), Name::get(), Level::get()), (8, "heap", 0));
}

#[test]
fn a_logical_freeze_refuses_changes_but_leaves_the_memory_writable() {
    vm!();
    let frozen = resolved::<Vm>("--threads=8").freeze_with(Freeze::logical()).unwrap();
    assert_eq!(frozen.protection(), Protection::Logical);
    assert_eq!(Vm::set_by_name("threads", "4").unwrap_err().kind(), ErrorKind::Frozen);
    // SAFETY: this is the word of an integer flag that no other thread reads.
    unsafe { Threads::address().unwrap().cast_mut().write_volatile(9) };
    assert_eq!(Threads::get(), 9);
}

#[test]
fn a_hook_that_refuses_is_an_error_unless_less_is_accepted() {
    vm!();
    let (values, refusing) = (resolved::<Vm>("--threads=8"), Freeze::new().hook(|_, _| false));
    let error = values.freeze_with(refusing).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Protection);
    assert!(error.message().contains("only logical"), "{error}");

    let frozen = values.freeze_with(refusing.require(Protection::Logical)).unwrap();
    assert_eq!((frozen.protection(), frozen.get::<Threads>()), (Protection::Logical, 8));
}

#[test]
fn a_hook_is_called_however_the_freeze_was_begun() {
    vm!();
    let frozen = resolved::<Vm>("").freeze_with(Freeze::logical().hook(|_, _| true));
    assert_eq!(frozen.unwrap().protection(), Protection::Protected);
}

#[test]
#[cfg(panic = "unwind")]
fn a_hook_that_panics_has_protected_nothing() {
    vm!();
    let panicking = Freeze::new().hook(|_, _| panic!("no region is free"));
    assert!(std::panic::catch_unwind(|| resolved::<Vm>("").freeze_with(panicking)).is_err());
    assert_eq!(Vm::frozen().unwrap().protection(), Protection::Logical);
}

#[test]
fn a_demanded_seal_is_reached_or_changes_nothing() {
    vm!();
    match resolved::<Vm>("--threads=8").freeze_with(Freeze::new().require(Protection::Sealed)) {
        Ok(frozen) => assert_eq!((frozen.protection(), Threads::get()), (Protection::Sealed, 8)),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Protection);
            assert!(error.message().starts_with("the flags cannot be sealed: "), "{error}");
            assert!(!Heap::is_installed());
        }
    }
}
