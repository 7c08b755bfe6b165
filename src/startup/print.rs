//! What a start-up prints.

use super::sources::Failure;
use crate::base::stderr::{complain, warn};
use crate::base::{bytes, name};
use crate::error::unknown_flag;
use crate::install::HasState;
use crate::manual::Manual;
use crate::meta::{Attributes, FlagIndex};
use crate::table::Table;
use crate::value::list::ItemTexts;
use crate::{DefaultStore, Error, Export, FlagInfo, Role, Source, View};
use std::boxed::Box;
use std::fmt;
use std::io::{self, Write};
use std::string::String;

/// The status of a start-up that has failed.
const USAGE_ERROR: u8 = 2;

/// What sort of thing a start-up has to say.
/// [`Startup::init_with`](crate::Startup::init_with) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// What a flag such as `--help` or `--why` has asked for. It ends with a line break.
    Output,
    /// Something that does not stop the start-up.
    Warning,
    /// Something that does.
    Error,
}

/// Takes what a start-up has to say.
pub(super) type Say<'a> = &'a mut dyn FnMut(NoticeKind, &dyn fmt::Display);

pub(super) fn to_terminal(kind: NoticeKind, text: &dyn fmt::Display) {
    match kind {
        NoticeKind::Output => print(text),
        NoticeKind::Warning => warn(text),
        NoticeKind::Error => complain("error", text),
    }
}

/// Prints to standard output. A reader that has gone away, such as `head`, is not an error.
fn print(text: &dyn fmt::Display) {
    let mut out = io::BufWriter::with_capacity(1 << 15, io::stdout());
    if let Err(error) = write!(out, "{text}").and_then(|()| out.flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        complain("error", &format_args!("cannot write to standard output: {error}"));
        std::process::exit(1);
    }
}

/// Says what there is to warn of in a set.
pub(super) type Warn = fn(&View<'_>, Say<'_>);

#[inline(never)]
pub(super) fn warnings(view: &View<'_>, say: Say<'_>) {
    for warning in view.warnings() {
        say(NoticeKind::Warning, &warning);
    }
}

/// [`warnings`] for a set that only arguments have made, under the standard policy. Those can draw
/// a warning only by an old name, a deprecated flag, or a flag that has a role.
pub(super) const fn warnings_of_arguments(table: &Table) -> Warn {
    let has_old_names = !table.parts.aliases.is_empty();
    if has_old_names || table.any_has(Attributes::DEPRECATED) || table.has_roles() {
        return warnings;
    }
    no_warnings
}

#[inline(never)]
fn no_warnings(view: &View<'_>, _: Say<'_>) {
    debug_assert!(view.warnings().next().is_none());
}

