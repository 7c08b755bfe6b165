//! Settings that differ in the small, regular ways that real ones do get different fingerprints.

use flagstone::{Settings, Size};

seq_macro::seq!(N in 0..24 {
    flagstone::registry! {
        Tuning: ();
        /// Calls before a function is optimised.
        Calls: u32 = 0;
        /// The largest function to inline.
        Budget: i64 = 0;
        /// The size of the heap.
        Heap: Size = Size::bytes(0);
        /// How much the heap grows.
        Growth: f64 = 0.0;
        /// Log only this function.
        Filter: &'static str = "";
        #(
            /// One of many.
            Switch~N: bool = false;
        )*
    }

    fn set_switches(settings: &mut Settings<Tuning>, mask: u32) -> Result<(), flagstone::Error> {
        #(if mask & 2_u32.pow(N) != 0 {
            settings.set::<Switch~N>(true)?;
        })*
        Ok(())
    }
});

/// Gives two flags values from two numbers that are not zero. No two families meet.
type Family = fn(&mut Settings<Tuning>, u32, u32) -> Result<(), flagstone::Error>;

const FAMILIES: [Family; 6] = [
    |it, a, b| it.set::<Calls>(a).and(it.set::<Budget>(b.into())),
    |it, a, b| it.set::<Budget>(-i64::from(a)).and(it.set::<Heap>(Size::mib(b.into()))),
    |it, a, b| it.set::<Calls>(a * 1000).and(it.set::<Heap>(Size::gib(b.into()))),
    |it, a, b| it.set::<Heap>(Size::kib(a.into())).and(it.set::<Growth>(f64::from(b) / 8.0)),
    |it, a, b| it.set::<Filter>(&format!("f{a}.{b}")),
    |it, a, b| set_switches(it, a << 12 | b),
];

/// Among `side * side` settings of each family.
fn collisions(side: u32) -> usize {
    let mut fingerprints = Vec::new();
    for family in FAMILIES {
        for (a, b) in (1..=side).flat_map(|a| (1..=side).map(move |b| (a, b))) {
            let mut settings = Settings::new();
            family(&mut settings, a, b).unwrap();
            fingerprints.push(settings.resolve().unwrap().fingerprint());
        }
    }
    fingerprints.sort_unstable();
    fingerprints.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

#[test]
fn there_are_none_among_sixty_thousand() {
    assert_eq!(collisions(100), 0);
}

#[test]
#[ignore = "slow without --release"]
fn there_are_none_among_six_million() {
    assert_eq!(collisions(1000), 0);
}
