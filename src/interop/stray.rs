//! Refuses `--switch false`, which clap reads as a switch that is on and a positional word.
//!
//! A derived parser takes its fields out of the matches in order. So a positional argument that
//! is added after the flags is still there to be checked, and one from before them is checked
//! while clap parses it.

use super::recorder::{Recorder, TypedOption};
use crate::base::escape::Quoted;
use crate::value::switch;
use clap::builder::{PossibleValue, TypedValueParser, ValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use core::any::TypeId;
use core::iter::successors;
use core::marker::PhantomData;
use std::boxed::Box;
use std::ffi::{OsStr, OsString};
use std::format;
use std::path::PathBuf;
use std::string::String;

fn check(option: &TypedOption, next_word: &OsStr) -> Result<(), clap::Error> {
    // A lone `y` is as likely a name, as it is on a command line without clap.
    let is_truth = next_word != "y" && switch::parse(next_word.as_encoded_bytes()).is_ok();
    if option.value.is_some() || !is_truth {
        return Ok(());
    }
    let message = format!(
        "a word for true or false follows {}; a switch takes its value after `=`",
        Quoted(&option.name)
    );
    Err(clap::Error::raw(ErrorKind::UnknownArgument, message))
}

/// Checks the positional word, if any, after an option whose value clap gave this `index`.
pub(super) fn check_matches(
    matches: &ArgMatches,
    option: &TypedOption,
    index: usize,
) -> Result<(), clap::Error> {
    let mut subcommands = successors(matches.subcommand(), |(_, above)| above.subcommand());
    let matches = subcommands.find(|(name, _)| *name == option.command).map_or(matches, |it| it.1);
    for id in matches.ids().filter(|id| option.positionals.contains(id)).map(clap::Id::as_str) {
        let words = matches.get_raw(id).into_iter().flatten();
        let mut words = matches.indices_of(id).into_iter().flatten().zip(words);
        if matches.value_source(id) == Some(ValueSource::CommandLine)
            && let Some((_, word)) = words.find(|&(at, _)| at == index + 1)
        {
            check(option, word)?;
        }
    }
    Ok(())
}

/// Puts the check in front of each positional argument that takes text, in subcommands too.
pub(super) fn guard_positionals(program: Command, recorder: &Recorder) -> Command {
    let guard = |argument| {
        let argument = StrayCheck::<String>::put_on(argument, recorder);
        let argument = StrayCheck::<OsString>::put_on(argument, recorder);
        StrayCheck::<PathBuf>::put_on(argument, recorder)
    };
    program.mut_args(guard).mut_subcommands(|subcommand| guard_positionals(subcommand, recorder))
}

/// A value parser that checks a word, and then hands it to the program's own parser of a `T`.
#[derive(Clone)]
struct StrayCheck<T> {
    recorder: Recorder,
    parser: ValueParser,
    value: PhantomData<T>,
}

impl<T: Clone + Send + Sync + 'static> StrayCheck<T> {
    fn put_on(argument: Arg, recorder: &Recorder) -> Arg {
        let parser = argument.get_value_parser().clone();
        let is_guarded = argument.is_positional() && !argument.is_last_set();
        if !is_guarded || parser.type_id() != TypeId::of::<T>() {
            return argument;
        }
        argument.value_parser(Self { recorder: recorder.clone(), parser, value: PhantomData })
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for StrayCheck<T> {
    type Value = T;

    /// Only a command can call a `ValueParser`, so this makes one with a single argument.
    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        word: &OsStr,
    ) -> Result<T, clap::Error> {
        let id = argument.map_or("word", |argument| argument.get_id().as_str());
        let only = Arg::new(String::from(id))
            .required(true)
            .value_parser(self.parser.clone())
            .value_names(argument.and_then(Arg::get_value_names).into_iter().flatten())
            .ignore_case(argument.is_some_and(Arg::is_ignore_case_set));
        let parser = Command::new("").no_binary_name(true).arg(only);
        let matches = parser.try_get_matches_from([OsStr::new("--"), word]);
        let value = matches.map_err(|error| error.with_cmd(command))?.remove_one(id);
        Ok(value.expect("the argument is required"))
    }

    fn parse_ref_(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        word: &OsStr,
        source: ValueSource,
    ) -> Result<T, clap::Error> {
        if source == ValueSource::CommandLine
            && let Some(option) = self.recorder.follow(command)
        {
            check(&option, word).map_err(|error| error.format(&mut command.clone()))?;
        }
        self.parse_ref(command, argument, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.parser.possible_values()
    }
}
