//! The processor time that compiling takes.

use std::fs;

use anyhow::{Context, Result};

use super::{Section, WHOLE};
use crate::{
    bench::{Bench, EMPTY_RUST},
    figures::{Figures, Measure, Row, median},
    files,
    process::cpu_seconds,
    program::Program,
    project::{Mode, Project},
    workload::Table,
};

pub const BUILD: Section = Section {
    name: "build",
    title: "Build time",
    method: "CPU seconds to compile and link the crate or file that declares the flags, with its \
        dependencies built, less Cargo's time with nothing to do. The debug rebuild follows a \
        change to one default.",
    measure: declarations,
};

pub const DEPENDENCIES: Section = Section {
    name: "dependencies",
    title: "Cold build",
    method: "CPU seconds for a first release build of an empty program that depends on the \
        library, with default features.",
    measure: dependencies,
};

/// A build that takes more seconds than this is timed once, not three times.
const SLOW: f64 = 10.0;

fn declarations(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    // V8 comes already built.
    for program in bench.programs(&WHOLE)?.iter().filter(|program| program.empty.is_some()) {
        figures.add(program.row(), Measure::ReleaseBuild, rebuild(program, Mode::Release)?);
        figures.add(program.row(), Measure::DebugRebuild, rebuild(program, Mode::Debug)?);
    }
    Ok(figures)
}

/// The median time of a build after the declarations are written again: as they
/// were for release, and with one change for debug.
pub fn rebuild(program: &Program, mode: Mode) -> Result<f64> {
    eprintln!("timing a build of {}", program.row());
    let build = || program.project.build(mode);
    let path = build()?.declarations;
    let idle = if program.project.is_incremental() { cpu_seconds(build)? } else { 0.0 };

    let original = files::read(&path)?;
    let edited = match mode {
        Mode::Release => original.clone(),
        Mode::Debug => change_a_default(&original, &program.table)?,
    };
    let mut samples = Vec::new();
    for text in [&edited, &original, &edited] {
        fs::write(&path, text)?;
        samples.push(cpu_seconds(build)? - idle);
        if samples[0] > SLOW {
            break;
        }
    }
    if edited != original {
        fs::write(&path, original)?;
    }
    Ok(median(samples))
}

/// Lowers an integer default whose digits occur nowhere else, which needs no
/// knowledge of the library's syntax.
fn change_a_default(source: &str, table: &Table) -> Result<String> {
    let default = table
        .flags
        .iter()
        .filter(|flag| flag.kind.limits().is_some() && !flag.constant)
        .filter(|flag| flag.bound("min").is_none())
        .filter_map(|flag| flag.default.as_u64())
        .find(|&default| default > 0 && source.matches(&default.to_string()).count() == 1)
        .context("the table has no integer default that can be edited")?;
    Ok(source.replace(&default.to_string(), &(default - 1).to_string()))
}

fn dependencies(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    let directory = files::output("cold")?;
    for peer in bench.peers() {
        let Some(dependencies) = peer.dependencies() else { continue };
        let name = format!("{}-cold", peer.name);
        let project = Project::rust(&name, dependencies, EMPTY_RUST, None)?;
        // Resolving and downloading happen here, outside the measurement.
        project.executable()?;
        if directory.exists() {
            fs::remove_dir_all(&directory)?;
        }
        let seconds = cpu_seconds(|| project.build_in(&directory, Mode::Release))?;
        figures.add(Row { library: peer.name, case: "no flags" }, Measure::Dependencies, seconds);
    }
    Ok(figures)
}
