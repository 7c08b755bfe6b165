use crate::settings;
use flagstone::{List, Rank, Settings};
use std::cell::Cell;

thread_local!(static RUNS: Cell<[u32; 2]> = const { Cell::new([0; 2]) });

fn count(which: usize, value: u32) -> u32 {
    let mut runs = RUNS.get();
    runs[which] += 1;
    RUNS.set(runs);
    value
}

flagstone::registry! {
    pub Db: ();
    /// Computed from nothing.
    pub Cores: u32 = 0, computed("eight", |_| count(0, 8));
    /// Computed from two others.
    pub Workers: u32 = 0, max(100), computed("a share", |flags| count(1, flags.get::<Cores>() / flags.get::<Share>()));
    /// Computed from what a rule makes of a computed value.
    pub Buffers: u32 = 0, computed("more if wide", |flags| if flags.get::<Wide>() { 64 } else { 4 });
    /// A divisor.
    pub Share: u32 = 2, min(1);
    /// Set by a rule.
    pub Wide: bool = false;
    /// Sets another.
    pub Safe: bool = false;
    /// Set by a rule.
    pub Sync: bool = false;
    /// A list.
    pub Path: List<&'static str> = &[];
    rules {
        weak (Workers > 4) => Wide = true;
        strong Safe => Sync = true;
    }
}

#[test]
fn only_the_defaults_whose_inputs_changed_are_computed_again() {
    let base = settings::<Db>("").resolve().unwrap();
    for (options, runs, buffers) in
        [("--safe", [0, 0], 4), ("--share=1", [0, 1], 64), ("--cores=2", [0, 1], 4)]
    {
        RUNS.set([0; 2]);
        let values = base.values_with(&settings::<Db>(options)).unwrap();
        assert_eq!((RUNS.get(), values.get::<Buffers>()), (runs, buffers), "{options}");
    }
}

#[test]
fn overrides_give_what_a_whole_resolution_would() {
    let words = [
        "--cores=12",
        "--cores=900",
        "--share=1",
        "--share=3",
        "--workers=5",
        "--safe",
        "--no-sync",
        "--no-wide",
        "--path=a",
        "--path=b",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..1000 {
        let [first, second] = [(); 2].map(|()| {
            (0..random.usize(..4))
                .map(|_| words[random.usize(..words.len())])
                .collect::<Vec<_>>()
                .join(" ")
        });
        let mut whole = settings::<Db>(&first);
        let Ok(base) = whole.resolve() else { continue };
        whole.parser().rank(Rank::Override).string(&second).unwrap();
        let quick = base.values_with(&settings::<Db>(&second));
        assert_eq!(quick.ok(), whole.values().ok(), "{first} | {second}");
    }
}

#[test]
fn an_override_is_never_lost() {
    let mut high = Settings::<Db>::new();
    high.set_at::<Share>(Rank::Override, 4).unwrap();
    let values = high.resolve().unwrap().values_with(&settings::<Db>("--share=8")).unwrap();
    assert_eq!(values.get::<Share>(), 8);

    let forced = high.resolve_with(|ergonomics| ergonomics.force::<Share>(2)).unwrap();
    assert!(forced.values_with(&settings::<Db>("--share=8")).is_err());
    assert_eq!(forced.values_with(&settings::<Db>("--safe")).unwrap().get::<Share>(), 2);
}
