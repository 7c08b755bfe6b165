//! Each row of the table of policies.

use crate::support::{POLICIES, assert_always_contradicts, changes, from_sources, under, warnings};
use flagstone::Policy::{Lenient, Standard, Strict};
use flagstone::{ErrorKind, Origin, Phase, Rank};

flagstone::registry! {
    Vm: ();
    /// Is overridden by rules.
    Level: u32 = 2;
    /// Strongly wants level 0.
    Off: bool = false;
    /// Strongly wants level 3.
    Max: bool = false;
    /// Weakly wants level 1.
    Small: bool = false;
    /// Weakly wants level 3.
    Fast: bool = false;
    /// Always wants level 0.
    Audit: bool = false;
    /// Forbids a level and a slow path.
    Auto: bool = false;
    /// A constant.
    SlowPath: bool = false, constant;
    /// Strongly wants the constant changed.
    Verify: bool = false;

    rules {
        strong Off => Level = 0;
        strong Max => Level = 3;
        weak Small => Level = 1;
        weak Small => SlowPath = true;
        weak Fast => Level = 3;
        always Audit => Level = 0;
        forbid Auto => Level;
        forbid Auto => SlowPath;
        strong Verify => SlowPath = true;
    }
}

#[test]
fn only_strict_refuses_two_values_of_one_rank() {
    for policy in [Standard, Lenient] {
        let last = under::<Vm>(policy, "--level=1 --level=3").unwrap();
        assert_eq!((last.get::<Level>(), last.warnings().count()), (3, 0));
    }
    assert_eq!(
        under::<Vm>(Strict, "--level=1 --level=3").unwrap_err().to_string(),
        "contradictory values for --level:\n  --level=1 (argument 1)\n  --level=3 (argument 2)"
    );
}

#[test]
fn strict_accepts_a_repeat_and_another_rank() {
    let sources = [(Rank::CommandLine, "--level=1 --level=0x1"), (Rank::File, "--level=3")];
    let mut settings = from_sources::<Vm>(&sources);
    settings.set_policy(Strict);
    assert_eq!(settings.resolve().unwrap().get::<Level>(), 1);
}

#[test]
fn only_lenient_lets_a_strong_rule_override_and_it_warns() {
    for policy in [Standard, Strict] {
        let error = under::<Vm>(policy, "--level=1 --off").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Contradiction);
    }
    let mut lenient = under::<Vm>(Lenient, "--level=1 --off").unwrap();
    let warning =
        "--level=1 (argument 1) is overridden by --level=0, implied by --off (argument 2)";
    assert_eq!((lenient.get::<Level>(), warnings(&lenient)), (0, vec![warning.into()]));
    lenient.reach(Phase::named("later")).unwrap();
    assert_eq!(warnings(&lenient), [warning]);
}

#[test]
fn a_strong_rule_that_agrees_decides_in_silence() {
    for policy in POLICIES {
        let agreed = under::<Vm>(policy, "--level=0 --off --audit").unwrap();
        assert_eq!((agreed.origin::<Level>(), agreed.warnings().count()), (Origin::Strong, 0));
    }
}

#[test]
fn only_lenient_ignores_another_value_for_a_constant_and_it_warns() {
    for line in ["--slow-path", "--verify"] {
        for policy in [Standard, Strict] {
            assert_eq!(under::<Vm>(policy, line).unwrap_err().kind(), ErrorKind::ReadOnly);
        }
        let lenient = under::<Vm>(Lenient, line).unwrap();
        assert!(!lenient.get::<SlowPath>());
        assert!(warnings(&lenient).concat().starts_with("--slow-path is the constant false"));
    }
}

#[test]
fn a_constant_takes_its_own_value_and_ignores_a_weak_rule() {
    for policy in POLICIES {
        let quiet = under::<Vm>(policy, "--no-slow-path --small").unwrap();
        assert_eq!((changes(&quiet), quiet.warnings().count()), ("level=1 small".into(), 0));
    }
}

#[test]
fn deciding_rules_that_disagree_are_always_an_error() {
    assert_always_contradicts::<Vm>("--off --max");
    assert_always_contradicts::<Vm>("--small --fast");
}

#[test]
fn weak_rules_that_do_not_decide_may_disagree() {
    for policy in POLICIES {
        assert_eq!(under::<Vm>(policy, "--small --fast --level=9").unwrap().get::<Level>(), 9);
        assert_eq!(under::<Vm>(policy, "--small --fast --off").unwrap().get::<Level>(), 0);
    }
}

#[test]
fn an_always_rule_is_never_pardoned() {
    assert_always_contradicts::<Vm>("--audit --level=1");
    assert_always_contradicts::<Vm>("--off --audit --level=1");
}

#[test]
fn a_forbidden_flag_cannot_be_given_any_value_but_rules_may_set_it() {
    assert_always_contradicts::<Vm>("--auto --level=2");
    assert_always_contradicts::<Vm>("--auto --no-slow-path");
    assert_eq!(under::<Vm>(Strict, "--auto --max").unwrap().get::<Level>(), 3);
}
