//! The parts of the comparison, each of which fills one table.

pub mod build;
mod fingerprint;
mod limits;
pub mod reads;
mod scaling;
mod size;
mod startup;
pub mod text;
mod time;

use anyhow::Result;

use crate::{bench::Bench, figures::Figures, workload::Variant};

pub struct Section {
    /// Its name on the command line.
    pub name: &'static str,
    pub title: &'static str,
    /// What the figures mean, printed above them.
    pub method: &'static str,
    pub measure: fn(&mut Bench) -> Result<Figures>,
}

/// The sections that run unless some are named.
pub const ALL: [&Section; 10] = [
    &startup::STARTUP,
    &time::TIME,
    &size::SIZE,
    &scaling::SMALL,
    &fingerprint::FINGERPRINT,
    &reads::READS,
    &text::TEXT,
    &build::BUILD,
    &build::DEPENDENCIES,
    &scaling::SCALING,
];

/// The sections that run only when they are named.
pub const ON_REQUEST: [&Section; 1] = [&limits::LIMITS];

/// The whole table, with and without its rules.
const WHOLE: [Variant; 2] = [Variant::Rules, Variant::Plain];

/// The lengths of the command lines that every library is given.
pub const COUNTS: [usize; 3] = [0, 10, 100];

/// How many runs a median time is taken over.
const TIMED_RUNS: usize = 201;
