//! What a start-up prints.

use super::sources::Failure;
use crate::registry::table::Table;
use crate::{Error, Protection, Registry, View};
use std::fmt;
use std::io::{self, BufWriter, Write};

/// The status of a start-up that has failed.
const USAGE_ERROR: i32 = 2;

/// Prints to standard output. A reader that has gone away, such as `head`, is not an error.
fn out(text: &dyn fmt::Display) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if let Err(error) = write!(out, "{text}").and_then(|()| out.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        complain("error", &format_args!("cannot write to standard output: {error}"));
        std::process::exit(1);
    }
}

fn complain(level: &str, text: &dyn fmt::Display) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{level}: {text}");
}

pub(crate) fn warn(text: &dyn fmt::Display) {
    complain("warning", text);
}

/// `freeze` is the level that was reached, and the level that was to be expected.
pub(super) fn warnings(view: &View<'_>, freeze: Option<(Protection, Protection)>) {
    view.warnings().for_each(|warning| warn(&warning));
    if freeze.is_some_and(|(reached, normal)| reached < normal) {
        warn(&"the flags are frozen, but the system would not make their memory read-only");
    }
}

/// Prints what the flags in the registry's roles ask for.
#[expect(clippy::extra_unused_type_parameters)]
pub(super) fn requested<R: Registry>(_view: &View<'_>) -> Result<(), Error> {
    Ok(())
}

#[cold]
pub(super) fn stop(table: &'static Table, about: &str, failure: Failure) -> ! {
    if let Some(topic) = &failure.help {
        out(&crate::manual::help::for_terminal(table, about, topic));
        std::process::exit(0);
    }
    failure.errors.iter().for_each(|error| complain("error", error));
    if failure.more_errors > 0 {
        complain("error", &format_args!("and {} more", failure.more_errors));
    }
    if failure.aborts { std::process::abort() } else { std::process::exit(USAGE_ERROR) }
}
