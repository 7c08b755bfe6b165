//! After `fork` the child has the frozen values, and live flags of its own.

use crate::forked::assert_in_fork;
use crate::races::{beside, is_whole, pattern};
use crate::{resolved, vm};
use flagstone::{Flag, Registry};
use std::sync::Barrier;
use std::thread;
use std::time::Duration;

#[test]
fn the_child_is_frozen_and_its_live_writes_are_its_own() {
    vm!();
    resolved::<Vm>("--threads=8 --name=young").freeze().unwrap();
    assert_in_fork(|| {
        let is_frozen = Vm::set_by_name("threads", "4").is_err();
        Vm::set::<Level>(5).unwrap();
        is_frozen && (Threads::get(), Name::get(), Level::get()) == (8, "young", 5)
    });
    assert_eq!(Level::get(), 0);
}

#[test]
fn a_fork_waits_for_a_live_write_on_another_thread() {
    vm!();
    resolved::<Vm>("").freeze().unwrap();
    let is_writing = Barrier::new(2);
    let slowly = |level| {
        is_writing.wait();
        thread::sleep(Duration::from_millis(50));
        level + 1
    };
    thread::scope(|scope| {
        scope.spawn(|| Vm::update::<Level>(slowly).unwrap());
        is_writing.wait();
        assert_in_fork(|| Vm::update::<Level>(|level| level + 1).is_ok() && Level::get() == 2);
    });
    assert_eq!(Level::get(), 1);
}

#[test]
fn a_fork_among_readers_and_writers_leaves_no_lock_held() {
    vm!();
    resolved::<Vm>("").freeze().unwrap();
    let read = || assert!(Filter::with(is_whole));
    let write = || Vm::set::<Filter>(&pattern(Filter::with(str::len) as u32 % 100)).unwrap();
    let is_sound = || {
        Filter::with(is_whole)
            && Vm::fingerprint() == Vm::current().fingerprint()
            && Vm::set::<Filter>("child").is_ok()
    };
    beside(read, || beside(write, || (0..30).for_each(|_| assert_in_fork(is_sound))));
}

#[test]
fn a_fork_from_inside_a_live_write_does_not_wait_for_itself() {
    vm!();
    resolved::<Vm>("--threads=8").freeze().unwrap();
    let forking = |level| {
        assert_in_fork(|| Threads::get() == 8);
        level + 1
    };
    Vm::update::<Level>(forking).unwrap();
    assert_eq!(Level::get(), 1);
}
