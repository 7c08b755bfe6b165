//! A code generator for a small RISC machine, with neither `std` nor a heap.
//!
//! Each generator keeps its own settings in three bytes, and can be the key of a cache.

#![no_std]
#![allow(clippy::result_large_err, reason = "without a heap an error holds its own message")]

mod select;
pub mod settings;

use core::fmt::{self, Write};
use flagstone::{Error, Settings, Values};
use settings::{FunctionAlignment, Goal, HasCompressed, OptLevel, Target};

/// Generates code for one target. Two that are equal generate the same code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Generator(Values<Target>);

impl Generator {
    /// One for the preset `cpu`, and then `pairs` such as `opt_level=speed,has_mul=false`.
    ///
    /// # Errors
    ///
    /// If a name or a value is wrong.
    pub fn new(cpu: &str, pairs: &str) -> Result<Self, Error> {
        let mut settings = Settings::<Target>::new();
        let mut parser = settings.parser().rank(flagstone::Rank::CommandLine);
        parser.option(cpu, None)?;
        parser.pairs("CODEGEN", pairs)?;
        settings.values().map(Self)
    }

    /// Writes a function that multiplies its argument by `factor`.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn scale(&self, factor: u32, out: &mut impl Write) -> fmt::Result {
        let Self(values) = self;
        writeln!(out, ".option {}", if values.get::<HasCompressed>() { "rvc" } else { "norvc" })?;
        writeln!(out, ".balign {}", values.get::<FunctionAlignment>())?;
        select::multiply(values.group(), factor, values.get::<OptLevel>() != Goal::None, out)?;
        writeln!(out, "ret")
    }
}
