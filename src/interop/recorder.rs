//! Notes each option as clap finds it.
//!
//! clap's matches do not hold a whole command line. Where a global option stands on both sides of
//! a subcommand they keep only the later values, and a derived parser removes what it has read. So
//! the value parsers of a registry's arguments add to one [`Line`], and every value points to it.

use crate::base::bytes;
use crate::manual::arguments::Unparsed;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, Command, Id};
use std::boxed::Box;
use std::collections::HashMap;
use std::ffi::OsStr;
use std::format;
use std::string::String;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, ThreadId};
use std::vec::Vec;

/// Stands for a value that was left out. No argument of a process can hold it.
pub(super) const NO_VALUE: &str = "\0";

/// One option as it was typed.
#[derive(Clone)]
pub(super) struct TypedOption {
    pub(super) name: Vec<u8>,
    pub(super) value: Option<Vec<u8>>,
    /// The command or subcommand that it followed, and the positional arguments of that.
    pub(super) command: String,
    pub(super) positionals: Vec<Id>,
    /// It is greater for a subcommand than for the command above it.
    depth: usize,
    is_followed: bool,
}

/// The options of one command line.
#[derive(Default)]
pub(super) struct Line(Mutex<Vec<TypedOption>>);

impl Line {
    /// Its options, in the order that they were typed.
    pub(super) fn options(&self) -> Vec<TypedOption> {
        let mut options = lock(&self.0).clone();
        // clap parses the last value before a subcommand only after that subcommand's own.
        options.sort_by_key(|option| option.depth);
        options
    }
}

/// What clap keeps as the value of an option: its place in a line.
#[derive(Clone)]
pub(super) struct LinePosition {
    pub(super) line: Arc<Line>,
    index: usize,
}

impl LinePosition {
    pub(super) fn option(&self) -> TypedOption {
        lock(&self.line.0)[self.index].clone()
    }
}

/// The line that each thread is parsing, since the clones of a command share their value parsers.
/// A parse that fails drops its values, and its line with them.
#[derive(Clone, Default)]
pub(super) struct Recorder(Arc<Mutex<HashMap<ThreadId, Weak<Line>>>>);

impl Recorder {
    /// Makes `argument` global and records it. A long option names a flag, and a short one takes
    /// `name=value`.
    pub(super) fn record(&self, argument: Arg, choices: &'static [&'static str]) -> Arg {
        let parser = Recording { recorder: self.clone(), choices: Unparsed(choices) };
        argument.global(true).action(ArgAction::Append).value_parser(parser)
    }

    /// Adds a hidden argument whose default clap parses last of all, which ends the line. Its
    /// value is an `Arc<Line>`.
    pub(super) fn end_with(&self, program: Command, id: String) -> Command {
        let recorder = self.clone();
        let end = move |value: &str| {
            let line = lock(&recorder.0).remove(&thread::current().id()).unwrap_or_default();
            let line: Arc<Line> = line.upgrade().unwrap_or_default();
            if value == NO_VALUE { Ok(line) } else { Err("this option is not for typing") }
        };
        // Without a name it would be positional.
        let name = format!("end-of-flags-{}", program.get_arguments().count());
        program.arg(Arg::new(id).long(name).hide(true).default_value(NO_VALUE).value_parser(end))
    }

    /// Notes a positional word of `command`, and returns the option straight before it, if any.
    pub(super) fn follow(&self, command: &Command) -> Option<TypedOption> {
        let line = lock(&self.0).get(&thread::current().id())?.upgrade()?;
        let mut options = lock(&line.0);
        let last = options.iter_mut().rfind(|option| option.depth == depth(command))?;
        (!core::mem::replace(&mut last.is_followed, true)).then(|| last.clone())
    }

    fn add(&self, option: TypedOption) -> LinePosition {
        let mut lines = lock(&self.0);
        let open = lines.entry(thread::current().id()).or_default();
        let line = open.upgrade().unwrap_or_default();
        *open = Arc::downgrade(&line);
        let index = lock(&line.0).len();
        lock(&line.0).push(option);
        LinePosition { line, index }
    }
}

#[derive(Clone)]
struct Recording {
    recorder: Recorder,
    choices: Unparsed,
}

impl TypedValueParser for Recording {
    type Value = LinePosition;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        word: &OsStr,
    ) -> Result<LinePosition, clap::Error> {
        let word = word.as_encoded_bytes();
        let is_missing = word == NO_VALUE.as_bytes()
            || (argument.is_some_and(Arg::is_allow_hyphen_values_set) && is_option(word, command));
        let (name, value) = match argument.and_then(Arg::get_long) {
            Some(name) => (name.as_bytes(), (!is_missing).then_some(word)),
            None => bytes::split_once(word, b'='),
        };
        Ok(self.recorder.add(TypedOption {
            name: name.into(),
            value: value.map(Vec::from),
            command: command.get_name().into(),
            positionals: command.get_positionals().map(Arg::get_id).cloned().collect(),
            depth: depth(command),
            is_followed: false,
        }))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.choices.possible_values()
    }
}

/// Whether a word that clap let through for the sake of negative numbers is really an option.
fn is_option(word: &[u8], command: &Command) -> bool {
    match word {
        [b'-', b'-', ..] => true,
        [b'-', b'0'..=b'9', ..] => false,
        [b'-', letter, ..] => {
            command.get_arguments().any(|own| own.get_short() == Some(char::from(*letter)))
        }
        _ => false,
    }
}

/// clap names a subcommand by the whole path to it, so a deeper one has a longer name.
fn depth(command: &Command) -> usize {
    command.get_bin_name().map_or(0, str::len)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
