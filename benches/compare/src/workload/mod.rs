//! What every library is given: a flag table and command lines for it.

mod arguments;
mod sample;
mod table;
mod variant;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

pub use self::{
    arguments::{Argument, Setting, arguments},
    table::{Flag, Kind, Table},
    variant::Variant,
};
use crate::files;

const SEED: u64 = 1;

/// The table at `path`, or a generated one, with help for every flag.
pub fn table(path: Option<&Path>) -> Result<Table> {
    let mut rng = Rng::with_seed(SEED);
    let mut table: Table = match path {
        Some(path) => serde_json::from_str(&files::read(path)?)
            .with_context(|| format!("{} is not a flag table", path.display()))?,
        None => sample::table(&mut rng),
    };
    ensure!(table.dialect == "gnu", "the peers only speak the `gnu` dialect");
    ensure!(!table.flags.is_empty(), "the table has no flags");
    for flag in table.flags.iter_mut().filter(|flag| flag.help.is_empty()) {
        flag.help = sample::help(&mut rng);
    }
    Ok(table)
}
