//! Packages in a scratch folder that depend on this one. They build offline and in release, and
//! share one target folder.

use serde_json::Value;
use std::fs;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files with Rust source in one of this project's folders.
pub fn sources(folder: &str) -> Vec<PathBuf> {
    let files =
        fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|file| file.unwrap().path());
    let sources: Vec<_> = files.filter(|path| path.extension() == Some("rs".as_ref())).collect();
    assert!(!sources.is_empty(), "{folder} is empty");
    sources
}

/// The name of the target that is made from `source`.
pub fn target_name(source: &Path) -> &str {
    source.file_stem().unwrap().to_str().unwrap()
}

/// A file in `programs`.
pub fn program_source(file: &str) -> PathBuf {
    Path::new(ROOT).join("tests/generated/programs").join(file)
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated").join(name)
}

pub struct Package {
    name: &'static str,
    pub edition: u32,
    /// The name under which it knows this crate.
    pub import: &'static str,
    pub features: &'static [&'static str],
    pub pins: Option<String>,
    tables: String,
    /// A build must not replace what another test is about to run.
    _turn: MutexGuard<'static, ()>,
}

impl Package {
    pub fn new(name: &'static str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self {
            name,
            edition: 2024,
            import: "flagstone",
            features: &["default"],
            pins: None,
            tables: String::new(),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// A package whose library is `programs/engine.rs`, and whose program is `programs/{name}.rs`.
    pub fn on_engine(name: &'static str) -> Self {
        let mut package = Self::new(name);
        package.add("[lib]", &program_source("engine.rs"));
        package.add("[[bin]]", &program_source(name).with_extension("rs"));
        package
    }

    /// Adds a target under the manifest's `heading`.
    pub fn add(&mut self, heading: &str, source: &Path) {
        let name = target_name(source);
        self.add_text(&format!("{heading}\nname = {name:?}\npath = {source:?}"));
    }

    /// Adds a table to the manifest.
    pub fn add_text(&mut self, table: &str) {
        self.tables.extend([table, "\n"]);
    }

    /// A place for a file of the package's own.
    pub fn path(&self, file: &str) -> PathBuf {
        folder(self.name).join(file)
    }

    /// A file in the target folder.
    pub fn output(&self, file: &str) -> PathBuf {
        folder("target").join(file)
    }

    pub fn cargo(&self, subcommand: &str, arguments: &[&str]) -> Build {
        let Self { name, edition, import, features, tables, .. } = self;
        let manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"{edition}\"\n{tables}\n\
             [dependencies.{import}]\npackage = \"flagstone\"\npath = {ROOT:?}\n\
             default-features = false\nfeatures = {features:?}\n"
        );
        fs::create_dir_all(folder(name)).unwrap();
        fs::write(self.path("Cargo.toml"), manifest).unwrap();
        fs::copy(Path::new(ROOT).join("Cargo.lock"), self.path("Cargo.lock")).unwrap();

        let output = Command::new(env!("CARGO"))
            .args([subcommand, "--release", "--offline", "--keep-going", "--message-format=json"])
            .args(arguments)
            .current_dir(folder(name))
            .env("CARGO_TARGET_DIR", folder("target"))
            // Flags from outside, such as those that measure coverage, would change the code.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .env_remove("FLAGSTONE_PIN")
            .envs(self.pins.iter().map(|pins| ("FLAGSTONE_PIN", pins)))
            .output()
            .unwrap();
        Build {
            succeeded: output.status.success(),
            events: serde_json::Deserializer::from_slice(&output.stdout)
                .into_iter()
                .map(Result::unwrap)
                .collect(),
            log: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Builds the package's one program.
    pub fn program(&self) -> Program<'_> {
        let build = self.cargo("build", &[]).expect_success();
        let path = build.events.iter().find_map(|event| event["executable"].as_str());
        Program(path.unwrap().into(), PhantomData)
    }
}

pub struct Build {
    succeeded: bool,
    events: Vec<Value>,
    log: String,
}

impl Build {
    /// The compiler's errors in one target, or in all.
    fn errors(&self, target: Option<&str>) -> Vec<&Value> {
        let events = self.events.iter();
        events
            .filter(|event| target.is_none_or(|target| event["target"]["name"] == target))
            .map(|event| &event["message"])
            .filter(|message| message["level"] == "error")
            .collect()
    }

    fn describe(&self, errors: &[&Value]) -> String {
        let rendered: String =
            errors.iter().filter_map(|error| error["rendered"].as_str()).collect();
        if rendered.is_empty() { self.log.clone() } else { rendered }
    }

    #[track_caller]
    pub fn expect_success(self) -> Self {
        assert!(self.succeeded, "{}", self.describe(&self.errors(None)));
        self
    }

    /// Says what is amiss, unless there was exactly one error and it has `message` in it.
    pub fn fault(&self, target: Option<&str>, message: &str) -> Option<String> {
        match self.errors(target)[..] {
            [error] if error["message"].as_str().unwrap().contains(message) => None,
            ref errors => Some(format!("expected only: {message}\n{}", self.describe(errors))),
        }
    }
}

/// It borrows its package, whose turn keeps other builds from replacing it.
pub struct Program<'a>(PathBuf, PhantomData<&'a Package>);

impl Program<'_> {
    /// What it prints if it succeeds, or else its complaint.
    pub fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(&self.0).args(arguments).output().unwrap();
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    #[track_caller]
    pub fn assert_prints(&self, arguments: &[&str], line: &str) {
        let printed = self.run(arguments).unwrap();
        assert!(printed.lines().any(|printed| printed == line), "no `{line}` in:\n{printed}");
    }

    #[track_caller]
    pub fn assert_refuses(&self, arguments: &[&str], message: &str) {
        let complaint = self.run(arguments).unwrap_err();
        assert!(complaint.contains(message), "{complaint}");
    }

    /// Whether `text` is anywhere in the executable.
    pub fn holds(&self, text: &str) -> bool {
        fs::read(&self.0).unwrap().windows(text.len()).any(|bytes| bytes == text.as_bytes())
    }
}
