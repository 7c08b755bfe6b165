//! The program's own functions: what they may read, and when they run again.

use crate::support::{parsed, refused, start};
use flagstone::{
    Coverage, ErrorKind, Flag, Freeze, Manifest, Origin, Registry, StaleRead, Violation,
};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Reads in every way that there is.
fn read_all<R: Registry>() {
    assert_eq!(R::current().fingerprint(), R::fingerprint());
    let _ = (Manifest::installed::<R>(Coverage::ALL), R::frozen());
}

#[test]
#[cfg(not(target_family = "wasm"))]
#[expect(clippy::unit_arg, reason = "it keeps each callback to a line")]
fn every_callback_can_read_in_every_way() {
    flagstone::registry! {
        Vm: ();
        /// Has a check.
        Limit: u32 = 1, live, check(|_| Ok(look()));
        /// Has a constraint.
        Reserve: u32 = 0, constraint(|_, flags| Ok(look()).map(|()| _ = flags.get::<Limit>()));
        /// Is computed.
        Burst: u32 = 0, live, computed("a look", |flags| (look(), flags.get::<Limit>()).1);
        /// Is lent.
        Log: &'static str = "", live;
        /// Is read too early.
        Early: bool = false;
    }
    fn look() {
        read_all::<Vm>();
        Log::with(|_| read_all::<Vm>());
    }

    let (done, finished) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        StaleRead::report_with(|read| {
            if read == (StaleRead::BeforeInstall { flag: "Early" }) {
                look();
            }
        });
        assert!(!Early::get());
        let startup = Vm::startup()
            .arguments(["--limit=2", "--early"])
            .defaults(|_| Ok(look()))
            .ergonomics(|first| Ok(look()).map(|()| _ = first.view().get::<Limit>()))
            .freeze(Freeze::new().hook(|_, _| (look(), true).1));
        startup.try_init().unwrap();
        startup.try_init().unwrap();
        Vm::set_by_name("limit", "3").unwrap();
        Vm::update::<Limit>(|limit| {
            assert_eq!(Vm::current().get::<Limit>(), limit);
            // A reader on another thread does not wait for this write either.
            std::thread::spawn(look).join().unwrap();
            limit + 1
        })
        .unwrap();
        startup.reload().unwrap();
        done.send(Burst::get()).unwrap();
    });
    assert_eq!(finished.recv_timeout(std::time::Duration::from_secs(30)), Ok(4));
}

#[test]
fn a_first_start_up_can_start_another_registry_but_not_write_its_own() {
    flagstone::registry! {
        Library: ();
        /// Starts lazily.
        Depth: u32 = 1;
    }
    flagstone::registry! {
        Vm: ();
        /// Asks the library.
        Limit: u32 = 0, live, computed("the depth", |_| {
            assert_eq!(Vm::set::<Limit>(1).unwrap_err().kind(), ErrorKind::NotInstalled);
            start::<Library>("--depth=7");
            Depth::get()
        });
    }
    start::<Vm>("");
    assert_eq!(Limit::get(), 7);
}

#[test]
fn a_write_runs_only_the_functions_that_it_can_affect() {
    static RUNS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];
    fn count<T>(function: usize, _read: T) -> Result<(), Violation> {
        RUNS[function].fetch_add(1, Relaxed);
        Ok(())
    }
    flagstone::registry! {
        Vm: ();
        /// Is checked by itself.
        Cert: &'static str = "", check(|cert| count(0, cert));
        /// Reads `Cap` only while `Strict` is on.
        Pool: u32 = 1, constraint(|_, flags| {
            count(1, flags.get::<Strict>().then(|| flags.get::<Cap>()))
        });
        /// Reads everything.
        Audit: bool = false, constraint(|_, flags| count(2, flags.changed().count()));
        /// A switch.
        Strict: bool = false, live;
        /// A number.
        Cap: u32 = 1, live;
        /// Ergonomics asks only whether it was given.
        Level: u32 = 1, live;
    }
    let startup = Vm::startup().arguments(["--cert=a"]);
    startup.ergonomics(|first| Ok(count(3, first.view().is_given::<Level>())?)).try_init().unwrap();
    let runs = || RUNS.each_ref().map(|runs| runs.swap(0, Relaxed));
    runs();

    let writes = [
        ("cap", "2", [0, 0, 1, 0]),
        ("strict", "on", [0, 1, 1, 0]),
        ("level", "1", [0, 0, 1, 1]),
        ("cap", "3", [0, 1, 1, 0]),
        ("cap", "3", [0, 0, 0, 0]),
    ];
    for (name, value, expected) in writes {
        Vm::set_by_name(name, value).unwrap();
        assert_eq!(runs(), expected, "{name}={value}");
    }
}

