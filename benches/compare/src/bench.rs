//! What the sections share: the workload, the libraries that take part, and
//! their programs, each built on first use.

use std::{path::PathBuf, process::Command, rc::Rc};

use anyhow::{Context, Result, ensure};

use crate::{
    files,
    options::Options,
    peer::{self, Peer, Recipe, v8},
    process,
    program::Program,
    project::{self, Project},
    workload::{self, Argument, Table, Variant},
};

pub const EMPTY_RUST: &str = "fn main() {}\n";
const EMPTY_CPP: &str = "int main() {}\n";

pub struct Bench {
    table: Table,
    libnode: Option<PathBuf>,
    libraries: Vec<&'static str>,
    skipped: Vec<String>,
    programs: Vec<Rc<Program>>,
    /// Arguments that the rules allow together.
    allowed: Vec<Argument>,
    /// How many of them were looked for, which can be more than there are.
    sought: usize,
}

impl Bench {
    pub fn new(options: &Options) -> Result<Self> {
        let mut bench = Self {
            table: workload::table(options.table.as_deref())?,
            libnode: options.libnode.as_ref().map(std::path::absolute).transpose()?,
            libraries: options.only.clone(),
            skipped: Vec::new(),
            programs: Vec::new(),
            allowed: Vec::new(),
            sought: 0,
        };
        for peer in bench.peers() {
            if let Some(obstacle) = bench.obstacle(peer) {
                bench.libraries.retain(|&name| name != peer.name);
                bench.skipped.push(format!("- Skipped {}: {obstacle}.\n", peer.name));
            }
        }
        Ok(bench)
    }

    /// Why a peer cannot be measured here.
    fn obstacle(&self, peer: &Peer) -> Option<&'static str> {
        let no_compiler = || process::stdout(Command::new("g++").arg("--version")).is_err();
        match peer.recipe {
            Recipe::V8 if !self.table.is_v8() => Some("the table is not V8's"),
            Recipe::V8 if self.libnode.is_none() => Some("no `--libnode` was given"),
            Recipe::V8 | Recipe::Cpp { .. } if no_compiler() => Some("g++ is not installed"),
            Recipe::Cpp { packages, .. } if project::cpp_options(packages).is_err() => {
                Some("pkg-config does not find it")
            }
            _ => None,
        }
    }

    /// The workload, the machine and what is left out, as a Markdown list.
    pub fn describe(&self) -> Result<String> {
        let cpuinfo = files::read("/proc/cpuinfo".as_ref())?;
        let model = cpuinfo.lines().find_map(|line| line.strip_prefix("model name\t: "));
        Ok(format!(
            "- Table: {}; {} flags, {} rules.\n- Machine: {}; {}.\n{}",
            self.table.source,
            self.table.flags.len(),
            self.table.rules.len(),
            model.unwrap_or(std::env::consts::ARCH),
            process::stdout(Command::new("rustc").arg("--version"))?.trim(),
            self.skipped.concat(),
        ))
    }

    pub fn includes(&self, library: &str) -> bool {
        self.libraries.contains(&library)
    }

    pub fn peers(&self) -> Vec<&'static Peer> {
        peer::ALL.into_iter().filter(|peer| self.includes(peer.name)).collect()
    }

    /// The program of each library that can declare each variant.
    pub fn programs(&mut self, variants: &[Variant]) -> Result<Vec<Rc<Program>>> {
        let mut programs = Vec::new();
        for &variant in variants {
            for peer in self.peers().into_iter().filter(|peer| peer.supports(variant)) {
                programs.push(self.program(peer, variant)?);
            }
        }
        Ok(programs)
    }

    pub fn program(&mut self, peer: &'static Peer, variant: Variant) -> Result<Rc<Program>> {
        if let Some(built) = self.programs.iter().find(|built| built.row() == peer.row(variant)) {
            return Ok(Rc::clone(built));
        }
        let name = format!("{}-{variant:?}", peer.name).to_lowercase();
        let table = variant.of(&self.table);
        let empty_rust = || Project::rust("empty-rust", "", EMPTY_RUST, None);
        let (project, empty) = match peer.recipe {
            Recipe::Conformance { .. } => {
                let json = serde_json::to_string(&table)?;
                (Project::conformance(&name, &json)?, Some(empty_rust()?))
            }
            Recipe::Rust { dependencies, source } => {
                let main = source(&peer::declarations(&table));
                (Project::rust(&name, dependencies, &main, None)?, Some(empty_rust()?))
            }
            Recipe::Cpp { packages, source } => {
                let main = source(&peer::declarations(&table));
                let empty = Project::cpp("empty-cpp", &[], &[EMPTY_CPP])?;
                (Project::cpp(&name, packages, &[&main])?, Some(empty))
            }
            Recipe::V8 => {
                (v8::project(&name, self.libnode.as_deref().context("no libnode")?)?, None)
            }
        };
        let executable = project.executable()?;
        let empty = empty.as_ref().map(Project::executable).transpose()?;
        let program = Rc::new(Program { peer, variant, table, project, executable, empty });
        program.run(&[]).output()?;
        self.programs.push(Rc::clone(&program));
        Ok(program)
    }

    /// A command line for `variant`. It is the same for every library, and a
    /// shorter one is the start of a longer one.
    pub fn arguments(&mut self, variant: Variant, count: usize) -> Result<Vec<Argument>> {
        let pool = if variant.has_rules() {
            self.allow(count)?;
            self.allowed.clone()
        } else {
            workload::arguments(&variant.of(&self.table))
        };
        ensure!(count == 0 || !pool.is_empty(), "the table has no flag to set");
        Ok(pool.into_iter().cycle().take(count).collect())
    }

    /// Finds up to `count` arguments that every program with rules accepts together.
    fn allow(&mut self, count: usize) -> Result<()> {
        if self.sought >= count {
            return Ok(());
        }
        self.sought = count;
        let judges = self.programs(&[Variant::Rules])?;
        self.allowed.clear();
        for argument in workload::arguments(&self.table) {
            self.allowed.push(argument);
            if !judges.iter().all(|judge| judge.accepts(&self.allowed)) {
                self.allowed.pop();
            } else if self.allowed.len() == count {
                break;
            }
        }
        Ok(())
    }
}
