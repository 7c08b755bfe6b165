//! What the two forms under clap share: adding their arguments to a program, and reading them
//! back. clap only finds the words: values are read and checked as on any other command line.

use super::recorder::{Line, LinePosition, Recorder};
use super::stray;
use crate::manual::arguments::extend;
use crate::rule::entry::{Mark, Medium};
use crate::{Dialect, Origin, Registry, Settings, Store};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};
use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

/// Adds the `arguments` that `recorder` records, whose ids start with `prefix`, to `program`.
pub(super) fn attach(
    program: Command,
    recorder: &Recorder,
    arguments: Vec<Arg>,
    prefix: &str,
) -> Result<Command, clap::Error> {
    let program = extend(stray::guard_positionals(program, recorder), arguments)?;
    Ok(recorder.end_with(program, end_id(prefix)))
}

fn end_id(prefix: &str) -> String {
    format!("end of {prefix}")
}

/// Adds the options of the arguments whose ids start with `prefix`, at the rank of the command
/// line: all or none.
pub(super) fn apply<R: Registry, S: Store>(
    settings: &mut Settings<R, S>,
    dialect: Dialect,
    matches: &ArgMatches,
    prefix: &str,
) -> Result<(), clap::Error> {
    // The matches of a subcommand have no end, unless it was given the flags itself.
    let mut line = matches.try_get_one::<Arc<Line>>(&end_id(prefix)).ok().flatten();
    for id in matches.ids().map(clap::Id::as_str).filter(|id| id.starts_with(prefix)) {
        let places = matches.get_many::<LinePosition>(id).into_iter().flatten();
        for (index, place) in matches.indices_of(id).into_iter().flatten().zip(places) {
            stray::check_matches(matches, &place.option(), index)?;
            line = line.or(Some(&place.line));
        }
    }

    // clap does not say at which argument it found an option.
    let mark = Mark { medium: Medium::Argument, ..Mark::program(Origin::CommandLine) };
    let mut changed = settings.clone();
    for option in line.map(|line| line.options()).unwrap_or_default() {
        let mut parser = changed.parser().dialect(dialect);
        parser.option_at(mark, &option.name, option.value.as_deref()).map_err(|error| {
            let kind = match error.kind() {
                crate::ErrorKind::UnknownFlag => ErrorKind::UnknownArgument,
                _ => ErrorKind::ValueValidation,
            };
            clap::Error::raw(kind, error)
        })?;
    }
    *settings = changed;
    Ok(())
}
