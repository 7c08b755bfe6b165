//! The resolver against its definition, on seeded random programs.

mod build;
mod model;
mod oracle;

use super::solver::Solver;
use super::state::Slot;
use crate::{Policy, View};
use build::Built;
use fastrand::Rng;
use model::{Input, Program};
use oracle::Oracle;
use std::{string::ToString, vec::Vec};

const PROGRAMS: u64 = if cfg!(miri) { 3 } else { 800 };
const INPUTS: usize = 12;

/// Gives `test` each program that would compile, with some inputs and a source of more randomness.
fn each_program(mut test: impl FnMut(&Program, &[Input], &mut Rng)) {
    for seed in 0..PROGRAMS {
        let mut rng = Rng::with_seed(seed);
        let program = Program::random(&mut rng);
        let nothing = Input { policy: Policy::Standard, settings: Vec::new() };
        if Oracle::new(&program, &nothing).resolve().is_some() {
            let inputs: Vec<_> = (0..INPUTS).map(|_| program.input(&mut rng)).collect();
            test(&program, &inputs, &mut rng);
        }
    }
}

/// Gives `test` each result that is not an error.
fn each_result(mut test: impl FnMut(&Built<'_>, &View<'_>, &Oracle<'_>)) {
    each_program(|program, inputs, rng| {
        let built = Built::new(program, rng);
        for input in inputs {
            if let Some(resolved) = built.resolve(input) {
                test(&built, &built.view(&resolved), &Oracle::new(program, input));
            }
        }
    });
}

#[test]
fn every_order_gives_what_the_oracle_gives() {
    let (mut refused, mut warned, mut looped) = (0, 0, 0);
    each_program(|program, inputs, rng| {
        let orders = [(); 3].map(|()| Built::new(program, rng));
        for input in inputs {
            let oracle = Oracle::new(program, input);
            let expected = oracle.resolve();
            for built in &orders {
                let resolved = built.resolve(&input.reordered(rng));
                let outcome = resolved.map(|resolved| built.outcome(&built.view(&resolved)));
                assert_eq!(outcome, expected, "\n{program:?}\n{input:?}");
            }
            refused += u64::from(expected.is_none());
            warned += u64::from(expected.as_ref().is_some_and(|it| it.warned.contains(&true)));
            looped += u64::from(expected.is_some() && oracle.has_loop());
        }
    });
    assert!(refused.min(warned).min(looped) >= PROGRAMS / 4, "{refused} {warned} {looped}");
}

#[test]
fn every_result_satisfies_the_definition() {
    each_result(|built, view, oracle| {
        let values = built.values(view);
        assert!(oracle.is_satisfied_by(&values), "{values:?}");
    });
}

#[test]
fn starting_from_the_baseline_equals_taking_every_step() {
    each_result(|built, view, _| {
        let graph = &view.table.graph;
        let mut slots: Vec<_> =
            view.slots.iter().map(|slot| Slot { rule: None, ..*slot }).collect();
        let mut copies = view.copies.to_vec();
        let mut solver = Solver {
            graph,
            entries: view.entries,
            text: view.text,
            slots: &mut slots,
            copies: &mut copies,
            touched: &mut [0],
            pending: &mut [0],
            done_words: 0,
            is_lenient: view.policy() == Policy::Lenient,
            is_frozen: false,
            was_lenient: false,
        };
        view.table.indexes().for_each(|flag| solver.wake(flag));
        while let Some(step) = solver.next_step() {
            assert!(solver.settle(step).is_ok());
        }
        assert_eq!(
            built.values(&View { slots: &slots, copies: &copies, ..*view }),
            built.values(view)
        );
    });
}

#[test]
fn every_value_is_explained_by_values_that_the_flags_have_or_were_given() {
    each_result(|_, view, _| {
        for why in view.flags().map(|flag| view.why(flag)) {
            assert!(why.to_string().starts_with("--"));
            for premise in why.premises() {
                let is_present = premise.value() == view.value(premise.flag());
                assert!(
                    is_present
                        || premise.source().is_some()
                        || premise.origin() == crate::Origin::Default
                );
            }
        }
    });
}
