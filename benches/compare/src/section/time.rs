//! Wall time and page faults from `exec` to exit.

use anyhow::Result;

use super::{COUNTS, Section, TIMED_RUNS, WHOLE};
use crate::{
    bench::Bench,
    figures::{Figures, Measure, median},
    process,
    program::Run,
};

pub const TIME: Section = Section {
    name: "time",
    title: "Start-up time",
    method: "Microseconds over an empty program that runs just before with the same arguments: \
        the median of interleaved runs. V8's are taken inside its process, around its flag code. \
        Only ratios within one run mean anything, and a figure below the noise can be negative.",
    measure,
};

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut cases = Vec::new();
    for program in bench.programs(&WHOLE)? {
        for count in COUNTS {
            let run = program.run(&bench.arguments(program.variant, count)?);
            cases.push((program.clone(), Measure::Time(count), run, Vec::new()));
        }
        if let Some(run) = program.help()? {
            cases.push((program, Measure::HelpTime, run, Vec::new()));
        }
    }
    for _ in 0..TIMED_RUNS {
        for (program, _, run, samples) in &mut cases {
            let mut floor = 0.0;
            if let Some(empty) = program.empty.as_deref().map(|empty| run.of(empty)) {
                // The first run absorbs what the case before left in the caches.
                empty.output()?;
                floor = empty.microseconds()?;
                run.output()?;
            }
            samples.push(run.microseconds()? - floor);
        }
    }
    let mut figures = Figures::default();
    for (program, measure, run, samples) in cases {
        figures.add(program.row(), measure, median(samples).round());
        if let (Measure::Time(count @ 10), Some(empty)) = (measure, &program.empty) {
            let added = page_faults(&run)? - page_faults(&run.of(empty))?;
            figures.add(program.row(), Measure::PageFaults(count), added);
        }
    }
    Ok(figures)
}

/// The count depends on where the system puts each mapping, so it is a median too.
fn page_faults(run: &Run) -> Result<f64> {
    let samples: Result<_> =
        (0..TIMED_RUNS).map(|_| process::page_faults(|| run.output())).collect();
    samples.map(median)
}
