//! V8 itself, called inside Node.js's shared library.
//!
//! The library does not export its rules or its hash, so the program calls them
//! at the offsets that `nm` gives. Loading the library is left out of every
//! figure, which favours V8.

use std::{
    path::Path,
    process::{Command, Output},
};

use anyhow::{Context, Result};

use super::{Help, Peer, Recipe, spelling};
use crate::{process, project::Project};

pub const V8: Peer =
    Peer { name: "v8", recipe: Recipe::V8, spell: spelling::gnu, help: Some(Help::USUAL) };

/// The function of `programs/v8.cc` that holds all of V8's work.
pub const SCOPE: &str = "start_v8";

/// V8's hash, as callgrind names it.
pub const HASH: &str = "ComputeFlagListHash()";

const SYMBOLS: [(&str, &str); 3] = [
    ("PARSE", "_ZN2v82V823SetFlagsFromCommandLineEPiPPcb"),
    ("RULES", "_ZN2v88internal8FlagList23EnforceFlagImplicationsEv"),
    ("HASH", "_ZN2v88internal19ComputeFlagListHashEv"),
];

pub fn project(name: &str, libnode: &Path) -> Result<Project> {
    let symbols = process::stdout(Command::new("nm").arg("--defined-only").arg(libnode))?;
    let mut source = format!("#define LIBNODE {libnode:?}\n");
    for (name, symbol) in SYMBOLS {
        let (offset, _) = symbols
            .lines()
            .find(|line| line.rsplit(' ').next() == Some(symbol))
            .and_then(|line| line.split_once(' '))
            .with_context(|| format!("{} has no symbol {symbol}", libnode.display()))?;
        source += &format!("#define {name} 0x{offset}\n");
    }
    source += include_str!("../../programs/v8.cc");
    // Node.js may come with a newer C++ runtime than the system's.
    let directory = libnode.parent().context("libnode is not a file")?;
    Ok(Project::cpp(name, &[], &[&source])?.loading_from(directory))
}

/// The microseconds that the program reports as its last line.
pub struct Times {
    pub whole: f64,
    pub hash: f64,
}

impl Times {
    pub fn parse(output: &Output) -> Result<Self> {
        let text = String::from_utf8_lossy(&output.stderr);
        let last = text.lines().last().and_then(|line| line.split_once(' '));
        let (whole, hash) = last.context("V8's program reported no times")?;
        Ok(Self { whole: whole.parse()?, hash: hash.parse()? })
    }
}
