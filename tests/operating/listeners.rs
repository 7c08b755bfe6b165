//! Listeners and snapshots.

use crate::support::{start, texts, vm};
use flagstone::operating::{Cause, listen};
use flagstone::{Flag, Registry, testing};
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread;

#[test]
fn a_listener_hears_each_commit_once_with_what_rules_have_changed() {
    vm!();
    let (sender, heard) = mpsc::channel();
    let listener =
        Vm::listen(move |it| sender.send((it.cause(), texts(it.transitions()))).unwrap());
    start::<Vm>("");
    assert_eq!(heard.try_recv().unwrap(), (Cause::Install, vec!["burst: 0 -> 200".into()]));

    Vm::batch().set("verbose", "on").set("password", "hunter2").apply().unwrap();
    let expected =
        ["password: <redacted> -> <redacted>", "verbose: false -> true", "tracing: 0 -> 7"];
    assert_eq!(heard.try_recv().unwrap().1, expected);

    Vm::set::<Verbose>(true).unwrap();
    Vm::set::<Limit>(0).unwrap_err();
    Vm::batch().set("limit", "5").dry_run().unwrap();
    drop(listener);
    Vm::set::<Limit>(6).unwrap();
    assert!(heard.try_recv().is_err());
}

#[test]
fn a_listener_may_write_and_panic_and_the_others_hear_all_in_order() {
    vm!();
    start::<Vm>("");
    let _writes = listen::<Limit>(|_, new| Vm::set::<Limit>(new.min(500)).unwrap());
    let _panics = listen::<Limit>(|_, _| std::panic::resume_unwind(Box::new(())));
    let (sender, heard) = mpsc::channel();
    let _records = listen::<Limit>(move |old, new| sender.send((old, new)).unwrap());
    Vm::set::<Limit>(900).unwrap();
    Vm::set::<Limit>(7).unwrap();
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [(100, 900), (900, 500), (500, 7)]);
}

#[test]
fn a_busy_listener_holds_up_no_listener_of_other_flags() {
    vm!();
    start::<Vm>("");
    let (gate, (sender, heard)) = (Arc::new(Barrier::new(2)), mpsc::channel());
    let own = Arc::clone(&gate);
    let _busy = listen::<Limit>(move |_, _| (0..2).for_each(|_| _ = own.wait()));
    let _other = listen::<Tracing>(move |_, new| sender.send(new).unwrap());
    let writer = thread::spawn(|| Vm::set::<Limit>(5).unwrap());
    gate.wait();
    Vm::set::<Tracing>(3).unwrap();
    let heard = heard.try_recv();
    gate.wait();
    writer.join().unwrap();
    assert_eq!(heard, Ok(3));
}

#[test]
fn racing_writers_are_heard_as_one_chain() {
    vm!();
    start::<Vm>("");
    let heard = Arc::new(Mutex::new(Vec::new()));
    let own = Arc::clone(&heard);
    let _listener = listen::<Tracing>(move |old, new| own.lock().unwrap().push((old, new)));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..250).for_each(|_| Vm::update::<Tracing>(|n| n + 1).unwrap()));
        }
    });
    assert!(heard.lock().unwrap().iter().copied().eq((0..1000).map(|n| (n, n + 1))));
}

#[test]
fn a_registry_hears_a_write_through_another_under_its_own_names() {
    vm!();
    flagstone::registry!(Outer: (Server as "db", flagstone::Safety));
    start::<Vm>("");
    let (sender, heard) = mpsc::channel();
    let _listener = Outer::listen(move |it| sender.send(texts(it.transitions())).unwrap());
    let before = Outer::snapshot();
    Vm::set::<Log>(Some("a b")).unwrap();
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [["db.log: - -> 'a b'"]]);
    assert_eq!((before.get::<Log>(), Outer::snapshot().get::<Log>()), (Some("-"), Some("a b")));
}

#[test]
fn only_a_listener_of_a_scope_hears_its_writes() {
    vm!();
    start::<Vm>("");
    let (sender, heard) = mpsc::channel();
    let outside = sender.clone();
    let _global = listen::<Limit>(move |_, new| outside.send(("global", new)).unwrap());
    let _scope = testing::scope::<Vm>("--limit=5").unwrap();
    let _own = listen::<Limit>(move |_, new| sender.send(("own", new)).unwrap());
    Vm::set::<Limit>(6).unwrap();
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [("own", 6)]);
    assert_eq!(Vm::snapshot().get::<Limit>(), 6);
}

#[test]
fn snapshots_and_live_text_are_whole_while_they_are_written() {
    vm!();
    start::<Vm>("--limit=1 --log=b");
    let text = |len: u32| char::from(b'a' + (len % 26) as u8).to_string().repeat(len as usize);
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            let mut rng = fastrand::Rng::with_seed(1);
            for len in std::iter::repeat_with(|| rng.u32(1..130)).take(3000) {
                Vm::batch().set("limit", &len.to_string()).set("log", &text(len)).apply().unwrap();
            }
        });
        while !writer.is_finished() {
            let now = Vm::snapshot();
            let limit = now.get::<Limit>();
            assert_eq!((now.get::<Burst>(), now.get::<Log>()), (2 * limit, Some(&*text(limit))));
            Log::with(|log| assert_eq!(log.unwrap(), text(log.unwrap().len() as u32)));
        }
    });
    assert_eq!(Vm::snapshot().get::<Limit>(), Limit::get());
}

#[test]
fn a_snapshot_does_not_wait_for_a_writer() {
    vm!();
    start::<Vm>("");
    let meeting = Barrier::new(2);
    let stalled = |limit| {
        meeting.wait();
        meeting.wait();
        limit + 1
    };
    thread::scope(|scope| {
        scope.spawn(|| Vm::update::<Limit>(stalled).unwrap());
        meeting.wait();
        assert_eq!(Vm::snapshot().get::<Limit>(), 100);
        meeting.wait();
    });
    assert_eq!(Vm::snapshot().get::<Limit>(), 101);
}

#[test]
fn a_listener_gets_the_objects_of_a_programs_own_type() {
    /// Its text does not tell the two apart.
    #[derive(Clone, Debug, PartialEq)]
    struct Level(u32);
    impl std::fmt::Display for Level {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a level")
        }
    }
    impl std::str::FromStr for Level {
        type Err = std::num::ParseIntError;
        fn from_str(text: &str) -> Result<Self, Self::Err> {
            text.parse().map(Self)
        }
    }
    flagstone::registry! {
        Vm: ();
        /// Live.
        Now: flagstone::Parsed<Level> = "1", live;
        /// Not live.
        Fixed: flagstone::Parsed<Level> = "1";
    }
    let (sender, heard) = mpsc::channel();
    let other = sender.clone();
    let _now = listen::<Now>(move |old, new| sender.send((old.0, new.0)).unwrap());
    let _fixed = listen::<Fixed>(move |old, new| other.send((old.0, new.0)).unwrap());
    for level in [2, 4] {
        let mut settings = flagstone::Settings::<Vm>::new();
        settings.set::<Now>(&Level(level)).unwrap();
        settings.set::<Fixed>(&Level(level + 1)).unwrap();
        settings.resolve().unwrap().install().unwrap();
    }
    Vm::set::<Now>(&Level(6)).unwrap();
    assert_eq!(heard.try_iter().collect::<Vec<_>>(), [(1, 2), (1, 3), (2, 4), (3, 5), (4, 6)]);
    assert_eq!(Vm::snapshot().get::<Now>(), &Level(6));
}
