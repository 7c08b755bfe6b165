//! The fingerprint alone, beside V8's hash.

use anyhow::Result;

use super::{Section, TIMED_RUNS};
use crate::{
    bench::Bench,
    callgrind::Profile,
    figures::{Figures, Measure, median},
    peer::{Recipe, v8},
    workload::Variant,
};

/// The end of the name of the function that computes flagstone's fingerprint.
const DIGEST: &str = "fingerprint::digest";

pub const FINGERPRINT: Section = Section {
    name: "fingerprint",
    title: "Fingerprint",
    method: "Instructions in one call, after 10 arguments and the rules that they set off. \
        flagstone's time is not taken apart from its start-up.",
    measure,
};

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    for program in bench.programs(&[Variant::Rules])? {
        let run = program.run(&bench.arguments(program.variant, 10)?);
        let is_v8 = matches!(program.peer.recipe, Recipe::V8);
        let cost = Profile::take(&run)?.cost_of(if is_v8 { v8::HASH } else { DIGEST })?;
        figures.add(program.row(), Measure::FingerprintInstructions, cost);
        if is_v8 {
            let samples = (0..TIMED_RUNS).map(|_| Ok(v8::Times::parse(&run.output()?)?.hash));
            let time = median(samples.collect::<Result<_>>()?);
            figures.add(program.row(), Measure::FingerprintTime, time);
        }
    }
    Ok(figures)
}
