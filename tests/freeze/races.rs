//! Installs, reads and live writes from many threads. They also run under ThreadSanitizer.

use crate::{resolved, vm};
use flagstone::{ErrorKind, Flag, Registry};
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

const ROUNDS: u32 = 200;

/// Runs `work` on three threads that start together, and returns their results.
fn race<T: Send>(work: impl Fn(u32) -> T + Sync) -> [T; 3] {
    let (start, work) = (&Barrier::new(3), &work);
    thread::scope(|scope| {
        let racers = [0, 1, 2].map(|racer| {
            scope.spawn(move || {
                start.wait();
                work(racer)
            })
        });
        racers.map(|racer| racer.join().unwrap())
    })
}

/// Runs `work` while another thread calls `repeat` again and again.
pub fn beside(repeat: impl Fn() + Sync, work: impl FnOnce()) {
    struct SetOnDrop<'a>(&'a AtomicBool);
    impl Drop for SetOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    let (start, is_done) = (Barrier::new(2), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            start.wait();
            while !is_done.load(Relaxed) {
                repeat();
            }
            repeat();
        });
        let _even_on_a_panic = SetOnDrop(&is_done);
        start.wait();
        work();
    });
}

/// Text whose length says what each of its bytes is.
pub fn pattern(round: u32) -> String {
    let len = 5 + round as usize;
    String::from(char::from(b'a' + (len % 26) as u8)).repeat(len)
}

pub fn is_whole(text: &str) -> bool {
    text.is_empty() || text == "heap" || text == pattern(text.len() as u32 - 5)
}

#[test]
fn one_of_several_different_freezes_wins_whole() {
    vm!();
    let results = race(|racer| {
        resolved::<Vm>(&format!("--threads={racer} --name={}", pattern(racer))).freeze()
    });
    assert_eq!(Name::get(), pattern(Threads::get()));
    for (racer, result) in (0..).zip(results) {
        let expected = (racer != Threads::get()).then_some(ErrorKind::Frozen);
        assert_eq!(result.err().map(|error| error.kind()), expected);
    }
}

#[test]
fn equal_freezes_all_succeed_through_any_registry() {
    vm!();
    flagstone::registry!(Host: (Heap));
    let seen = race(|racer| match racer {
        0 => resolved::<Host>("--threads=8").freeze().unwrap().get::<Threads>(),
        _ => resolved::<Vm>("--threads=8").freeze().unwrap().get::<Threads>(),
    });
    assert_eq!(seen, [8; 3]);
}

#[test]
fn no_update_is_lost() {
    vm!();
    flagstone::registry!(Host: (Heap));
    resolved::<Vm>("").freeze().unwrap();
    resolved::<Host>("").freeze().unwrap();
    race(|racer| {
        let update = if racer == 0 { Host::update::<Level> } else { Vm::update::<Level> };
        (0..ROUNDS).for_each(|_| update(|level| level + 1).unwrap());
    });
    assert_eq!(Level::get(), 3 * ROUNDS);
}

/// The reader takes no lock, which would order its reads and hide a race.
#[test]
fn a_reader_sees_whole_values_during_installs_and_the_freeze() {
    vm!();
    resolved::<Vm>("").install().unwrap();
    let read = || {
        assert!(is_whole(Name::get()));
        if let Some(frozen) = Vm::frozen() {
            assert_eq!(frozen.get::<Threads>(), ROUNDS);
        }
    };
    beside(read, || {
        for round in 0..ROUNDS {
            resolved::<Vm>(&format!("--threads={round} --name={}", pattern(round)))
                .install()
                .unwrap();
        }
        resolved::<Vm>(&format!("--threads={ROUNDS}")).freeze().unwrap();
    });
}

#[test]
fn a_reader_sees_whole_values_during_live_writes_and_installs() {
    vm!();
    flagstone::registry! {
        Host: (Heap);
        /// Two words on a 32-bit target.
        Halves: u64 = 0, live;
    }
    resolved::<Host>("").install().unwrap();
    let read = || {
        assert!(Filter::with(is_whole));
        let halves = Halves::get();
        assert_eq!(halves >> 32, halves & 0xffff_ffff);
    };
    beside(read, || {
        race(|racer| {
            for round in 0..ROUNDS {
                match racer {
                    0 => Host::set::<Filter>(&pattern(round)).unwrap(),
                    1 => Host::set::<Halves>(u64::from(round) * 0x1_0000_0001).unwrap(),
                    _ => {
                        resolved::<Host>(&format!("--filter={}", pattern(round))).install().unwrap()
                    }
                }
            }
        });
    });
}

#[test]
fn a_token_gives_plain_reads_only_of_the_groups_that_it_proves_frozen() {
    // Groups from one macro call have one place in the source, and so one identity.
    macro_rules! twins {
        () => {{
            let frozen = {
                vm!();
                resolved::<Vm>("").freeze().unwrap()
            };
            vm!();
            resolved::<Vm>("").install().unwrap();
            let write = || Vm::set_by_name("threads", &(Threads::get() + 1).to_string()).unwrap();
            beside(write, || while frozen.get::<Threads>() < ROUNDS {});
        }};
    }
    twins!();
}
