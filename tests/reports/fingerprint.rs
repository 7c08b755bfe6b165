//! What changes a fingerprint, and what does not.

use crate::support::*;
use flagstone::{Attributes, Coverage, Flag, Rank, Registry, Safety, Settings};
use std::collections::HashSet;

fn of(options: &str) -> u64 {
    resolved::<Vm>(options).fingerprint()
}

/// The fingerprint of a registry with these declarations, and no arguments.
macro_rules! declared {
    ($($body:tt)*) => {{
        flagstone::registry!(Declared: (); $($body)*);
        resolved::<Declared>("").fingerprint()
    }};
}

#[track_caller]
fn assert_distinct(fingerprints: &[u64]) {
    assert_eq!(HashSet::<&u64>::from_iter(fingerprints).len(), fingerprints.len());
}

#[test]
fn every_value_counts() {
    assert_distinct(
        &[
            "",
            "--jitless",
            "--no-turbo",
            "--calls=0",
            "--vectors",
            "--no-vectors",
            "--filter=",
            "--filter=a",
            "--label=a",
            "--label=",
            "--stats",
            "--stats=",
            "--passes=",
            "--passes=ab",
            "--passes=a --passes=b",
            "--passes=b --passes=a",
            "--gc.heap=1",
            "--gc.pause=1ns",
            "--gc.nice=-1",
            "--gc.seed=1",
            "--gc.threads=none",
            "--gc.dump=a",
            "--gc.seed=0x10000000000000001",
            "--gc.kind=mark-sweep",
            "--gc.listen=[::1]:80",
        ]
        .map(of),
    );
}

#[test]
fn every_bit_of_a_float_counts() {
    let growths = ["0.0", "-0.0", "5e-324", "0.3", "0.30000000000000004"];
    assert_distinct(&growths.map(|growth| of(&format!("--gc.growth={growth}"))));
}

#[test]
fn origins_spelling_and_order_do_not_count() {
    let mut other = Settings::<Vm>::new();
    other.parser().rank(Rank::File).string("--gc.spaces=0x400 --hotness 0x1 --no_turbo").unwrap();
    other.set_at::<Jitless>(Rank::Host, true).unwrap();
    assert_eq!(of("--jitless --calls=1 --gc.spaces=1m"), other.resolve().unwrap().fingerprint());
    assert_eq!(of("--turbo --calls=1 --calls=3000 --passes=inline --passes=fold"), of(""));
}

#[test]
fn declarations_count() {
    macro_rules! variants {
        ($([$name:ident: $type:ty = $default:expr $(, $option:ident)?; $($rule:tt)*])*) => {
            [$(declared! {
                /// The first.
                On: bool = false;
                /// The second.
                $name: $type = $default $(, $option)?;
                rules { $($rule)* }
            }),*]
        };
    }
    assert_distinct(&variants! {
        [Limit: u32 = 1;]
        [Bound: u32 = 1;]
        [Limit: u64 = 1;]
        [Limit: Option<u32> = Some(1);]
        [Limit: u32 = 2;]
        [Limit: u32 = 1, constant;]
        [Limit: u32 = 1; weak On => Limit = 2;]
        [Limit: u32 = 1; weak On => Limit = 3;]
        [Limit: u32 = 1; strong On => Limit = 2;]
        [Limit: u32 = 1; weak given(On) => Limit = 2;]
    });
}

#[test]
fn help_and_the_default_of_a_secret_do_not_count() {
    let one = declared! {
        /// Lets clients in.
        Token: &'static str = "one", secret;
    };
    let other = declared! {
        /// The password.
        Token: &'static str = "other", secret;
    };
    assert_eq!(one, other);
}

#[test]
fn a_build_identifier_counts() {
    let resolved = resolved::<Vm>("");
    let builds: [&[u8]; 4] = [b"", b"\0", b"1.0", b"1.1"];
    assert_distinct(
        &builds.map(|build| resolved.view().fingerprint_of(Coverage::ALL.build(build))),
    );
}

#[test]
fn a_flag_that_opts_out_counts_only_through_its_rules() {
    flagstone::registry! {
        Tracing: (Jit, Safety);
        /// Print progress.
        Verbose: bool = false, no_fingerprint;
        /// Step through the code.
        Debug: bool = false, no_fingerprint;
        rules { strong Debug => Turbo = false; }
    }
    let of = |options| resolved::<Tracing>(options).fingerprint();
    assert_eq!(of("--verbose"), of(""));
    assert_ne!(of("--debug"), of(""));
    assert_eq!(of("--debug"), of("--no-turbo"));
}

#[test]
fn it_can_cover_one_group_whatever_else_the_registry_has() {
    flagstone::registry!(Small: (Jit, Safety));
    let jit = Coverage::ALL.group::<Jit>();
    let of = |options| resolved::<Vm>(options).view().fingerprint_of(jit);
    assert_eq!(of("--gc.heap=1"), of(""));
    assert_ne!(of("--calls=1"), of(""));
    assert_eq!(of("--calls=1"), resolved::<Small>("--calls=1").view().fingerprint_of(jit));
}

#[test]
#[should_panic = "a group that the registry lacks"]
fn it_cannot_cover_a_group_that_is_not_listed() {
    resolved::<Vm>("").view().fingerprint_of(Coverage::ALL.group::<flagstone::Listings>());
}

#[test]
fn it_can_cover_one_attribute() {
    let experimental = Coverage::ALL.attributes(Attributes::EXPERIMENTAL);
    let of = |options| resolved::<Vm>(options).view().fingerprint_of(experimental);
    assert_eq!(of("--jitless"), of(""));
    assert_ne!(of("--unlock-experimental-flags --greedy"), of(""));
}

#[test]
fn it_always_matches_the_installed_values() {
    flagstone::registry! {
        Running: (Jit, Safety);
        /// Threads that mark.
        Markers: u32 = 2;
        /// How much to log.
        Level: i8 = 0, live;
        /// What to log.
        Topic: &'static str = "", live;
    }
    let follows = |options| {
        let expected = resolved::<Running>(options);
        assert_eq!(Running::fingerprint(), expected.fingerprint(), "{options}");
        assert_eq!(
            flagstone::Manifest::installed::<Running>(Coverage::ALL).as_bytes(),
            expected.view().manifest(Coverage::ALL).as_bytes()
        );
    };
    follows("");
    resolved::<Running>("--jitless --markers=3").install().unwrap();
    follows("--jitless --markers=3");
    Running::set_by_name("markers", "4").unwrap();
    follows("--jitless --markers=4");

    Running::current().freeze().unwrap();
    Running::set::<Level>(-1).unwrap();
    Running::set::<Topic>("gc").unwrap();
    follows("--jitless --markers=4 --level=-1 --topic=gc");
    Running::reset::<Level>().unwrap();
    follows("--jitless --markers=4 --topic=gc");
    assert_eq!((Markers::get(), Level::get()), (4, 0));
}
