//! Instructions, heap calls and system calls from `exec` to exit.

use anyhow::Result;

use super::{COUNTS, Section, WHOLE};
use crate::{
    bench::Bench,
    callgrind::Profile,
    figures::{Figures, Measure},
    program::{Program, Run},
};

pub const STARTUP: Section = Section {
    name: "startup",
    title: "Start-up instructions",
    method: "Counted by callgrind over the whole process, less an empty program in the same \
        language. V8's are those of its parser, rules and hash alone. A further argument is the \
        slope from 10 to 100. Heap and system calls are those with 10 arguments.",
    measure,
};

/// What a run costs over the empty program.
pub struct Cost {
    pub instructions: f64,
    /// Those of the instructions that go to [finding the stack](Profile::finding_the_stack).
    pub unsteady: f64,
    pub heap_calls: f64,
    pub system_calls: f64,
}

impl Cost {
    pub fn of(program: &Program, run: &Run) -> Result<Self> {
        let profile = Profile::take(run)?;
        let mut cost = Self {
            instructions: profile.instructions,
            unsteady: profile.finding_the_stack(),
            heap_calls: profile.heap_calls(),
            system_calls: profile.system_calls,
        };
        if let Some(empty) = &program.empty {
            let empty = Profile::take(&Run::bare(empty))?;
            cost.instructions -= empty.instructions;
            cost.unsteady -= empty.finding_the_stack();
            cost.heap_calls -= empty.heap_calls();
            cost.system_calls -= empty.system_calls;
        }
        Ok(cost)
    }

    pub fn with_arguments(bench: &mut Bench, program: &Program, count: usize) -> Result<Self> {
        Self::of(program, &program.run(&bench.arguments(program.variant, count)?))
    }
}

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    for program in bench.programs(&WHOLE)? {
        let row = program.row();
        let mut costs = Vec::new();
        for count in COUNTS {
            let cost = Cost::with_arguments(bench, &program, count)?;
            figures.add(row, Measure::Instructions(count), cost.instructions);
            costs.push(cost);
        }
        let further = costs[2].instructions - costs[1].instructions;
        figures.add(row, Measure::FurtherArgument, further / (COUNTS[2] - COUNTS[1]) as f64);
        figures.add(row, Measure::HeapCalls, costs[1].heap_calls);
        figures.add(row, Measure::SystemCalls, costs[1].system_calls);
        if let Some(help) = program.help()? {
            figures.add(row, Measure::HelpInstructions, Cost::of(&program, &help)?.instructions);
        }
    }
    Ok(figures)
}
