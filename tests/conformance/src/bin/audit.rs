//! Audits the table's rules. Given a number, checks that many random command lines instead.

use flagstone::Settings;
use flagstone::audit::{Audit, CommandLines};
use std::{collections::HashSet, env, error::Error};

#[allow(dead_code, non_camel_case_types, clippy::all)]
mod flags {
    include!(concat!(env!("OUT_DIR"), "/flags.rs"));
}

use flags::Vm;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(count) = env::args().nth(1) else {
        print!("{}", Audit::<Vm>::new().run());
        return Ok(());
    };
    let (mut lines, mut words, mut changed) = (CommandLines::new::<Vm>()?, 0, HashSet::new());
    for seed in 0..count.parse()? {
        let (line, mut settings) = (lines.generate(seed), Settings::<Vm>::new());
        let resolved = settings.parse_args(&line).and_then(|()| settings.resolve());
        let resolved = resolved.map_err(|error| format!("seed {seed}, {line:?}: {error}"))?;
        changed.extend(resolved.view().changed().map(|flag| flag.index()));
        words += line.len();
    }
    println!("{count} lines of {words} words resolve, and change {} flags", changed.len());
    Ok(())
}
