//! Sources on disk, and the commands that turn them into an executable.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{files, process};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Release,
    Debug,
}

pub struct Project {
    name: String,
    kind: Kind,
}

enum Kind {
    Cargo {
        manifest: PathBuf,
        source: PathBuf,
    },
    /// The `startup` binary of `tests/conformance`.
    Conformance {
        table: PathBuf,
    },
    Cpp {
        sources: Vec<PathBuf>,
        options: Vec<String>,
    },
}

pub struct Built {
    pub executable: PathBuf,
    /// The source file that declares the flags.
    pub declarations: PathBuf,
}

impl Project {
    /// A Cargo package. With a `library`, it has a second crate, named `flags`.
    pub fn rust(name: &str, dependencies: &str, main: &str, library: Option<&str>) -> Result<Self> {
        let mut manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n\n\
             [workspace]\nresolver = \"3\"\n\n[dependencies]\n{}\n",
            dependencies.replace("$ROOT", &format!("{:?}", files::root())),
        );
        if let Some(library) = library {
            manifest += "\n[lib]\nname = \"flags\"\n";
            files::generate(&format!("src/{name}/src/lib.rs"), library)?;
        }
        let kind = Kind::Cargo {
            manifest: files::generate(&format!("src/{name}/Cargo.toml"), &manifest)?,
            source: files::generate(&format!("src/{name}/src/main.rs"), main)?,
        };
        Ok(Self { name: name.to_owned(), kind })
    }

    pub fn conformance(name: &str, table: &str) -> Result<Self> {
        let table = files::generate(&format!("src/{name}/table.json"), table)?;
        Ok(Self { name: name.to_owned(), kind: Kind::Conformance { table } })
    }

    /// A C++ program of several files, linked statically with pkg-config's `packages`.
    pub fn cpp(name: &str, packages: &[&str], texts: &[&str]) -> Result<Self> {
        let write = |(index, text): (usize, &&str)| {
            files::generate(&format!("src/{name}/part{index}.cc"), text)
        };
        let sources = texts.iter().enumerate().map(write).collect::<Result<_>>()?;
        let kind = Kind::Cpp { sources, options: cpp_options(packages)? };
        Ok(Self { name: name.to_owned(), kind })
    }

    /// Makes a C++ program prefer the shared libraries in `directory`.
    pub fn loading_from(mut self, directory: &Path) -> Self {
        if let Kind::Cpp { options, .. } = &mut self.kind {
            options.push(format!("-Wl,--disable-new-dtags,-rpath,{}", directory.display()));
        }
        self
    }

    /// Whether a build with nothing changed does no compiling.
    pub fn is_incremental(&self) -> bool {
        !matches!(self.kind, Kind::Cpp { .. })
    }

    /// Builds in the directory that all projects share.
    pub fn build(&self, mode: Mode) -> Result<Built> {
        self.build_in(&files::output("build")?, mode)
    }

    /// Builds for release, and returns a copy that later builds leave alone.
    pub fn executable(&self) -> Result<PathBuf> {
        eprintln!("building {}", self.name);
        let copy = files::output(&format!("bin/{}", self.name))?;
        fs::copy(self.build(Mode::Release)?.executable, &copy)?;
        Ok(copy)
    }

    pub fn build_in(&self, directory: &Path, mode: Mode) -> Result<Built> {
        match &self.kind {
            Kind::Cargo { manifest, source } => {
                let (executable, _) = artifacts(&mut cargo(manifest, directory, mode))?;
                Ok(Built { executable, declarations: source.clone() })
            }
            Kind::Conformance { table } => {
                let manifest = files::root().join("tests/conformance/Cargo.toml");
                let mut cargo = cargo(&manifest, directory, mode);
                cargo.args(["--bin", "startup", "--no-default-features"]).env("FLAG_TABLE", table);
                let (executable, out_dir) = artifacts(&mut cargo)?;
                let out_dir = out_dir.context("tests/conformance has no build script")?;
                Ok(Built { executable, declarations: out_dir.join("flags.rs") })
            }
            Kind::Cpp { sources, options } => {
                fs::create_dir_all(directory)?;
                let executable = directory.join(&self.name);
                let level = match mode {
                    Mode::Release => ["-O2", "-DNDEBUG"],
                    Mode::Debug => ["-O0", "-g"],
                };
                let mut gcc = Command::new("g++");
                gcc.arg("-std=c++17").args(level).args(sources).args(options);
                // Each flag keeps `__FILE__`, whose length would then show in the figures.
                let folder = sources[0].parent().context("a source has no folder")?;
                gcc.arg(format!("-fmacro-prefix-map={}/=", folder.display()));
                process::stdout(gcc.arg("-o").arg(&executable))?;
                Ok(Built { executable, declarations: sources[0].clone() })
            }
        }
    }
}

/// The compiler's options for pkg-config's `packages`. Fails if one is not installed.
pub fn cpp_options(packages: &[&str]) -> Result<Vec<String>> {
    let mut options = String::new();
    if !packages.is_empty() {
        let mut query = Command::new("pkg-config");
        let found = process::stdout(query.args(["--cflags", "--libs", "--static"]).args(packages))?;
        options = format!("-Wl,-Bstatic,--start-group {found} -Wl,--end-group,-Bdynamic");
    }
    // Every program loads the C++ runtime, so that the empty one cancels its cost.
    options += " -ldl -Wl,--no-as-needed -lstdc++";
    Ok(options.split_whitespace().map(str::to_owned).collect())
}

fn cargo(manifest: &Path, directory: &Path, mode: Mode) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    cargo.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(directory);
    cargo.args((mode == Mode::Release).then_some("--release"));
    // A compiler cache would answer in place of the compiler being timed.
    cargo.env("RUSTC_WRAPPER", "");
    cargo
}

/// Runs Cargo, and returns the executable and its package's `OUT_DIR`.
fn artifacts(cargo: &mut Command) -> Result<(PathBuf, Option<PathBuf>)> {
    let messages: Vec<Value> =
        process::stdout(cargo)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let (executable, package) = messages
        .iter()
        .find_map(|message| Some((message["executable"].as_str()?, &message["package_id"])))
        .context("Cargo built no executable")?;
    let out_dir = messages
        .iter()
        .filter(|message| message["package_id"] == *package)
        .find_map(|message| message["out_dir"].as_str());
    Ok((executable.into(), out_dir.map(PathBuf::from)))
}
