//! The audit against trying every command line, on rules that are tangled on purpose.

use flagstone::audit::{Audit, Finding};
use flagstone::{Attributes, FlagInfo, Registry, Settings};
use std::collections::BTreeSet;

/// Every way to give `flag`. Numbers in these registries run from 0 to 3.
fn words(flag: FlagInfo) -> Vec<String> {
    match flag.kind().is_switch() {
        _ if flag.attributes().contains(Attributes::CONSTANT) => vec![],
        true => vec![flag.to_string(), format!("--no-{}", flag.name())],
        false => (0..4).map(|number| format!("{flag}={number}")).collect(),
    }
}

/// The switches that `line` leaves on, if it resolves.
fn switches_on<R: Registry>(line: &[&String]) -> Option<Vec<&'static str>> {
    let mut settings = Settings::<R>::new();
    settings.parse_args(line).unwrap();
    let resolved = settings.resolve().ok()?;
    let on = R::flags().filter(|&flag| resolved.view().value(flag).to_string() == "true");
    Some(on.map(|flag| flag.name()).collect())
}

fn agrees<R: Registry>() {
    let choices: Vec<_> = R::flags().map(words).collect();
    let mut lines = vec![vec![]];
    for words in &choices {
        let longer =
            lines.iter().flat_map(|line| words.iter().map(|it| [&line[..], &[it]].concat()));
        lines.extend(longer.collect::<Vec<_>>());
    }
    let resolves = |line: &[&String]| switches_on::<R>(line).is_some();
    let ever_on: BTreeSet<_> =
        lines.iter().filter_map(|line| switches_on::<R>(line)).flatten().collect();
    let never_on =
        R::flags().filter(|&flag| words(flag).len() == 2 && !ever_on.contains(flag.name()));
    let refused = lines.iter().filter(|line| match line[..] {
        [_] => !resolves(line),
        [a, b] => resolves(&[a]) && resolves(&[b]) && !resolves(line),
        _ => false,
    });

    // The audit lets one number stand for all.
    let key = |words: Vec<String>| -> BTreeSet<String> {
        words.iter().map(|word| word.trim_end_matches(char::is_numeric).into()).collect()
    };
    let expected: BTreeSet<_> = (never_on.map(|flag| key(vec![flag.name().into()])))
        .chain(refused.map(|line| key(line.iter().map(ToString::to_string).collect())))
        .collect();
    let findings = Audit::<R>::new().run();
    let found = findings.iter().filter_map(|finding| match finding {
        Finding::NeverOn { flag, is_proven: true } => Some(vec![flag.name().into()]),
        Finding::NeverFires { is_proven: true, .. } => None,
        Finding::Refused { setting, .. } => Some(vec![setting.to_string()]),
        Finding::Contradiction { settings, .. } => {
            Some(settings.iter().map(ToString::to_string).collect())
        }
        other => panic!("the search gave up: {other}"),
    });
    assert_eq!(found.map(key).collect::<BTreeSet<_>>(), expected, "{}", std::any::type_name::<R>());
}

macro_rules! tangles {
    ($($name:ident $rules:tt)*) => {$(
        #[test]
        fn $name() {
            crate::vm! {
                A: bool = false; B: bool = false; C: bool = false; D: bool = false; E: bool = true;
                N: u8 = 1, max(3); Yes: bool = true, constant;
                $rules
            }
            agrees::<Vm>();
        }
    )*};
}

tangles! {
    loops {
        strong A => B = true; weak B => C = true; strong C => A = false;
        strong (D && E) => A = true; weak !E => D = true; strong (D && N > 1) => E = false;
    }
    clamps_and_given {
        strong A => N.at_least(2); strong (N == 2 && !given(N)) => B = true; forbid true => B;
        strong given(C) => D = false; strong (!C) => D = false; forbid (N < 1) => C;
    }
    weak_rules_that_disagree {
        weak A => C = true; weak B => C = false; forbid A => C; strong (!A || !B) => D = false;
        weak (N >= 3) => E = false; weak given(A) => E = true;
    }
    forbidden_flags_in_a_loop {
        weak A => B = true; weak B => A = true; forbid true => A; forbid E => B;
        strong (A && !E) => Yes = false; strong C => A = true; strong (!B) => D = false;
    }
}
