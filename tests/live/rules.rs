//! After a write, live flags hold what start-up would have given them.

use crate::support::{parsed, refused, start, vm};
use flagstone::ErrorKind::{Contradiction, Frozen};
use flagstone::{Flag, Registry};

#[test]
fn rules_and_computed_defaults_follow_a_write_both_ways() {
    vm!();
    start::<Vm>("");
    Vm::set::<Verbose>(true).unwrap();
    Vm::set::<Limit>(30).unwrap();
    assert_eq!((Tracing::get(), Burst::get()), (0xff, 60));
    Vm::set::<Verbose>(false).unwrap();
    assert_eq!(Tracing::get(), 0);
}

#[test]
fn a_weak_rule_leaves_a_frozen_flag_as_it_is() {
    vm!();
    start::<Vm>("");
    Vm::set::<Verbose>(true).unwrap();
    assert!(Inline::get() && Vm::current().get::<Inline>());
}

#[test]
fn a_write_that_needs_a_frozen_flag_changed_is_refused() {
    vm!();
    start::<Vm>("--flag-processing-mode=ignore-contradictions");
    assert_eq!(
        refused::<Vm, _>(Frozen, || Vm::set::<Profile>(true)),
        "--inline is frozen, but a rule needs --no-inline, implied by --profile (live write)"
    );
}

#[test]
fn a_frozen_flag_outlasts_the_rule_that_set_it_and_says_so() {
    vm!();
    start::<Vm>("--profile");
    Vm::set::<Profile>(false).unwrap();
    assert_eq!(
        Vm::current().why::<Inline>().to_string(),
        "--no-inline, implied by a rule that held at start-up"
    );
    Vm::set::<Profile>(true).unwrap();
    assert!(!Inline::get());
}

#[test]
fn a_write_that_a_rule_would_override_is_refused_even_when_lenient() {
    vm!();
    start::<Vm>("--quiet --flag-processing-mode=ignore-contradictions");
    refused::<Vm, _>(Contradiction, || Vm::set::<Log>(Some("a.log")));
}

#[test]
fn a_write_keeps_the_warnings_of_start_up() {
    vm!();
    start::<Vm>("--profile --inline --flag-processing-mode=ignore-contradictions");
    Vm::set::<Limit>(50).unwrap();
    assert_eq!(Vm::current().warnings().count(), 1);
}

#[test]
fn a_write_keeps_what_ergonomics_gave() {
    vm!();
    let startup = Vm::startup().arguments(["--port=1"]).ergonomics(|first| {
        first.force::<Port>(8080)?;
        first.propose::<Reserve>(33)
    });
    startup.try_init().unwrap();
    Vm::set::<Limit>(50).unwrap();
    assert_eq!((Port::get(), Reserve::get()), (8080, 33));
}

#[test]
fn the_closures_of_a_start_up_may_call_the_registry() {
    vm!();
    let startup = Vm::startup().arguments(["--limit=20"]).defaults(|settings| {
        settings.set_policy(flagstone::Policy::Lenient);
        settings.set_at::<Port>(flagstone::Rank::Host, Vm::current().get::<Port>() + 1)
    });
    let startup =
        startup.ergonomics(|first| first.propose::<Reserve>(Vm::current().get::<Limit>() / 20));
    startup.try_init().unwrap();
    assert_eq!((Port::get(), Limit::get(), Reserve::get()), (81, 20, 5));

    // The registry remembers that start-up, its policy included.
    assert_eq!(Vm::current().why::<Limit>().to_string(), "--limit=20 (argument 1)");
    Vm::set::<Verbose>(true).unwrap();
    assert_eq!(Vm::current().view().policy(), flagstone::Policy::Lenient);
}

#[test]
fn any_run_of_writes_equals_a_start_up_with_those_that_were_accepted() {
    vm!();
    start::<Vm>("--no-inline");
    let writes: [(&str, &[&str]); 7] = [
        ("limit", &["5", "50", "500"]),
        ("reserve", &["1", "20", "200"]),
        ("tracing", &["0", "1"]),
        ("log", &["a", "b"]),
        ("verbose", &["on", "off"]),
        ("quiet", &["on", "off"]),
        ("profile", &["on", "off"]),
    ];
    let (mut rng, mut line) = (fastrand::Rng::with_seed(7), String::from("--no-inline"));
    for _ in 0..200 {
        let (name, values) = rng.choice(writes).unwrap();
        let value = rng.choice(values).unwrap();
        let longer = format!("{line} --{name}={value}");
        let expected = parsed::<Vm>(&longer).resolve();
        assert_eq!(Vm::set_by_name(name, value).is_ok(), expected.is_ok(), "{longer}");
        if let Ok(expected) = expected {
            assert_eq!(Vm::fingerprint(), expected.fingerprint(), "{longer}");
            line = longer;
        }
    }
}
