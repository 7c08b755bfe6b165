//! Running Cargo, and the programs that it builds.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command) -> Ended {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ended { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub struct Build {
    pub program: PathBuf,
    /// The crates that had to be compiled, sorted.
    pub compiled: Vec<String>,
}

/// Runs `cargo build` in `folder`. The error is what the compiler said.
pub fn build(folder: &Path, arguments: &[&str]) -> Result<Build, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--message-format=json-render-diagnostics"]).args(arguments);
    let ended = run(cargo.current_dir(folder));
    if ended.status != Some(0) {
        return Err(ended.err);
    }
    let messages: Vec<Value> = ended.out.lines().map(|line| line.parse().unwrap()).collect();
    let compiled = messages.iter().filter(|message| message["fresh"] == false);
    let mut compiled: Vec<_> =
        compiled.map(|message| message["target"]["name"].as_str().unwrap().to_owned()).collect();
    compiled.sort();
    let program = messages.iter().find_map(|message| message["executable"].as_str()).unwrap();
    Ok(Build { program: program.into(), compiled })
}
