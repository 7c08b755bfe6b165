//! Switches that can never be on and rules that can never fire, and those that only look so.

use crate::{lines, vm};
use flagstone::audit::Audit;
use flagstone::{Registry, Safety, Settings, Size, View, Violation};
use std::time::Duration;

fn misses<R: Registry>(audit: Audit<R>) -> Vec<String> {
    lines(&audit.run(), &["never", "not found"])
}

fn missed<R: Registry>() -> Vec<String> {
    misses(Audit::<R>::new())
}

const NONE: [&str; 0] = [];

#[test]
fn a_switch_that_implies_its_own_opposite_through_a_loop_is_never_on() {
    vm! { A: bool = false; B: bool = false; { strong A => B = true; strong B => A = false; } }
    assert_eq!(missed::<Vm>(), ["never fires: --a implies --b", "never on: --a"]);
}

#[test]
fn a_constant_blocks_the_switches_that_would_change_it() {
    vm! {
        Simd: bool = false, constant; Wide: bool = false; Fast: bool = false;
        { strong Fast => Wide = true; strong Wide => Simd = true; }
    }
    assert_eq!(missed::<Vm>()[2..], ["never on: --fast", "never on: --wide"]);
}

#[test]
fn a_switch_that_needs_four_other_settings_is_found() {
    vm! {
        A: bool = false; B: bool = true; Level: u8 = 0; Mode: &'static str = ""; Goal: bool = false;
        { strong (!(A && !B && Level == 77 && Mode == "x y")) => Goal = false; }
    }
    assert_eq!(missed::<Vm>(), NONE);
}

#[test]
fn a_forbidden_switch_can_still_be_turned_on_by_a_rule() {
    vm! {
        Key: bool = false; Door: bool = false; Wall: bool = false;
        { forbid true => Door; forbid true => Wall; weak Key => Door = true; }
    }
    assert_eq!(missed::<Vm>(), ["never on: --wall"]);
}

#[test]
fn thresholds_are_tried_on_both_sides_within_the_range() {
    vm! {
        N: i8 = 0, range(-5..=9); Out: u8 = 0;
        {
            weak (N > 9) => Out = 1;
            weak (N > 3 && N < 5) => Out = 2;
            weak (N > 5 && N < 6) => Out = 3;
            weak (N < -4) => Out = 4;
        }
    }
    let expected = [
        "never fires: --n > 5 and --n < 6 weakly implies --out=3",
        "never fires: --n > 9 weakly implies --out=1",
    ];
    assert_eq!(missed::<Vm>(), expected);
}

#[test]
fn the_narrowest_gap_of_every_numeric_type_is_found() {
    vm! {
        Ratio: f64 = 0.0; Small: f32 = 0.0; Heap: Size = Size::kib(1), unit(Size::mib(1));
        Wait: Duration = Duration::ZERO; Huge: i128 = 0; Maybe: Option<u64> = None; Out: u8 = 0;
        {
            weak (Ratio > 1.0 && Ratio < 1.000_000_000_000_000_4) => Out = 1;
            weak (Small > 1.0 && Small < 1.000_000_2) => Out = 2;
            weak (Heap > Size::bytes(2047) && Heap < Size::bytes(2049)) => Out = 3;
            weak (Wait > Duration::from_nanos(1500) && Wait < Duration::from_nanos(1502))
                => Out = 4;
            weak (Huge < i128::MIN + 1) => Out = 5;
            weak (Maybe > Some(u64::MAX - 2)) => Out = 6;
        }
    }
    assert_eq!(missed::<Vm>(), NONE);
}

#[test]
fn a_premise_that_rules_exclude_is_proven_however_many_flags_lead_to_it() {
    vm! {
        A: bool = false; B: bool = false; C: bool = false; D: bool = false; E: bool = false;
        F: bool = false; Hub: bool = false; Other: bool = false; Out: bool = false;
        {
            strong (A || B || C || D || E || F) => Hub = true;
            strong Hub => Other = false;
            weak (Hub && Other) => Out = true;
        }
    }
    // Trying all that lead to the hub would take 729 resolutions.
    let misses = misses(Audit::<Vm>::new().budget(10));
    assert_eq!(misses, ["never fires: --hub and --other weakly implies --out"]);
}

#[test]
fn gates_are_opened_and_one_that_cannot_open_locks_its_flags() {
    {
        vm! { [Safety] Probe: bool = false, diagnostic, experimental; }
        assert_eq!(missed::<Vm>(), NONE);
    }
    vm! { Unlock: bool = false, constant, role(UnlockDiagnostic); Probe: bool = false, diagnostic; }
    assert_eq!(missed::<Vm>(), ["never on: --probe"]);
}

#[test]
fn a_constraint_is_satisfied_where_it_can_be_and_never_counts_as_proof() {
    fn needs_threads(is_on: bool, flags: &View<'_>) -> Result<(), Violation> {
        if is_on && flags.get::<Threads>() < 2 { Err("needs threads".into()) } else { Ok(()) }
    }
    vm! {
        Threads: u32 = 1; Parallel: bool = false, constraint(needs_threads);
        Broken: bool = false, constraint(|is_on, _| if is_on { Err("no".into()) } else { Ok(()) });
    }
    assert_eq!(missed::<Vm>(), ["not found on: --broken"]);
}

#[test]
fn a_value_that_cannot_be_guessed_is_not_found_until_a_sample_gives_it() {
    vm! { Key: &'static str = "", required, check(crate::is_a_key); }
    assert_eq!(missed::<Vm>(), ["not found to resolve"]);
    let mut samples = Settings::<Vm>::new();
    samples.parse_str("--key=key-7").unwrap();
    assert_eq!(misses(Audit::new().samples(&samples)), NONE);
}

#[test]
fn a_search_that_runs_out_says_not_found() {
    vm! {
        A: bool = false; B: bool = false; Goal: bool = false;
        { strong (!A || !B) => Goal = false; }
    }
    assert_eq!(misses(Audit::<Vm>::new().budget(2)), ["not found on: --goal"]);
    assert_eq!(missed::<Vm>(), NONE);
}

#[test]
fn a_required_flag_that_is_forbidden_never_resolves() {
    vm! { Name: u8 = 0, required; { forbid true => Name; } }
    assert_eq!(missed::<Vm>(), ["never resolves"]);
}
