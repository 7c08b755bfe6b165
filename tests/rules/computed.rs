//! Defaults that are worked out at start-up.

use crate::support::{assert_changes, refusal, resolved};
use flagstone::{ErrorKind, Origin, Registry};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

// Each reads one that is declared after it.
flagstone::registry! {
    Vm: ();
    /// Reads a flag that a rule derives from a computed one.
    Stacks: u32 = 0, computed("two if parallel", |flags| 1 + u32::from(flags.get::<Parallel>()));
    /// The end of a chain.
    Slice: u32 = 0, computed("a share", |flags| 64 / flags.get::<Workers>());
    /// The middle of a chain.
    Workers: u32 = 0, max(32), computed("half of the cores", |flags| flags.get::<Cores>() / 2);
    /// The start of a chain.
    Cores: u32 = 0, computed("the machine's", |_| 8);
    /// Follows by a rule.
    Parallel: bool = false;
    /// Weakly wants few cores.
    Hint: bool = false;
    /// Strongly wants few.
    Tiny: bool = false;

    rules {
        strong (Workers > 1) => Parallel = true;
        strong (Workers == 0) => Parallel = false;
        weak Hint => Cores = 4;
        strong Tiny => Cores = 2;
    }
}

#[test]
fn a_chain_is_computed_in_the_order_that_it_needs() {
    assert_changes::<Vm>(&[
        ("", "cores=8 parallel slice=16 stacks=2 workers=4"),
        ("--cores=2", "cores=2 slice=64 stacks=1 workers=1"),
        ("--workers=2 --stacks=7", "cores=8 parallel slice=32 stacks=7 workers=2"),
    ]);
}

#[test]
fn it_has_its_own_origin_and_description() {
    assert_eq!(resolved::<Vm>("").why::<Cores>().to_string(), "--cores=8 (computed default)");
    assert_eq!(resolved::<Vm>("").origin::<Workers>(), Origin::Computed);
    assert_eq!(Vm::info::<Workers>().computed(), Some("half of the cores"));
}

#[test]
fn it_beats_a_weak_rule_and_yields_to_a_strong_one() {
    assert_eq!(resolved::<Vm>("--hint").get::<Workers>(), 4);
    assert_eq!(resolved::<Vm>("--tiny").get::<Workers>(), 1);
}

#[test]
fn a_placeholder_contradicts_nothing_but_the_computed_value_can() {
    assert_eq!(resolved::<Vm>("--parallel").get::<Stacks>(), 2);
    assert_eq!(
        refusal::<Vm>(ErrorKind::Contradiction, "--no-parallel"),
        "contradictory values for --parallel:\n  --parallel, implied by --workers=4 (computed default)\n  --no-parallel (argument 1)"
    );
}

#[test]
fn it_is_range_checked() {
    assert_eq!(
        refusal::<Vm>(ErrorKind::OutOfRange, "--cores=100"),
        "--workers=50 (computed default) is out of range: expected at most 32"
    );
}

#[test]
fn a_loop_is_an_error_until_one_flag_is_given() {
    flagstone::registry! {
        Heap: ();
        /// Reads `Old`.
        Young: u32 = 0, computed("half of old", |flags| flags.get::<Old>() / 2);
        /// Reads `Young`.
        Old: u32 = 0, computed("twice young", |flags| flags.get::<Young>() * 2);
        /// Reads its own declared default.
        Spare: u32 = 3, computed("one more", |flags| flags.get::<Spare>() + 1);
    }
    let message = refusal::<Heap>(ErrorKind::Contradiction, "");
    assert!(message.contains("--young") && message.contains("--old"), "{message}");
    assert_changes::<Heap>(&[
        ("--young=5", "old=10 spare=4 young=5"),
        ("--old=8", "old=8 spare=4 young=4"),
    ]);
}

#[test]
fn each_runs_once_and_reads_only_final_values() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    fn counted<T>(value: T) -> T {
        RUNS.fetch_add(1, Relaxed);
        value
    }
    flagstone::registry! {
        Paths: ();
        /// Reads text that is computed, by its type and by its name.
        Len: usize = 0, computed("of both", |flags| {
            let (home, origin) = (flags.get::<Home>(), flags.origin::<Home>());
            assert_eq!((origin, home.len()), (Origin::Computed, 3000));
            assert_eq!(flags.value(Paths::info::<Cache>()).to_string(), home);
            counted(home.len() + flags.get::<Cache>().len())
        });
        /// Reads a value that a rule derives from a computed one.
        Share: u32 = 0, computed("a share", |flags| counted(64 / flags.get::<Divisor>()));
        /// Passes computed text on.
        Cache: &'static str = "", computed("the home", |flags| counted(flags.get::<Home>()));
        /// Is longer than any buffer on the stack.
        Home: &'static str = "", computed("the user's", |_| counted("h".repeat(3000).leak()));
        /// Is zero only until `Home` is known.
        Divisor: u32 = 0;

        rules {
            weak (Home != "") => Divisor = 8;
        }
    }
    let resolved = resolved::<Paths>("");
    assert_eq!((resolved.get::<Len>(), resolved.get::<Share>()), (6000, 8));
    assert_eq!(RUNS.load(Relaxed), 4);
}
