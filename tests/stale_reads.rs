//! Reads that get a stale default. What has started, and who is told, belong to the whole process.

use flagstone::{Flag, Registry, StaleRead};
use std::sync::Mutex;

static REPORTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

flagstone::registry! {
    Vm: ();
    /// Is read early, and then set.
    Threads: u32 = 1;
    /// Is read early, and then set by a rule.
    Log: &'static str = "";
    /// Is read early, and keeps its default.
    Lazy: bool = true;
    /// Is set, and read only afterwards.
    Verbose: bool = false;

    rules {
        weak Verbose => Log = "-";
    }
}

flagstone::flags! {
    /// Is in no registry.
    group Forgotten;
    /// Is read before and after start-up.
    Early: bool = false;
    /// Is read only after.
    Late: bool = false, live;
    /// Cannot be stale.
    Fixed: bool = false, constant;
}

flagstone::flags! {
    /// May be in no registry.
    group Library, optional;
    /// Is read after start-up.
    Retries: u32 = 3;
}

/// Only a debug build looks.
#[track_caller]
fn assert_reported(expected: &[&str]) {
    let reports = std::mem::take(&mut *REPORTS.lock().unwrap());
    assert_eq!(reports, if cfg!(debug_assertions) { expected } else { &[] });
}

#[test]
fn each_stale_read_is_reported_once_by_name() {
    StaleRead::report_with(|read| REPORTS.lock().unwrap().push(read.to_string()));
    assert_eq!((Threads::get(), Log::get(), Lazy::get(), Early::get()), (1, "", true, false));
    assert_reported(&[]);

    let startup = Vm::startup().arguments(["--threads=4", "--lazy", "--verbose"]);
    startup.try_init().unwrap();
    assert_reported(&[
        "flag `Threads` was read before start-up gave it another value",
        "flag `Log` was read before start-up gave it another value",
    ]);

    for _ in 0..2 {
        assert!(Verbose::get() && !Early::get() && !Late::get() && !Fixed::get());
        assert_eq!((Threads::get(), Retries::get()), (4, 3));
        startup.try_init().unwrap();
    }
    assert_reported(&[
        "flag `Early` was read after start-up, but no registry has installed its group `Forgotten`",
        "flag `Late` was read after start-up, but no registry has installed its group `Forgotten`",
    ]);
}
