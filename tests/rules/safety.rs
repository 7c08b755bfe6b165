//! Flags for developers, and unsafe values.

use crate::support::{
    POLICIES, assert_always_contradicts, assert_changes, changes, from_sources, parsed, refusal,
    resolved, under, warnings,
};
use flagstone::ErrorKind::{Contradiction, Frozen};
use flagstone::standard::{DisallowUnsafeFlags, TestOnlyUnsafe};
use flagstone::{Ergonomics, Error, Flag, Policy, Preset, Rank, Registry, preset};

/// Each test that installs needs a registry of its own.
macro_rules! vm {
    () => {
        flagstone::registry! {
            Vm: (flagstone::Standard);
            /// Unsafe when on.
            Natives: bool = false, unsafe, alias("intrinsics"), deprecated_alias("builtins");
            /// Unsafe when off.
            Sandbox: bool = true, unsafe;
            /// Unsafe above a limit.
            Stack: u32 = 0, unsafe(> 1000), computed("by depth", |flags| flags.get::<Depth>() * 10);
            /// Feeds that.
            Depth: u32 = 10;
            /// Includes an unsafe value.
            Fuzz: Preset = preset![Natives = true];
            /// Weakly implies one.
            Test: bool = false;
            /// Strongly implies one, and is live.
            Debug: bool = false, live;
            /// Tries to take the guard away.
            Trusted: bool = false;
            /// For developers.
            Trace: bool = false, developer;
            /// For developers, and a number.
            Verbosity: u32 = 0, developer;

            rules {
                weak Test => Natives = true;
                weak Test => Trace = true;
                strong Debug => Sandbox = false;
                strong Trusted => DisallowUnsafeFlags = false;
            }
        }
    };
}

vm!();

#[test]
fn a_developer_flag_marks_the_run() {
    assert_changes::<Vm>(&[
        ("--trace", "developer-only-features stack=100 trace"),
        ("--verbosity=2", "developer-only-features stack=100 verbosity=2"),
        ("--no-trace --verbosity=0", "stack=100"),
    ]);
}

#[test]
fn a_developer_flag_yields_when_those_are_disallowed() {
    let disallow = "--disallow-developer-only-features";
    assert!(!resolved::<Vm>(&format!("{disallow} --test")).get::<Trace>());
    refusal::<Vm>(Contradiction, &format!("{disallow} --trace"));
    let lenient = under::<Vm>(Policy::Lenient, &format!("{disallow} --verbosity=2")).unwrap();
    assert_eq!(changes(&lenient), "disallow-developer-only-features stack=100");
}

#[test]
fn an_unsafe_value_draws_a_warning_that_says_why() {
    assert_eq!(
        warnings(&resolved::<Vm>("--fuzz")),
        [
            "this configuration is unsafe and only for tests: --test-only-unsafe, implied by --natives, set by the preset --fuzz (argument 1)"
        ]
    );
}

#[test]
fn only_values_past_the_limit_are_unsafe() {
    let safe = resolved::<Vm>("--stack=1000 --no-natives --sandbox --disallow-unsafe-flags");
    assert_eq!((safe.get::<TestOnlyUnsafe>(), safe.warnings().count()), (false, 0));
    assert!(resolved::<Vm>("--stack=1001").get::<TestOnlyUnsafe>());
}

#[test]
fn the_warning_cannot_be_silenced() {
    assert_always_contradicts::<Vm>("--natives --no-test-only-unsafe");
}

#[test]
fn no_policy_source_alias_preset_or_rule_gets_past_disallow() {
    let ways = [
        "--natives",
        "--intrinsics",
        "--builtins",
        "--no-sandbox",
        "--stack=1001",
        "--depth=101",
        "--fuzz",
        "--test",
        "--debug",
        "--natives --no-test-only-unsafe",
        "--natives --flag-processing-mode=ignore-contradictions",
        "--natives --trusted",
    ];
    let ranks = [Rank::Host, Rank::File, Rank::Environment, Rank::CommandLine, Rank::Override];
    for (way, rank) in ways.into_iter().flat_map(|way| ranks.map(|rank| (way, rank))) {
        assert!(from_sources::<Vm>(&[(rank, way)]).resolve().is_ok() || way.contains("test-only"));
        let mut settings =
            from_sources::<Vm>(&[(rank, way), (Rank::File, "--disallow-unsafe-flags")]);
        for policy in POLICIES {
            settings.set_policy(policy);
            let kind = settings.resolve().err().map(|error| error.kind());
            assert_eq!(kind, Some(Contradiction), "{way} at {rank:?} under {policy:?}");
        }
    }
}

#[test]
fn no_ergonomic_step_gets_past_disallow() {
    type Step = fn(&mut Ergonomics<'_>) -> Result<(), Error>;
    let steps: [Step; 4] = [
        |first| first.propose::<Natives>(true),
        |first| first.force::<Stack>(1001),
        |first| first.force::<Natives>(true).and(first.force::<TestOnlyUnsafe>(false)),
        |first| first.force::<Natives>(true).and(first.force::<DisallowUnsafeFlags>(false)),
    ];
    let mut settings = parsed::<Vm>("--disallow-unsafe-flags");
    for policy in POLICIES {
        settings.set_policy(policy);
        for step in steps {
            assert_eq!(settings.resolve_with(step).unwrap_err().kind(), Contradiction);
        }
    }
}

#[test]
fn no_later_write_gets_past_disallow() {
    vm!();
    let guarded = under::<Vm>(Policy::Lenient, "--disallow-unsafe-flags").unwrap();
    guarded.install().unwrap();
    assert_eq!(Vm::set_by_name("natives", "on").unwrap_err().kind(), Contradiction);
    assert_eq!(Vm::set::<Debug>(true).unwrap_err().kind(), Contradiction);

    guarded.freeze().unwrap();
    assert_eq!(Vm::set::<Debug>(true).unwrap_err().kind(), Frozen);
    assert_eq!(Vm::set_by_name("disallow-unsafe-flags", "off").unwrap_err().kind(), Frozen);
    let mut waiting = Vec::new();
    Vm::reload(&resolved::<Vm>("--debug"), |flag| waiting.push(flag)).unwrap();
    assert!(waiting.contains(&Vm::info::<Debug>()));
    assert!(Sandbox::get() && !Natives::get() && !Debug::get());
}
