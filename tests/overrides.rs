//! Scoped overrides for tests that run at once.

use flagstone::testing::{carry, scope, scope_with};
use flagstone::{ErrorKind, Flag, List, Policy, Registry};

flagstone::flags! {
    /// Is never installed here.
    group Jit, optional;
    /// A premise.
    Jitless: bool = false;
    /// Its conclusion.
    Turbo: bool = true;
    /// A number.
    Calls: u32 = 1000, max(5000);
    /// Follows it.
    Budget: u32 = 0, computed("twice the calls", |flags| 2 * flags.get::<Calls>());
    /// Text.
    Filter: &'static str = "*";
    /// A list.
    Passes: List<&'static str> = &[];
    /// Live text.
    Log: &'static str = "", live;

    rules {
        strong Jitless => Turbo = false;
    }
}
flagstone::registry!(Vm: (Jit));

#[test]
fn an_override_is_resolved_and_ends_with_its_scope() {
    let scope = scope::<Vm>("--jitless --calls=4 --passes=a --passes=b").unwrap();
    assert!(!Turbo::get() && Budget::get() == 8 && Passes::get().eq(["a", "b"]));
    drop(scope);
    assert!(Turbo::get() && Passes::get().eq([""; 0]));
}

#[test]
fn an_override_is_checked() {
    for (line, kind) in
        [("--calls=9999", ErrorKind::OutOfRange), ("--jitless --turbo", ErrorKind::Contradiction)]
    {
        assert_eq!(scope::<Vm>(line).err().map(|error| error.kind()), Some(kind));
        assert!(!Jitless::get());
    }
}

#[test]
fn an_inner_scope_adds_to_the_outer_and_replaces_what_it_names() {
    let _outer = scope_with::<Vm>(|settings| {
        settings.set_policy(Policy::Strict);
        settings.parse_str("--jitless --calls=1 --passes=a")
    })
    .unwrap();
    let inner = scope::<Vm>("--calls=2 --passes=b").unwrap();
    assert!(!Turbo::get() && Budget::get() == 4 && Passes::get().eq(["b"]));
    assert!(scope::<Vm>("--calls=3 --calls=4").is_err());
    drop(inner);
    assert_eq!(Calls::get(), 1);
}

#[test]
fn scopes_may_end_in_any_order() {
    let (first, second) = (scope::<Vm>("--calls=1"), scope::<Vm>("--calls=2"));
    drop(first);
    assert_eq!(Calls::get(), 2);
    drop(second);
    assert_eq!(Calls::get(), 1000);
}

#[test]
#[cfg(panic = "unwind")]
fn a_panic_ends_the_scope() {
    let outcome = std::panic::catch_unwind(|| {
        let _scope = scope::<Vm>("--jitless").unwrap();
        assert!(Turbo::get(), "fails on purpose");
    });
    assert!(outcome.is_err() && Turbo::get());
}

#[test]
fn live_writes_copies_and_the_fingerprint_stay_within_the_scope() {
    let outside = Vm::fingerprint();
    let scope = scope::<Vm>("--jitless").unwrap();
    assert!(!Vm::current().get::<Turbo>());
    let before = Vm::fingerprint();
    Vm::set::<Log>("mine").unwrap();
    assert!(Log::with(|log| log == "mine"));
    assert!(before != outside && Vm::fingerprint() != before);
    assert_eq!(Vm::set_by_name("calls", "1").unwrap_err().kind(), ErrorKind::Frozen);
    drop(scope);
    assert!(Log::with(str::is_empty) && Vm::fingerprint() == outside);
}

#[test]
fn a_scope_starts_from_what_is_installed_and_reaches_frozen_reads() {
    flagstone::registry! {
        Heap: ();
        /// Given.
        Size: u32 = 1;
        /// Proposed.
        Markers: u32 = 1;
        /// Overridden.
        Regions: u32 = 1;
    }
    let startup = Heap::startup().arguments(["--size=2"]).ergonomics(|first| {
        first.propose::<Markers>(3)?;
        first.force::<Regions>(9)
    });
    let frozen = startup.try_init().unwrap().frozen().unwrap();
    let _unrelated = scope::<Vm>("--jitless").unwrap();
    let _scope = scope::<Heap>("--regions=4").unwrap();
    assert_eq!((Size::get(), Markers::get(), frozen.get::<Regions>()), (2, 3, 4));
    assert!(Jitless::get());
}

#[test]
fn carried_work_leaves_no_override_behind() {
    let work = {
        let _scope = scope::<Vm>("--calls=7").unwrap();
        carry(Calls::get)
    };
    assert_eq!((work(), Calls::get()), (7, 1000));
}

#[cfg(not(target_family = "wasm"))]
mod threads {
    use super::{Calls, Flag, Log, Registry, Vm, carry, scope};
    use std::{sync::Barrier, thread};

    #[test]
    fn only_a_thread_that_carries_the_scope_is_in_it() {
        let _scope = scope::<Vm>("--calls=7").unwrap();
        assert_eq!(thread::spawn(Calls::get).join().unwrap(), 1000);
        assert_eq!(thread::spawn(carry(Calls::get)).join().unwrap(), 7);
        thread::spawn(carry(|| Vm::set::<Log>("shared"))).join().unwrap().unwrap();
        assert!(Log::with(|log| log == "shared"));
    }

    #[test]
    fn two_hundred_scopes_are_in_force_at_once() {
        let all_entered = Barrier::new(200);
        let read = |calls| {
            let _scope = scope::<Vm>(&format!("--calls={calls}"));
            all_entered.wait();
            let seen = Calls::get();
            all_entered.wait();
            assert_eq!(seen, calls);
        };
        thread::scope(|threads| {
            (0..200).for_each(|calls| drop(threads.spawn(move || read(calls))))
        });
    }
}
