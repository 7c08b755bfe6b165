//! A small bytecode machine whose tiers, heap, language and code cache are driven by its flags.
//!
//! ```text
//! cargo run --example vm
//! cargo run --example vm -- --jitless --why=turbo
//! cargo run --example vm -- --trace --max-heap=64k examples/vm/scripts/lists.lisp
//! ```

mod bytecode;
mod cache;
mod compiler;
mod flags;
mod heap;
mod interpreter;
mod optimiser;
mod reader;
mod tour;

use flags::{Cache, Eval, PrintRules, Stats, Vm};
use flagstone::{Flag, Group, Processing, Registry, Started, manual::Manual};
use std::io::{self, Write};
use std::{env, error::Error, fs, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str =
    "Usage: vm [flags] SCRIPT\n\nRuns a small Lisp. With no arguments, gives a tour.";

fn main() -> ExitCode {
    let result = match env::args_os().len() {
        ..=1 => tour::give(),
        _ => obey(&Vm::startup().about(USAGE).positionals().init()),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn obey(started: &Started<Vm>) -> Result<()> {
    if PrintRules::get() {
        return Ok(write!(io::stdout(), "{}", Manual::of::<Vm>().graph())?);
    }
    if Stats::get() {
        match started.frozen() {
            Some(frozen) => eprintln!("flags: frozen, memory {}", frozen.protection()),
            None => eprintln!("flags: not frozen"),
        }
    }
    // Start-up has answered `--why` and its like, which need no script.
    let was_asked =
        || Vm::current().view().changed().any(|it| it.group().name() == Processing::NAME);
    match (Eval::get(), &started.positionals().collect::<Vec<_>>()[..]) {
        (Some(source), []) => run(source),
        (None, [path]) => run(&fs::read_to_string(path).map_err(|why| format!("{path:?}: {why}"))?),
        (None, []) if was_asked() => Ok(()),
        _ => Err("give one script, or --eval; see --help".into()),
    }
}

fn run(source: &str) -> Result<()> {
    let entry = Cache::get().map(|folder| cache::Entry::new(folder, source));
    let mut program = match entry.as_ref().map(cache::Entry::load) {
        Some(Ok(program)) => {
            let optimised = program.iter().filter(|function| function.is_optimised).count();
            eprintln!("cache: hit, {optimised} of {} functions already optimised", program.len());
            program
        }
        Some(Err(why)) => {
            eprintln!("cache: {why}");
            compiler::compile(source)?
        }
        None => compiler::compile(source)?,
    };
    let instructions = interpreter::run(&mut program)?;
    if Stats::get() {
        eprintln!("ran {instructions} instructions");
    }
    if let Some(Err(why)) = entry.map(|entry| entry.store(&program)) {
        eprintln!("cache: not stored, {why}");
    }
    Ok(())
}
