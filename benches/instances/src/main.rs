//! Prints what options per instance cost in flagstone, beside Cranelift's and MMTk's own.
//!
//! `OPTION_TABLES=folder cargo run --release` needs Valgrind, and the tables that `build.rs` reads.

mod count;

use count::Counter;
use cranelift_codegen::isa::x64::settings as x64;
use cranelift_codegen::settings::{self, Configurable};
use flagstone::{Settings, Values};
use instances::{gc, shared, x86};
use mmtk::util::options::{NurserySize, Options};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn original_x86(shared: &settings::Flags) -> x64::Flags {
    let mut builder = x64::builder();
    builder.enable(black_box("haswell")).unwrap();
    builder.set(black_box("has_avx2"), black_box("false")).unwrap();
    x64::Flags::new(shared, &builder)
}

fn our_x86() -> Values<x86::All> {
    let mut settings = Settings::<x86::All>::new();
    let mut parser = settings.parser();
    parser.option(black_box("haswell"), None).unwrap();
    parser.option(black_box("has_avx2"), Some(black_box("false"))).unwrap();
    settings.values().unwrap()
}

fn least_nursery(nursery: &NurserySize) -> usize {
    match *nursery {
        NurserySize::Bounded { min, .. } | NurserySize::Fixed(min) => min,
        NurserySize::ProportionalBounded { .. } => 0,
    }
}

fn main() {
    let mut counter = Counter::new();
    let mut rows = Vec::new();
    macro_rules! compare {
        ($name:literal, $theirs:expr => $original:expr, $ours:expr => $flagstone:expr) => {
            rows.push((
                $name,
                counter.count(&$theirs, $original),
                counter.count(&$ours, $flagstone),
            ))
        };
    }

    let (flags, values) =
        (settings::Flags::new(settings::builder()), Values::<shared::All>::default());
    let (isa, our_isa) = (original_x86(&flags), our_x86());
    let (options, our_options) = (Options::default(), Values::<gc::All>::default());
    assert!(isa.iter().map(|it| it.value_string()).eq(our_isa.iter().map(|it| it.to_string())));
    for (name, theirs, ours) in [
        ("Cranelift: bytes, shared", size_of_val(&flags), size_of_val(&values)),
        ("Cranelift: bytes, x86", size_of_val(&isa), size_of_val(&our_isa)),
        ("MMTk: bytes", size_of_val(&options), size_of_val(&our_options)),
    ] {
        rows.push((name, theirs as u64, ours as u64));
    }

    compare!("Cranelift: read a switch", flags => |it| it.is_pic(), values => |it| it.get::<shared::IsPic>());
    compare!("Cranelift: read an enum", flags => |it| it.opt_level(), values => |it| it.get::<shared::OptLevel>());
    compare!("Cranelift: clone", flags => Clone::clone, values => Clone::clone);
    compare!("Cranelift: `==`", (flags.clone(), flags.clone()) => |it| it.0 == it.1, (values, values) => |it| it.0 == it.1);
    compare!("Cranelift: hash", flags => hash, values => hash);
    compare!("Cranelift: a builder, a preset, a setting, finish", flags => original_x86, () => |()| our_x86());
    compare!("MMTk: read a number", options => |it| *it.threads, our_options => |it| it.get::<gc::Threads>());
    compare!("MMTk: read a switch", options => |it| *it.no_finalizer, our_options => |it| it.get::<gc::NoFinalizer>());
    compare!(
        "MMTk: match on a structured value",
        options => |it| least_nursery(&it.nursery),
        our_options => |it| least_nursery(&it.get::<gc::Nursery>().0)
    );
    compare!("MMTk: clone", options => Clone::clone, our_options => Clone::clone);

    let (base, mut overrides) =
        (Settings::<shared::All>::new().resolve().unwrap(), Settings::<shared::All>::new());
    overrides.set::<shared::IsPic>(true).unwrap();
    let overriding = counter.count(&(base, overrides), |it| it.0.values_with(&it.1).unwrap());

    println!("| | Original | flagstone |\n|---|--:|--:|");
    rows.iter().for_each(|(name, theirs, ours)| println!("| {name} | {theirs} | {ours} |"));
    println!("| Cranelift: one override on a result | | {overriding} |");
}
