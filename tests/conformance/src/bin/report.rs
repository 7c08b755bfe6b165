//! Starts up, reads every flag, and prints the outcome as one line of JSON.

// A condition takes a few levels of macro for each operand.
#![recursion_limit = "4096"]

use flagstone::value::Form;
use flagstone::{
    Dialect, Error, ErrorKind, Flag, FlagInfo, Items, Origin, Policy, Rank, Registry, Scalar,
    Started,
};
use serde_json::{Map, Value, json};
use std::env;

#[allow(dead_code, non_camel_case_types, clippy::all)]
mod flags {
    include!(concat!(env!("OUT_DIR"), "/flags.rs"));
}

use flags::Vm;

/// A flag's name in the table, what the registry knows of it, and how to read it.
type Entry = (&'static str, fn() -> FlagInfo, fn() -> Value);

macro_rules! read {
    ($name:literal, $flag:ident) => {
        ($name, Vm::info::<flags::$flag>, || flags::$flag::with(|value| Json::json(value)))
    };
}

const FLAGS: &[Entry] = &include!(concat!(env!("OUT_DIR"), "/reads.rs"));

fn main() {
    let policy = match env::var("FLAG_POLICY").as_deref() {
        Ok("strict") => Policy::Strict,
        Ok("lenient") => Policy::Lenient,
        _ => Policy::Standard,
    };
    let mut startup = Vm::startup().policy(policy).positionals().flag_files();
    if env::var("FLAG_UNKNOWN").as_deref() == Ok("keep") {
        startup = startup.keep_unknown();
    }
    startup = match Vm::DIALECT {
        Dialect::HotSpot => {
            startup.variable("JAVA_TOOL_OPTIONS").variable_at("_JAVA_OPTIONS", Rank::Override)
        }
        _ => startup.variable("FLAG_OPTIONS"),
    };
    println!(
        "{}",
        startup.try_init().map_or_else(|error| failure(&error), |started| success(&started))
    );
}

fn success(started: &Started<Vm>) -> Value {
    let resolved = Vm::current();
    let why = |flag: FlagInfo| resolved.view().why(flag);
    let by_name = |value: &dyn Fn(&Entry) -> Value| {
        FLAGS.iter().map(|entry| (entry.0.into(), value(entry))).collect::<Map<_, _>>()
    };
    let mut report = json!({
        "ok": true,
        "values": by_name(&|(_, _, read)| read()),
        "origins": by_name(&|(_, info, _)| origin(why(info()).origin()).into()),
        "rest": started.rest().map(|word| word.to_string_lossy()).collect::<Vec<_>>(),
        "warnings": resolved.warnings().map(|warning| warning.to_string()).collect::<Vec<_>>(),
        "fingerprint": format!("{:016x}", Vm::fingerprint()),
    });
    if let Some(flag) = env::var("FLAG_WHY").ok().and_then(|name| Vm::find(&name)) {
        report["why"] = format!("{:#}", why(flag)).into();
    }
    report
}

fn failure(error: &Error) -> Value {
    let name =
        |flag: FlagInfo| FLAGS.iter().find(|(_, info, _)| info() == flag).map(|entry| entry.0);
    let kind = match error.kind() {
        ErrorKind::UnknownFlag | ErrorKind::UnexpectedWord => "unknown-flag",
        ErrorKind::MissingValue => "missing-value",
        ErrorKind::OutOfRange => "out-of-range",
        ErrorKind::ReadOnly => "read-only",
        ErrorKind::Locked => "locked",
        ErrorKind::Contradiction => "contradiction",
        ErrorKind::BadFile => "bad-file",
        _ => "bad-value",
    };
    json!({
        "ok": false,
        "error": kind,
        "flag": error.flag().and_then(name),
        "message": error.message(),
        "suggestions": error.suggestions().map(name).collect::<Vec<_>>(),
    })
}

fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::Weak => "weak",
        Origin::Strong => "strong",
        Origin::File => "file",
        Origin::Environment | Origin::Override => "environment",
        Origin::CommandLine => "command-line",
        _ => "default",
    }
}

/// A value as the table writes it. `How` only keeps the implementations apart.
trait Json<How> {
    fn json(self) -> Value;
}

struct AsText<T>(T);

impl<T: Scalar> std::fmt::Display for AsText<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.write(f)
    }
}

impl<T: Scalar> Json<()> for T {
    fn json(self) -> Value {
        let text = AsText(self).to_string();
        match T::KIND.form() {
            Form::Choice => text.into(),
            Form::Size | Form::Duration => self.to_bits().into(),
            Form::Float => f64::from_bits(self.to_bits()).into(),
            _ => text.parse().expect("switches and integers are written as JSON writes them"),
        }
    }
}

impl Json<u8> for Option<bool> {
    fn json(self) -> Value {
        self.into()
    }
}

impl Json<u8> for Option<&str> {
    fn json(self) -> Value {
        self.into()
    }
}

impl Json<u8> for Items<'_, &'static str> {
    fn json(self) -> Value {
        self.collect()
    }
}
