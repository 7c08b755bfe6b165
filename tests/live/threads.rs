//! Writers and readers at once.

#![cfg(not(target_family = "wasm"))]

use crate::support::{apply, start, vm};
use flagstone::{Flag, Registry};
use std::sync::Barrier;
use std::thread;

/// Runs `work` on that many threads, which start together.
fn race<T: Send>(threads: u32, work: impl Fn(u32) -> T + Sync) -> Vec<T> {
    let (barrier, work) = (&Barrier::new(threads as usize), &work);
    thread::scope(|scope| {
        let spawn = |thread| {
            scope.spawn(move || {
                barrier.wait();
                work(thread)
            })
        };
        let handles: Vec<_> = (0..threads).map(spawn).collect();
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    })
}

#[test]
fn of_two_writes_that_together_break_a_constraint_exactly_one_wins() {
    vm!();
    start::<Vm>("");
    for _ in 0..300 {
        apply::<Vm>("--reserve=10 --limit=100").unwrap();
        let won = race(2, |thread| match thread {
            0 => Vm::set::<Reserve>(80).is_ok(),
            _ => Vm::set_by_name("limit", "20").is_ok(),
        });
        assert_ne!(won[0], won[1]);
        assert!(Reserve::get() <= Limit::get());
    }
}

#[test]
fn no_update_of_a_bit_set_is_lost() {
    vm!();
    start::<Vm>("");
    race(8, |bit| {
        for turn in 0..201 {
            Vm::update::<Tracing>(|bits| bits ^ 1 << bit).unwrap();
            assert_eq!(Tracing::get() >> bit & 1, !turn & 1);
        }
    });
    assert_eq!(Tracing::get(), 0xff);
}

#[test]
fn readers_see_whole_text_and_copies_see_whole_batches() {
    vm!();
    start::<Vm>("--log=1 --limit=1 --reserve=1");
    race(4, |thread| {
        for turn in 1..=500 {
            let digit = turn % 9 + 1;
            let text = digit.to_string().repeat(digit);
            if thread < 2 {
                apply::<Vm>(&format!("--log={text} --limit={digit} --reserve={digit}")).unwrap();
            } else {
                Log::with(|log| {
                    assert!(log.is_some_and(|log| log == log.len().to_string().repeat(log.len())))
                });
                let copy = Vm::current();
                assert_eq!(copy.get::<Limit>(), copy.get::<Reserve>());
            }
        }
    });
}
