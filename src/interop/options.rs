//! clap's matches as settings. clap only finds the words: values are read and checked here, as on
//! any other command line.

use crate::rule::entry::{Mark, Medium};
use crate::{Dialect, Origin, Registry, Settings, Store};
use clap::error::ErrorKind;

/// Adds options, each a name and perhaps a value, at the rank of the command line: all or none.
pub(super) fn apply<'a, R: Registry, S: Store>(
    settings: &mut Settings<R, S>,
    dialect: Dialect,
    options: impl IntoIterator<Item = (&'a [u8], Option<&'a [u8]>)>,
) -> Result<(), clap::Error> {
    // clap does not say at which argument it found an option.
    let mark = Mark { medium: Medium::Argument, ..Mark::program(Origin::CommandLine) };
    let mut changed = settings.clone();
    for (name, value) in options {
        changed.parser().dialect(dialect).option_at(mark, name, value).map_err(|error| {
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
