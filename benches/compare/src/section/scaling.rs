//! Tables much smaller and much larger than the given one.

use anyhow::Result;

use super::{COUNTS, Section, build, size, startup::Cost};
use crate::{
    bench::Bench,
    figures::{Figures, Measure},
    peer::FLAGSTONE,
    project::Mode,
    workload::Variant,
};

pub const SMALL: Section = Section {
    name: "small",
    title: "Twenty flags",
    method: "Start-up instructions and size, as for the whole table.",
    measure: small,
};

pub const SCALING: Section = Section {
    name: "scaling",
    title: "Scaling",
    method: "flagstone's start-up instructions and build time. A command line repeats flags \
        once it has set all that it can.",
    measure: large,
};

fn small(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    for program in bench.programs(&[Variant::Small, Variant::SmallWithoutFloats])? {
        for count in [0, 10] {
            let cost = Cost::with_arguments(bench, &program, count)?;
            figures.add(program.row(), Measure::Instructions(count), cost.instructions);
        }
        size::record(&program, &mut figures)?;
    }
    Ok(figures)
}

fn large(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    if !bench.includes(FLAGSTONE.name) {
        return Ok(figures);
    }
    let mut with_rules = Vec::new();
    for variant in [Variant::Plain, Variant::Rules, Variant::Large, Variant::Groups] {
        let program = bench.program(&FLAGSTONE, variant)?;
        for count in COUNTS.into_iter().chain([1000]) {
            let cost = Cost::with_arguments(bench, &program, count)?;
            figures.add(program.row(), Measure::Instructions(count), cost.instructions);
        }
        if variant.has_rules() {
            with_rules.push(program);
        }
    }
    for (program, seconds) in with_rules.iter().zip(build::rebuilds(&with_rules, Mode::Release)?) {
        figures.add(program.row(), Measure::ReleaseBuild, seconds);
    }
    Ok(figures)
}
