//! A built program, and the ways to run it.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Output},
    time::Instant,
};

use anyhow::{Result, ensure};

use crate::{
    figures::Row,
    peer::{Peer, Recipe, v8},
    process,
    project::Project,
    workload::{Argument, Table, Variant},
};

/// One library's program for one table.
pub struct Program {
    pub peer: &'static Peer,
    pub variant: Variant,
    pub table: Table,
    pub project: Project,
    pub executable: PathBuf,
    /// The empty program whose cost is taken off. V8 has none, because only its
    /// flag code is measured.
    pub empty: Option<PathBuf>,
}

impl Program {
    pub fn row(&self) -> Row {
        self.peer.row(self.variant)
    }

    pub fn run(&self, arguments: &[Argument]) -> Run {
        Run {
            words: arguments.iter().flat_map(self.peer.spell).collect(),
            scope: matches!(self.peer.recipe, Recipe::V8).then_some(v8::SCOPE),
            ..Run::bare(&self.executable)
        }
    }

    /// The run that lists the flags, if the library can. It is tried once, to
    /// see that it does list them.
    pub fn help(&self) -> Result<Option<Run>> {
        let Some(help) = self.peer.help else { return Ok(None) };
        let run = Run { words: vec![help.word.to_owned()], status: help.status, ..self.run(&[]) };
        let lines = String::from_utf8_lossy(&run.output()?.stdout).lines().count();
        ensure!(lines >= self.table.flags.len() / 2, "{} has {lines} lines of help", self.row());
        Ok(Some(run))
    }

    /// Whether the program starts on these arguments and prints nothing.
    pub fn accepts(&self, arguments: &[Argument]) -> bool {
        self.run(arguments).output().is_ok_and(|output| output.stdout.is_empty())
    }
}

/// An executable with its command line.
pub struct Run {
    executable: PathBuf,
    words: Vec<String>,
    /// The exit status that means success.
    status: i32,
    /// The one function that counts, in a program that times that function itself.
    pub scope: Option<&'static str>,
}

impl Run {
    pub fn bare(executable: &Path) -> Self {
        Self { executable: executable.to_owned(), words: Vec::new(), status: 0, scope: None }
    }

    /// The same words, given to a program that takes no notice of them.
    pub fn of(&self, empty: &Path) -> Self {
        Self { words: self.words.clone(), ..Self::bare(empty) }
    }

    pub fn with(mut self, word: String) -> Self {
        self.words.push(word);
        self
    }

    pub fn output(&self) -> Result<Output> {
        self.under(&[])
    }

    /// Runs as the last arguments of another command.
    pub fn under(&self, wrapper: &[&str]) -> Result<Output> {
        let mut line: Vec<&OsStr> = wrapper.iter().map(OsStr::new).collect();
        line.push(self.executable.as_os_str());
        let mut command = Command::new(line[0]);
        command.args(&line[1..]).args(&self.words);
        // Variables cost instructions, and Cargo's would redirect the loader.
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        process::expect(&mut command, self.status)
    }

    pub fn microseconds(&self) -> Result<f64> {
        let start = Instant::now();
        let output = self.output()?;
        match self.scope {
            Some(_) => Ok(v8::Times::parse(&output)?.whole),
            None => Ok(start.elapsed().as_secs_f64() * 1e6),
        }
    }
}
