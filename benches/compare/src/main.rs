//! Measures flagstone beside other flag libraries, and prints Markdown.
//!
//! ```text
//! cargo run --release --manifest-path benches/compare/Cargo.toml -- \
//!     [--table PATH] [--only NAME,...] [--libnode PATH] [SECTION...]
//! ```
//!
//! - `--table` names a flag table in the format of `tests/conformance`.
//!   Without it, a seeded table with the shape of V8's is used.
//! - `--only` picks from `flagstone`, `v8`, `abseil`, `gflags-cpp`, `clap`,
//!   `gflags`, `argh`, `cvars`, `match` and `std` (globals and `OnceLock`).
//! - `--libnode`, or the variable `LIBNODE`, names Node.js's shared library,
//!   with its symbols. V8 knows only its own flags, so it also needs a table
//!   whose `source` starts with `V8`.
//! - The sections are `startup`, `time`, `size`, `small`, `fingerprint`,
//!   `reads`, `text`, `build`, `dependencies` and `scaling`. All run by
//!   default. A last table holds the figures against flagstone's targets.
//! - The section `limits` runs only when it is named, as CI does. It fails if
//!   a figure is over its limit in `section/limits.rs`.
//!
//! It needs Linux, binutils and Valgrind with its headers. The C++ peers also
//! need `g++`, `pkg-config` and their static libraries (on Debian,
//! `libabsl-dev` and `libgflags-dev`), and are listed as skipped without them.
//!
//! Progress goes to standard error. Generated programs and build output are
//! kept in `target/compare/` for the next run. A measured run that fails
//! stops the comparison.

mod bench;
mod callgrind;
mod figures;
mod files;
mod markdown;
mod options;
mod peer;
mod process;
mod program;
mod project;
mod section;
mod targets;
mod workload;

use std::time::Instant;

use anyhow::{Context, Result};

use crate::{bench::Bench, figures::Figures, options::Options};

fn main() -> Result<()> {
    let options = Options::from_env()?;
    let mut bench = Bench::new(&options)?;
    println!("# flagstone beside its peers\n\n{}", bench.describe()?);

    let mut all = Figures::default();
    for section in options.sections {
        let start = Instant::now();
        let figures = (section.measure)(&mut bench)
            .with_context(|| format!("section `{}` failed", section.name))?;
        println!("## {}\n\n{}\n\n{figures}", section.title, section.method);
        eprintln!("finished {} in {:.0?}", section.name, start.elapsed());
        all.extend(figures);
    }
    print!("## Targets\n\n{}", targets::table(&all));
    Ok(())
}
