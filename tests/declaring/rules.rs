//! Every way to write what a rule does.

use crate::{refusal, resolve};
use flagstone::{ErrorKind, List, Origin, Size};

mod gc {
    flagstone::flags! {
        /// The collector.
        pub group Gc;
        /// The size of the heap.
        pub Heap: flagstone::Size = flagstone::Size::mib(64);
    }
}

flagstone::flags! {
    /// The engine.
    group Engine;

    rules {
        weak Small => Threads = 2;
    }

    /// Save memory.
    Small: bool = false;
    /// Be predictable.
    Steady: bool = false;
    /// Threads to start.
    Threads: u8 = 8;

    rules {
        /// Both clamps stand on one flag.
        strong Small => gc::Heap.at_most(Size::mib(16));
        weak Steady => crate::rules::gc::Heap.at_least(Size::mib(128));
        strong Steady => Threads = 3 - 2;
        always Steady => Seed = Some(1 << 100);
        weak Steady => Log = "steady.log";
        weak Steady => Passes = &["inline", "fold"];
        forbid (Steady && Small) => Log;
    }

    /// Seeds the hashes.
    Seed: Option<u128> = None;
    /// The name of the log.
    Log: &'static str = "";
    /// The passes to run.
    Passes: List<&'static str> = &[];
}
flagstone::registry!(Vm: (Engine, gc::Gc, flagstone::Standard));

#[test]
fn a_rule_gives_a_value_of_any_type_to_a_flag_that_is_declared_anywhere() {
    let flags = resolve::<Vm>("--steady");
    assert_eq!((flags.get::<Threads>(), flags.get::<Seed>()), (1, Some(1 << 100)));
    assert_eq!(flags.get::<Log>(), "steady.log");
    assert_eq!(flags.get::<Passes>().collect::<Vec<_>>(), ["inline", "fold"]);
}

#[test]
fn the_first_word_says_how_firmly_a_rule_holds() {
    const LENIENT: &str = "--flag-processing-mode=ignore-contradictions --steady";
    assert_eq!(resolve::<Vm>("--small").origin::<Threads>(), Origin::Weak);
    assert_eq!(resolve::<Vm>("--small --threads=5").get::<Threads>(), 5);
    assert_eq!(refusal::<Vm>("--steady --threads=5").kind(), ErrorKind::Contradiction);
    assert_eq!(resolve::<Vm>(&format!("{LENIENT} --threads=5")).get::<Threads>(), 1);
    for words in ["--seed=5", "--small --log=x"] {
        assert_eq!(refusal::<Vm>(&format!("{LENIENT} {words}")).kind(), ErrorKind::Contradiction);
    }
}

#[test]
fn a_clamp_moves_only_a_value_that_is_beyond_it() {
    for (words, mib) in [("--small", 16), ("--small --heap=4m", 4), ("--steady", 128), ("", 64)] {
        assert_eq!(resolve::<Vm>(words).get::<gc::Heap>(), Size::mib(mib), "{words}");
    }
}