/// The functions for the flags that ask start-up to print something.
#[derive(Clone, Copy)]
pub(super) struct Requests {
    pub(super) check: fn(&View<'_>) -> Result<(), Error>,
    pub(super) print: fn(&View<'_>, Say<'_>) -> Result<(), Box<Failure>>,
}

impl Requests {
    /// Those of `R`, if it has any such flag.
    pub(super) const fn of<R: HasState>() -> Option<Self> {
        crate::base::each!(role in (Role::PrintValues as usize, Role::COUNT) {
            if R::TABLE.get().parts.summary.roles[role].is_some() {
                return Some(Self { check: check_requests::<R>, print: requested::<R> });
            }
        });
        None
    }
}

/// The value of the switch in a role. Where `R` has none it is a constant, so that the code behind
/// it is not linked.
macro_rules! asks {
    ($view:ident, $role:ident) => {
        const { R::TABLE.get().role(Role::$role).is_some() }
        &&$view.switch(Role::$role) == Some(true)
    };
}

/// Refuses what [`requested`] could not print.
fn check_requests<R: HasState>(view: &View<'_>) -> Result<(), Error> {
    if const { R::TABLE.get().role(Role::Why).is_some() } {
        asked_about(view).try_for_each(|flag| flag.map(|_| ()))?;
    }
    #[cfg(not(feature = "fxhash"))]
    if asks!(view, PrintFingerprint) {
        return Err(crate::error::error!(
            ReadOnly,
            R::TABLE.role(Role::PrintFingerprint).map(|flag| R::TABLE.flag(flag)),
            "this build has no fingerprint to print; it needs flagstone's `fxhash` feature"
        ));
    }
    Ok(())
}

/// Says what the flags in the registry's roles ask for. One of them ends the program.
fn requested<R: HasState>(view: &View<'_>, say: Say<'_>) -> Result<(), Box<Failure>> {
    if asks!(view, PrintFlagsInitial) {
        say(NoticeKind::Output, &view.hotspot_initial());
        return Err(Box::default());
    }
    if asks!(view, PrintCommandLineFlags) {
        command_line(&Export::new::<R, DefaultStore>(*view), say);
    }
    if asks!(view, PrintFlagsFinal) {
        say(NoticeKind::Output, &view.hotspot_final());
    }
    if asks!(view, PrintFlagsRanges) {
        say(NoticeKind::Output, &view.hotspot_ranges());
    }
    if asks!(view, PrintValues) {
        say(NoticeKind::Output, &view.listing());
    }
    #[cfg(feature = "fxhash")]
    if asks!(view, PrintFingerprint) {
        say(
            NoticeKind::Output,
            &format_args!("{:016x}\n", view.fingerprint_of(crate::Coverage::ALL)),
        );
    }
    if const { R::TABLE.get().role(Role::Why).is_some() } {
        asked_about(view)
            .flatten()
            .for_each(|flag| say(NoticeKind::Output, &format_args!("{:#}\n", view.why(flag))));
    }
    Ok(())
}

#[inline]
fn command_line(export: &Export<'_>, say: Say<'_>) {
    let mut line = String::new();
    export.write_line(
        |piece| line.push_str(piece),
        |error| {
            say(
                NoticeKind::Warning,
                &format_args!("the printed command line is incomplete: {error}"),
            )
        },
    );
    say(NoticeKind::Output, &format_args!("{line}\n"));
}

/// The flags that `--why` names. A name may be written as the option that sets its flag.
fn asked_about(view: &View<'_>) -> impl Iterator<Item = Result<FlagInfo, Error>> {
    let table = view.table;
    table.role(Role::Why).into_iter().flat_map(move |why| {
        ItemTexts(view.raw(why)).map(move |typed| {
            let name = bytes::split_once(crate::Dialect::bare_name(typed), b'=').0;
            table.find(name).or_else(|| table.find(name::after_no_dash(name)?)).ok_or_else(|| {
                unknown_flag(table, table.dialect, name, source_of(view, why, typed), true)
            })
        })
    })
}

/// Where `item` was added to the list `flag`.
fn source_of<'a>(view: &View<'a>, flag: FlagIndex, item: &[u8]) -> Source<'a> {
    let written = view.written();
    let entry = written.entries.iter().rfind(|entry| {
        entry.is_value()
            && entry.flag == flag
            && ItemTexts(written.show(entry).raw).any(|other| other == item)
    });
    entry.map_or(Source::Program(view.origin_at(flag)), |entry| written.source(entry.mark))
}

/// Says why a start-up has stopped, and returns the status to exit with.
#[cold]
pub(super) fn failure(manual: Manual<'_>, notes: &[String], failure: &Failure, say: Say<'_>) -> u8 {
    if let Some(topic) = &failure.help {
        say(NoticeKind::Output, &crate::manual::help::for_terminal(manual, notes, topic));
        return 0;
    }
    failure.errors.iter().for_each(|error| say(NoticeKind::Error, error));
    if failure.more_errors > 0 {
        say(NoticeKind::Error, &format_args!("and {} more", failure.more_errors));
    }
    if failure.errors.is_empty() { 0 } else { USAGE_ERROR }
}

#[cold]
pub(super) fn stop(manual: Manual<'_>, notes: &[String], why: &Failure) -> ! {
    match failure(manual, notes, why, &mut to_terminal) {
        USAGE_ERROR if why.aborts => std::process::abort(),
        status => std::process::exit(status.into()),
    }
}