#[test]
fn a_constraint_still_guards_when_the_store_has_no_room_to_note_its_reads() {
    flagstone::registry! {
        Vm: (), store(flagstone::Inline<0, 4>);
        /// A number.
        Limit: u32 = 5, live;
        /// Stays within it.
        Reserve: u32 = 3, constraint(|reserve, flags| match flags.get::<Limit>() {
            limit if reserve > limit => Err("is above the limit".into()),
            _ => Ok(()),
        });
    }
    start::<Vm>("");
    Vm::set::<Limit>(4).unwrap();
    refused::<Vm, _>(ErrorKind::Constraint, || Vm::set::<Limit>(2));
}

macro_rules! pool {
    () => {
        flagstone::registry! {
            Vm: ();
            /// Connections.
            Limit: u32 = 10, live;
            /// Idle connections.
            Idle: u32 = 1, live;
            /// Frozen.
            Slots: u32 = 1;
            /// Unrelated.
            Level: u32 = 1, live;
        }
    };
}

#[test]
fn ergonomics_follows_and_judges_a_write() {
    pool!();
    let startup =
        Vm::startup().arguments([""; 0]).ergonomics(|first| match first.view().get::<Limit>() {
            0 => Err(Violation::new("nobody could connect").into()),
            1001.. => first.force::<Limit>(1000),
            666 => first.force::<Slots>(6),
            limit => first.propose::<Idle>(limit / 2).and(first.propose::<Slots>(limit)),
        });
    startup.try_init().unwrap();
    Vm::set::<Limit>(40).unwrap();
    assert_eq!((Idle::get(), Slots::get()), (20, 10));
    assert_eq!(Vm::current().origin::<Idle>(), Origin::Ergonomic);
    refused::<Vm, _>(ErrorKind::Constraint, || Vm::set::<Limit>(0));
    refused::<Vm, _>(ErrorKind::Contradiction, || Vm::set::<Limit>(5000));
    refused::<Vm, _>(ErrorKind::Frozen, || Vm::set::<Limit>(666));

    // The reader's ergonomics would give it 40 slots.
    Vm::set::<Level>(2).unwrap();
    assert_eq!(Vm::current().export().to_options().unwrap(), "--limit=40 --slots=10 --level=2");
    startup.reload().unwrap();
    assert_eq!((Limit::get(), Idle::get()), (40, 20));
    Vm::reset::<Limit>().unwrap();
    assert_eq!(Idle::get(), 5);
    assert_eq!(Vm::current().export().to_options().unwrap(), "--level=2");
}

#[test]
fn ergonomics_that_cannot_run_again_keeps_what_it_has_read_from_changing() {
    pool!();
    let resolve = |line| {
        parsed::<Vm>(line)
            .resolve_with(|first| first.propose::<Idle>(first.view().get::<Limit>() / 2))
            .unwrap()
    };
    resolve("").freeze().unwrap();
    Vm::set::<Level>(2).unwrap();
    refused::<Vm, _>(ErrorKind::Constraint, || Vm::set::<Limit>(40));
    Vm::reload(&resolve("--limit=40"), |flag| panic!("{flag} is live")).unwrap();
    assert_eq!((Limit::get(), Idle::get(), Level::get()), (40, 20, 2));
}

#[cfg(feature = "testing")]
#[test]
fn a_set_from_a_start_up_keeps_its_ergonomics_however_it_is_installed() {
    pool!();
    let startup = Vm::startup().arguments([""; 0]);
    let startup = startup.ergonomics(|first| first.propose::<Idle>(first.view().get::<Limit>()));
    startup.resolve().unwrap().install().unwrap();
    Vm::current().freeze().unwrap();
    Vm::set::<Limit>(40).unwrap();
    assert_eq!(Idle::get(), 40);

    let _scope = flagstone::testing::scope::<Vm>("--level=2").unwrap();
    Vm::set::<Limit>(50).unwrap();
    assert_eq!(Idle::get(), 50);
}
