//! The time of one read of a string that can change while the program runs.

use anyhow::{Context, Result, bail};

use super::Section;
use crate::{
    bench::Bench,
    figures::{Figures, Measure, Row, median},
    peer::{self, Recipe},
    program::Run,
    project::Project,
};

pub const TEXT: Section = Section {
    name: "text",
    title: "Reads of live text",
    method: "Nanoseconds per read of a string flag that another crate or file declares, after a \
        write, without LTO: the median of interleaved runs.",
    measure,
};

pub const WITH: Row = Row { library: peer::FLAGSTONE.name, case: "live `with`" };
pub const GET_FLAG: Row = Row { library: peer::ABSEIL.name, case: "`std::string`" };

/// One that Abseil copies without the heap, one that only flagstone holds in place, and a long one.
pub const LENGTHS: [usize; 3] = [8, 40, 200];

const ROUNDS: usize = 1_000_000;
const RUNS: usize = 21;

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut cases = Vec::new();
    for (row, project) in [(WITH, flagstone as fn() -> _), (GET_FLAG, abseil)] {
        if bench.includes(row.library) {
            let executable = project()?.executable()?;
            let case = |len| (row, len, Run::bare(&executable).with("x".repeat(len)), Vec::new());
            cases.extend(LENGTHS.map(case));
        }
    }
    for _ in 0..RUNS {
        for (_, _, run, samples) in &mut cases {
            samples.push(String::from_utf8(run.output()?.stdout)?.trim().parse()?);
        }
    }
    let mut figures = Figures::default();
    for (row, len, _, samples) in cases {
        figures.add(row, Measure::ReadText(len), (median(samples) * 10.0).round() / 10.0);
    }
    Ok(figures)
}

fn flagstone() -> Result<Project> {
    let declarations = "flagstone::registry! {
        pub Vm: ();
        /// A string.
        pub Text: &'static str = \"\", live;
    }";
    let main = format!(
        "{}\nfn main() {{
            use {{flags::*, flagstone::{{Flag, Registry}}}};
            Vm::startup().arguments([\"\"; 0]).init();
            Vm::set::<Text>(&std::env::args().nth(1).unwrap()).unwrap();
            measure({ROUNDS}, || Text::with(|text| black_box(text).len()));
        }}",
        include_str!("../../programs/text.rs"),
    );
    let dependencies = peer::FLAGSTONE.dependencies().context("flagstone is a crate")?;
    Project::rust("text-flagstone", dependencies, &main, Some(declarations))
}

fn abseil() -> Result<Project> {
    let Recipe::Cpp { packages, .. } = peer::ABSEIL.recipe else { bail!("Abseil is in C++") };
    let declarations = "#include <absl/flags/flag.h>\nABSL_FLAG(std::string, text, \"\", \"\");";
    let main = format!("#define ROUNDS {ROUNDS}\n{}", include_str!("../../programs/text.cc"));
    Project::cpp("text-abseil", packages, &[declarations, &main])
}
