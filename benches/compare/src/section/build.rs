//! The processor time that compiling takes.

use std::{fs, path::PathBuf, rc::Rc};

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
        change to one default. Medians of interleaved builds.",
    measure: declarations,
};

pub const DEPENDENCIES: Section = Section {
    name: "dependencies",
    title: "Cold build",
    method: "CPU seconds for a first build of an empty program that depends on the library, \
        with default features.",
    measure: dependencies,
};

const ROUNDS: usize = 5;

/// A program whose builds have taken so many seconds sits out the remaining rounds.
const PATIENCE: f64 = 30.0;

fn declarations(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    // V8 comes already built.
    let mut programs = bench.programs(&WHOLE)?;
    programs.retain(|program| program.empty.is_some());
    for (mode, measure) in
        [(Mode::Release, Measure::ReleaseBuild), (Mode::Debug, Measure::DebugRebuild)]
    {
        for (program, seconds) in programs.iter().zip(rebuilds(&programs, mode)?) {
            figures.add(program.row(), measure, seconds);
        }
    }
    Ok(figures)
}

/// The median time of each program's build after its declarations are written
/// again: as they were for release, and with one change for debug. The programs
/// take turns, so that a drift in the machine's speed affects all alike.
pub fn rebuilds(programs: &[Rc<Program>], mode: Mode) -> Result<Vec<f64>> {
    let timers: Result<Vec<_>> = programs.iter().map(|program| Timer::new(program, mode)).collect();
    let mut timers = timers?;
    for round in 1..=ROUNDS {
        eprintln!("timing builds, round {round} of {ROUNDS}");
        timers.iter_mut().try_for_each(Timer::sample)?;
    }
    timers.into_iter().map(Timer::finish).collect()
}

/// Times one program's builds.
struct Timer<'a> {
    project: &'a Project,
    mode: Mode,
    path: PathBuf,
    /// The declarations as they were, and as they are for every other build.
    texts: [String; 2],
    idle: f64,
    samples: Vec<f64>,
}

impl<'a> Timer<'a> {
    fn new(program: &'a Program, mode: Mode) -> Result<Self> {
        let project = &program.project;
        let path = project.build(mode)?.declarations;
        let idle =
            if project.is_incremental() { cpu_seconds(|| project.build(mode))? } else { 0.0 };
        let original = files::read(&path)?;
        let edited = match mode {
            Mode::Release => original.clone(),
            Mode::Debug => change_a_default(&original, &program.table)?,
        };
        Ok(Self { project, mode, path, texts: [original, edited], idle, samples: Vec::new() })
    }

    fn sample(&mut self) -> Result<()> {
        if self.samples.iter().sum::<f64>() >= PATIENCE {
            return Ok(());
        }
        // flagstone's programs are one package, and another table may have been built since.
        if self.project.is_incremental() {
            self.project.build(self.mode)?;
        }
        let [original, edited] = &self.texts;
        fs::write(
            &self.path,
            if files::read(&self.path)? == *original { edited } else { original },
        )?;
        self.samples.push(cpu_seconds(|| self.project.build(self.mode))? - self.idle);
        Ok(())
    }

    fn finish(self) -> Result<f64> {
        // If it holds another table's declarations, the next build writes these again.
        if self.texts[0] != self.texts[1] && files::read(&self.path)? == self.texts[1] {
            fs::write(&self.path, &self.texts[0])?;
        }
        Ok(median(self.samples))
    }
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
        // Cargo keeps an incremental cache only for a dependency by path, as flagstone is here.
        let manifest = format!("{dependencies}\n[profile.dev]\nincremental = false");
        let project = Project::rust(&name, &manifest, EMPTY_RUST, None)?;
        // Resolving and downloading happen here, outside the measurement.
        project.executable()?;
        for (mode, measure) in
            [(Mode::Release, Measure::ColdRelease), (Mode::Debug, Measure::ColdDebug)]
        {
            if directory.exists() {
                fs::remove_dir_all(&directory)?;
            }
            let seconds = cpu_seconds(|| project.build_in(&directory, mode))?;
            figures.add(cold(peer.name), measure, seconds);
        }
    }
    Ok(figures)
}

/// The row of a library's cold builds.
pub const fn cold(library: &'static str) -> Row {
    Row { library, case: "no flags" }
}
