//! Changes by name, and the parts of their errors.

use crate::support::{start, texts, vm};
use flagstone::{ErrorKind, Flag, Registry};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[test]
fn every_change_can_be_made_by_name() {
    vm!();
    start::<Vm>("--limit=50");
    let report = Vm::batch().set("quota", "60").unset("log").unset("peers").apply().unwrap();
    assert_eq!(report.applied().len(), 4);
    assert_eq!(report.warnings(), ["--quota (live write) is deprecated; use --limit"]);
    assert!(Log::with(|log| log.is_none()) && Peers::with(|peers| peers.count() == 0));

    Vm::reset_by_name("limit").unwrap();
    assert_eq!(Vm::get_by_name("limit").unwrap(), "50");
    assert_eq!(Vm::get_by_name("password").unwrap(), "<redacted>");
    assert_eq!(Vm::unset_by_name("limit").unwrap_err().kind(), ErrorKind::BadValue);
    assert_eq!(Vm::reset_by_name("port").unwrap_err().kind(), ErrorKind::Frozen);
    let twice = Vm::batch().set("limit", "1").reset("quota").apply();
    assert_eq!(twice.unwrap_err().kind(), ErrorKind::Contradiction);
}

#[test]
fn a_dry_run_answers_as_the_write_would_even_for_another_registry() {
    vm!();
    flagstone::registry! {
        Other: (Server, flagstone::Safety);
        /// Frozen.
        Fast: bool = true;
        rules { strong Verbose => Fast = false; }
    }
    start::<Vm>("");
    start::<Other>("");
    let report = Vm::batch().set("limit", "5").dry_run().unwrap();
    assert_eq!(texts(report.applied()), ["limit: 100 -> 5", "burst: 200 -> 10"]);
    assert_eq!(Limit::get(), 100);
    let batch = Vm::batch().set("verbose", "on");
    assert_eq!(batch.dry_run().unwrap_err().to_string(), batch.apply().unwrap_err().to_string());
}

#[test]
fn an_error_gives_the_reason_of_a_check() {
    flagstone::registry! {
        Vm: ();
        /// Must be even.
        Ways: u8 = 2, live, check(|ways| if ways % 2 == 0 { Ok(()) } else { Err("it is odd".into()) });
    }
    start::<Vm>("");
    assert_eq!(Vm::batch().set("ways", "3").apply().unwrap_err().reason(), Some("it is odd"));
}

#[test]
fn an_error_gives_its_parts_and_no_secret() {
    vm!();
    start::<Vm>("--key=right");
    let error = |name, value| Vm::batch().set("tracing", "1").set(name, value).apply().unwrap_err();
    let cache = error("cache", "101");
    assert_eq!((cache.name(), cache.value()), (Some("cache"), Some("101")));
    assert_eq!(cache.reason(), Some("it is above the memory"));
    assert_eq!(error("limit", "x").expected().unwrap().to_string(), "a whole number");
    let unknown = error("limti", "1");
    assert_eq!((unknown.name(), unknown.value()), (Some("limti"), None));
    assert!(unknown.suggestions().eq([Vm::info::<Limit>()]));
    assert_eq!(error("key", "right").to_string(), error("key", "wrong").to_string());
    assert_eq!((error("key", "right").value(), Tracing::get()), (None, 0));
}

#[test]
fn a_computed_default_and_its_check_run_only_when_what_it_read_has_changed() {
    static RUNS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];
    fn count<T>(function: usize, result: T) -> T {
        RUNS[function].fetch_add(1, Relaxed);
        result
    }
    flagstone::registry! {
        Vm: ();
        /// Reads the next.
        Top: u32 = 0, live, computed("one more", |flags| count(0, flags.get::<Middle>() + 1));
        /// Reads the next.
        Middle: u32 = 0, live, check(|_| count(1, Ok(()))),
            computed("a tenth", |flags| count(2, flags.get::<Base>() / 10));
        /// Is read.
        Base: u32 = 10, live;
        /// Is not.
        Other: u32 = 0, live;
    }
    let runs = || RUNS.each_ref().map(|runs| runs.swap(0, Relaxed));
    start::<Vm>("");
    runs();
    (1..4).for_each(|other| Vm::set::<Other>(other).unwrap());
    assert_eq!((runs(), Top::get()), ([0, 0, 0], 2));
    Vm::set::<Base>(11).unwrap();
    assert_eq!((runs(), Top::get()), ([0, 1, 1], 2));
    Vm::set::<Base>(50).unwrap();
    assert_eq!((runs()[0], Top::get()), (1, 6));
    Vm::set::<Middle>(8).unwrap();
    Vm::set::<Base>(70).unwrap();
    assert_eq!(Top::get(), 9);
    Vm::reset::<Middle>().unwrap();
    assert_eq!(Top::get(), 8);
}
