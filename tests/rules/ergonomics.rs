//! The program's own code between the two resolutions.

use crate::support::{parsed, warnings};
use flagstone::{Error, ErrorKind, Origin, Preset, Resolved, Violation, preset};

flagstone::registry! {
    Vm: ();
    /// What ergonomics chooses.
    Threads: u32 = 1, range(1..=64);
    /// Weakly wants two.
    Hint: bool = false;
    /// Strongly wants one.
    Serial: bool = false;
    /// Wants three.
    Laptop: Preset = preset![Threads = 3];
    /// Follows by a rule.
    Parallel: bool = false;
    /// Follows by computation.
    Queues: u32 = 0, computed("two a thread", |flags| 2 * flags.get::<Threads>());
    /// Text that is made up.
    Log: &'static str = "";

    rules {
        weak Hint => Threads = 2;
        strong Serial => Threads = 1;
        weak (Threads > 1) => Parallel = true;
    }
}

fn proposing(threads: u32, line: &str) -> Result<Resolved<Vm>, Error> {
    parsed::<Vm>(line).resolve_with(|first| first.propose::<Threads>(threads))
}

fn forcing(threads: u32, line: &str) -> Result<Resolved<Vm>, Error> {
    parsed::<Vm>(line).resolve_with(|first| first.force::<Threads>(threads))
}

#[test]
fn a_proposal_beats_only_weak_rules_and_defaults() {
    let cases = [
        ("", 8, Origin::Ergonomic),
        ("--hint", 8, Origin::Ergonomic),
        ("--laptop", 3, Origin::Preset),
        ("--threads=5", 5, Origin::CommandLine),
        ("--serial", 1, Origin::Strong),
    ];
    for (line, threads, origin) in cases {
        let second = proposing(8, line).unwrap();
        assert_eq!((second.get::<Threads>(), second.origin::<Threads>()), (threads, origin));
        assert_eq!(second.warnings().count(), 0);
    }
}

#[test]
fn ergonomics_reads_a_first_resolution_with_its_origins() {
    let second = parsed::<Vm>("--hint").resolve_with(|ergonomics| {
        let first = ergonomics.view();
        assert!(first.is_given::<Hint>() && !first.is_given::<Threads>());
        ergonomics.propose::<Log>(&format!(
            "{} {}",
            first.origin::<Threads>(),
            first.get::<Queues>()
        ))
    });
    assert_eq!(second.unwrap().get::<Log>(), "weak rule 4");
}

#[test]
fn rules_and_computed_defaults_follow_a_proposal() {
    let second = proposing(8, "").unwrap();
    assert_eq!((second.get::<Parallel>(), second.get::<Queues>()), (true, 16));
}

#[test]
fn forcing_warns_only_if_it_changes_what_the_user_typed() {
    let forced = forcing(4, "--threads=5").unwrap();
    assert_eq!((forced.get::<Threads>(), forced.origin::<Threads>()), (4, Origin::Forced));
    assert_eq!(
        warnings(&forced),
        ["--threads=5 (argument 1) is overridden by --threads=4 (forced by ergonomics)"]
    );
    for line in ["--threads=4", "--laptop"] {
        assert_eq!(forcing(4, line).unwrap().warnings().count(), 0);
    }
}

#[test]
fn what_ergonomics_gives_is_checked_like_any_value() {
    assert_eq!(proposing(65, "").unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(forcing(4, "--serial").unwrap_err().kind(), ErrorKind::Contradiction);
}

#[test]
fn a_proposal_for_a_flag_that_the_registry_lacks_is_an_error() {
    let stray = parsed::<Vm>("")
        .resolve_with(|first| first.propose::<flagstone::standard::Experimental>(true));
    assert_eq!(stray.unwrap_err().kind(), ErrorKind::UnknownFlag);
}

#[test]
fn ergonomics_can_refuse_in_its_own_words() {
    let refused = parsed::<Vm>("").resolve_with(|_| Err(Violation::new("no memory").into()));
    assert_eq!(refused.unwrap_err().to_string(), "no memory");
}

#[test]
fn settings_taken_back_from_a_result_have_no_ergonomics() {
    let again = forcing(4, "--threads=5").unwrap().to_settings().resolve().unwrap();
    assert_eq!((again.get::<Threads>(), again.get::<Queues>()), (5, 10));
}
