//! Random command lines.

use flagstone::audit::CommandLines;
use flagstone::{Attributes, List, Parsed, Registry, Settings, Size, Standard, View, Violation};
use std::{collections::HashSet, net::Ipv4Addr, path::Path, time::Duration};

flagstone::choices!(
    enum Collector {
        Copying,
        MarkSweep,
    }
);

fn power_of_two(number: u32) -> Result<(), Violation> {
    if number.is_power_of_two() { Ok(()) } else { Err("not a power of two".into()) }
}

fn fits(nursery: Size, flags: &View<'_>) -> Result<(), Violation> {
    if nursery <= flags.get::<Heap>() { Ok(()) } else { Err("too large".into()) }
}

crate::vm! {
    [Standard]
    Jitless: bool = false; Turbo: bool = true; Lazy: Option<bool> = None;
    Probe: bool = false, diagnostic; Depth: i16 = -3, range(-100..=-2), experimental;
    Offset: i64 = 0; Wide: u128 = 0; Ratio: f32 = 0.5, range(0.0..=1.0); Gain: Option<f64> = None;
    Heap: Size = Size::mib(64), unit(Size::mib(1)); Nursery: Size = Size::mib(8), constraint(fits);
    Pause: Duration = Duration::from_millis(5); Gc: Collector = Collector::Copying;
    Align: u32 = 8, check(power_of_two); Port: u16 = 0, required; Reckless: bool = false, unsafe;
    Filter: &'static str = "*"; Log: Option<&'static Path> = None; Ports: List<u16> = &[];
    Pauses: List<Duration> = &[]; Tags: List<&'static str> = &["a"], separator(',');
    Peer: Parsed<Ipv4Addr> = "127.0.0.1";
    Token: &'static str = "hunter2", secret; Fixed: u8 = 1, constant;
    {
        strong Jitless => Turbo = false;
        strong (Offset > 1000) => Turbo = true;
        forbid Jitless => Gc;
    }
}
flagstone::registry!(Jvm: (Vm), dialect(HotSpot));
flagstone::registry!(Kernel: (Vm), dialect(Kernel));

fn line(lines: &mut CommandLines, seed: u64) -> String {
    lines.generate(seed).join(" ".as_ref()).into_string().unwrap()
}

fn resolve_and_reach_every_flag<R: Registry>() {
    let mut samples = Settings::<R>::new();
    samples.set::<Peer>(&Ipv4Addr::new(127, 0, 0, 2)).unwrap();
    let (mut lines, mut changed) = (CommandLines::with_samples(&samples).unwrap(), HashSet::new());
    for seed in 0..300 {
        let mut settings = Settings::<R>::new();
        settings.set_policy(flagstone::Policy::Strict);
        settings.parse_args(lines.generate(seed)).unwrap();
        changed.extend(settings.resolve().unwrap().view().changed().map(|flag| flag.name()));
    }
    let own = R::info::<Jitless>().group().flags().map(|flag| flag.name());
    assert_eq!(own.filter(|name| !changed.contains(name)).collect::<Vec<_>>(), ["token", "fixed"]);
    assert!(!changed.contains("why") && !changed.contains("flag-processing-mode"));
}

#[test]
fn lines_resolve_and_change_flags_of_every_type_in_every_dialect() {
    resolve_and_reach_every_flag::<Vm>();
    resolve_and_reach_every_flag::<Jvm>();
    resolve_and_reach_every_flag::<Kernel>();
}

#[test]
fn a_seed_gives_the_same_line_on_every_machine_whatever_came_before() {
    let mut lines = CommandLines::new::<Vm>().unwrap();
    let first = line(&mut lines, 1);
    assert_ne!(line(&mut lines, 2), first);
    assert_eq!(line(&mut lines, 1), first);
    assert_eq!(
        first,
        "--pause=6us621ns --align=32 --port=2 --filter=0 --pauses= --pauses=4m19s984ms"
    );
}

#[test]
fn the_choice_and_the_number_of_flags_can_be_limited() {
    let lines = CommandLines::new::<Vm>().unwrap().at_most(2);
    let gated = Attributes::UNSAFE | Attributes::DIAGNOSTIC | Attributes::EXPERIMENTAL;
    let mut lines =
        lines.only(|flag| !flag.attributes().intersects(gated) && !flag.kind().is_list());
    for seed in 0..200 {
        let line = line(&mut lines, seed);
        assert!(line.split(' ').count() <= 3 && !line.contains("reckless"), "{line}");
    }
    assert_eq!(line(&mut lines.only(|_| false), 0), "--port=1");
}

#[test]
fn a_required_value_that_cannot_be_guessed_is_an_error_that_names_it() {
    crate::vm! { Key: &'static str = "", required, check(crate::is_a_key); }
    let error = CommandLines::new::<Vm>().unwrap_err().to_string();
    assert_eq!(error, "found no command line that resolves: --key is required");
}
