//! What the flags add to an executable.

use std::{fs, path::Path, process::Command};

use anyhow::Result;

use super::{Section, WHOLE};
use crate::{
    bench::Bench,
    figures::{Figures, Measure},
    files, process,
    program::Program,
};

pub const SIZE: Section = Section {
    name: "size",
    title: "Size",
    method: "The stripped executable and its dynamic relocations, less an empty program's.",
    measure,
};

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    for program in bench.programs(&WHOLE)? {
        record(&program, &mut figures)?;
    }
    Ok(figures)
}

pub fn record(program: &Program, figures: &mut Figures) -> Result<()> {
    let Some(empty) = &program.empty else { return Ok(()) };
    let row = program.row();
    figures.add(row, Measure::Bytes, added_bytes(&program.executable, empty)?);
    let added = relocations(&program.executable)? - relocations(empty)?;
    figures.add(row, Measure::Relocations, added);
    figures.add(row, Measure::RelocationsPerFlag, added / program.table.flags.len() as f64);
    Ok(())
}

pub fn added_bytes(executable: &Path, empty: &Path) -> Result<f64> {
    Ok(stripped(executable)? - stripped(empty)?)
}

fn stripped(executable: &Path) -> Result<f64> {
    let copy = files::output("stripped")?;
    process::stdout(Command::new("strip").arg(executable).arg("-o").arg(&copy))?;
    Ok(fs::metadata(copy)?.len() as f64)
}

fn relocations(executable: &Path) -> Result<f64> {
    let listing = process::stdout(Command::new("readelf").arg("-rW").arg(executable))?;
    // An entry starts with its address, whether or not the table is packed.
    Ok(listing.lines().filter(|line| line.trim_start().starts_with('0')).count() as f64)
}
