//! Checks on assignment, and constraints with phases.

use crate::support::{parsed, refusal, resolved};
use flagstone::{ErrorKind, Phase, View, Violation};

const HEAP_RESERVED: Phase = Phase::named("heap reserved");

fn is_power_of_two(value: u32) -> Result<(), Violation> {
    value.is_power_of_two().then_some(()).ok_or("must be a power of two".into())
}

fn fits_in_heap(value: u32, flags: &View<'_>) -> Result<(), Violation> {
    let heap = flags.get::<Heap>();
    (value <= heap).then_some(()).ok_or_else(|| Violation::new(format_args!("the heap is {heap}")))
}

flagstone::registry! {
    Vm: ();
    /// What the others must fit in.
    Heap: u32 = 64;
    /// Checked on assignment.
    Alignment: u32 = 8, check(is_power_of_two);
    /// Checked after ergonomics.
    Young: u32 = 8, constraint(fits_in_heap);
    /// Checked after ergonomics too.
    Survivor: u32 = 4, constraint(fits_in_heap);
    /// Checked later.
    Region: u32 = 32, constraint(fits_in_heap, HEAP_RESERVED);
    /// Checked later too.
    Reserve: u32 = 16, constraint(fits_in_heap, HEAP_RESERVED);
    /// Gives a value that the check refuses.
    Odd: bool = false;

    rules {
        weak Odd => Alignment = 3;
    }
}

#[test]
fn a_check_refuses_at_once_and_the_source_adds_nothing() {
    let mut settings = parsed::<Vm>("");
    let error = settings.parse_args(["--heap=99", "--alignment=12"]).unwrap_err();
    assert_eq!(error.to_string(), "--alignment=12 (argument 2): must be a power of two");
    assert_eq!(settings.set::<Alignment>(0).unwrap_err().kind(), ErrorKind::Constraint);
    assert_eq!(settings.resolve().unwrap().view().changed().count(), 0);
}

#[test]
fn a_check_sees_the_value_that_a_rule_gives() {
    assert_eq!(
        refusal::<Vm>(ErrorKind::Constraint, "--odd"),
        "--alignment=3, weakly implied by --odd (argument 1): must be a power of two"
    );
}

#[test]
fn a_constraint_sees_final_values_in_any_order() {
    assert_eq!(resolved::<Vm>("--young=100 --heap=200").get::<Young>(), 100);
}

#[test]
fn all_violations_are_reported_even_of_flags_that_nobody_set() {
    assert_eq!(
        refusal::<Vm>(ErrorKind::Constraint, "--heap=2 --young=3"),
        "--young=3 (argument 2): the heap is 2\n--survivor=4 (default): the heap is 2"
    );
}

#[test]
fn constraints_wait_for_ergonomics() {
    let grown = parsed::<Vm>("--young=100").resolve_with(|first| first.propose::<Heap>(400));
    assert_eq!(grown.unwrap().get::<Heap>(), 400);
    let shrunk = parsed::<Vm>("").resolve_with(|first| first.propose::<Heap>(6));
    assert_eq!(shrunk.unwrap_err().kind(), ErrorKind::Constraint);
}

#[test]
fn a_later_phase_is_checked_each_time_until_it_is_reached() {
    let mut small = resolved::<Vm>("--heap=10");
    small.reach(Phase::named("another")).unwrap();
    for _ in 0..2 {
        assert_eq!(
            small.reach(HEAP_RESERVED).unwrap_err().to_string(),
            "--region=32 (default): the heap is 10\n--reserve=16 (default): the heap is 10"
        );
    }
    resolved::<Vm>("--heap=32").reach(HEAP_RESERVED).unwrap();
}

#[test]
fn a_required_flag_needs_a_value_from_anywhere() {
    flagstone::registry! {
        Server: ();
        /// Has no useful default.
        Port: u16 = 0, required;
        /// Supplies it.
        Web: bool = false;
        rules {
            weak Web => Port = 80;
        }
    }
    assert_eq!(refusal::<Server>(ErrorKind::MissingValue, ""), "--port is required");
    assert_eq!(resolved::<Server>("--web").get::<Port>(), 80);
    assert_eq!(resolved::<Server>("--port=0").get::<Port>(), 0);
}

#[test]
fn reading_a_flag_that_the_registry_lacks_is_an_error() {
    flagstone::flags! {
        /// No registry lists it.
        pub group Forgotten;
        /// A limit.
        pub Most: u32 = 8;
    }
    flagstone::registry! {
        Checked: ();
        /// Reads the limit to check itself.
        Count: u32 = 1, constraint(|count, flags| {
            if count <= flags.get::<Most>() { Ok(()) } else { Err("too many".into()) }
        });
    }
    flagstone::registry! {
        Derived: ();
        /// Reads it for a default.
        Half: u32 = 1, computed("half of the most", |flags| flags.get::<Most>() / 2);
    }
    flagstone::registry!(Tuned: (flagstone::Standard));
    let tuned = flagstone::Settings::<Tuned>::new().resolve_with(|first| {
        assert_eq!(first.view().get::<Most>(), 8);
        Ok(())
    });
    let messages = [
        refusal::<Checked>(ErrorKind::Constraint, ""),
        refusal::<Derived>(ErrorKind::Constraint, ""),
        tuned.unwrap_err().to_string(),
    ];
    for message in messages {
        assert!(message.contains("flag `Most`, which the registry lacks"), "{message}");
    }
}
