//! Changes by name, which are checked and made together.

use super::listeners::Occasion;
use super::report::Report;
use super::update::Cause;
use crate::error::{Error, Source, error, unknown_flag};
use crate::install::live::{Fate, transact};
use crate::install::revision::Revision;
use crate::install::running::{AnyRunning, HasState, running};
use crate::meta::{Attributes, FlagIndex};
use crate::parse::Parser;
use crate::resolve::log::Log;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::{FlagInfo, Table};
use core::{fmt, marker::PhantomData};
use std::collections::BTreeSet;
use std::{string::String, vec::Vec};

/// Changes by name, of which all are made or none. [`Registry::batch`](crate::Registry::batch)
/// begins one, and `Startup::persist` takes one too.
///
/// ```
/// use flagstone::{ErrorKind, Flag, Registry};
///
/// flagstone::registry! {
///     pub Server: ();
///     /// Connections at once.
///     pub Limit: u32 = 100, live, range(1..=1000);
///     /// Requests a second from one client.
///     pub Rate: Option<u32> = Some(50), live;
/// }
/// Server::startup().arguments([""; 0]).try_init()?;
///
/// let batch = Server::batch().set("limit", "200").unset("rate").sent_by("admin page");
/// assert_eq!((batch.dry_run()?.applied().len(), Limit::get()), (2, 100));
/// assert_eq!(batch.apply()?.applied()[0].to_string(), "limit: 100 -> 200");
/// assert_eq!(Server::current().why::<Limit>().to_string(), "--limit=200 (live write, admin page)");
///
/// let error = Server::batch().reset("rate").set("limit", "0").apply().unwrap_err();
/// assert_eq!((error.kind(), Rate::get()), (ErrorKind::OutOfRange, None));
/// assert_eq!((error.name(), error.value()), (Some("limit"), Some("0")));
/// assert_eq!(error.expected().unwrap().to_string(), "1 to 1000");
/// # Ok::<(), flagstone::Error>(())
/// ```
#[must_use = "a batch does nothing until it is applied"]
pub struct Batch<R> {
    pub(crate) edits: Edits,
    registry: PhantomData<fn() -> R>,
}

impl<R: HasState> Batch<R> {
    pub(crate) fn new() -> Self {
        Self { edits: Edits::default(), registry: PhantomData }
    }

    fn with(mut self, name: &str, edit: BatchItem) -> Self {
        self.edits.list.push((name.into(), edit));
        self
    }

    /// Gives a flag the value that this text stands for on the command line. A list is replaced.
    pub fn set(self, name: &str, value: &str) -> Self {
        self.with(name, BatchItem::Set(value.into()))
    }

    /// Makes an optional flag `None`, or a list empty.
    pub fn unset(self, name: &str) -> Self {
        self.with(name, BatchItem::Unset)
    }

    /// Takes back the live write to a flag, so that the sources decide again.
    pub fn reset(self, name: &str) -> Self {
        self.with(name, BatchItem::Reset)
    }

    /// Names who asks, for listeners, errors and explanations.
    pub fn sent_by(mut self, sender: &'static str) -> Self {
        self.edits.sender = Some(sender);
        self
    }

    /// Makes the changes.
    ///
    /// # Errors
    ///
    /// As [`Registry::set_by_name`](crate::Registry::set_by_name), and if a flag is named twice.
    pub fn apply(&self) -> Result<Report, Error> {
        self.edits.run(running::<R>(), Fate::Commit)
    }

    /// Gives the answer that [`apply`](Self::apply) would give now, and changes nothing.
    ///
    /// # Errors
    ///
    /// As [`apply`](Self::apply).
    pub fn dry_run(&self) -> Result<Report, Error> {
        self.edits.run(running::<R>(), Fate::Drop)
    }
}

impl<R> Clone for Batch<R> {
    fn clone(&self) -> Self {
        Self { edits: self.edits.clone(), registry: PhantomData }
    }
}

/// Shows the names, and no value.
impl<R> fmt::Debug for Batch<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.edits.list.iter().map(|(name, _)| name).collect();
        f.debug_struct("Batch").field("names", &names).field("sender", &self.edits.sender).finish()
    }
}

#[derive(Clone)]
enum BatchItem {
    Set(String),
    Unset,
    Reset,
}

/// A [`Batch`] without its registry.
#[derive(Clone, Default)]
pub(crate) struct Edits {
    list: Vec<(String, BatchItem)>,
    pub(crate) sender: Option<&'static str>,
}

/// The flag that has `name`, or the error with the names that are near it.
pub(crate) fn lookup(
    table: &'static Table,
    name: &str,
    sender: Option<&str>,
) -> Result<FlagInfo, Error> {
    table.find(name.as_bytes()).ok_or_else(|| {
        let source =
            sender.map_or(Source::Program(Origin::Live), |it| Source::Sender(it.as_bytes()));
        unknown_flag(table, table.dialect, name.as_bytes(), source, true).about(name, None)
    })
}

impl Edits {
    fn run(&self, running: &dyn AnyRunning, fate: Fate) -> Result<Report, Error> {
        let _occasion = Occasion::begin(Cause::Write, self.sender);
        let mut report = Report::default();
        let result = transact(running, fate, &mut |change| {
            self.write(change)?;
            report = change.report();
            Ok(())
        });
        result.map(|()| report).map_err(|error| self.blame(error))
    }

    fn write(&self, change: &mut Revision<'_>) -> Result<(), Error> {
        let mut result = Ok(());
        (change.next.log.lend)(&mut |mut values| {
            result =
                self.parse(&mut values).map_err(|error| change.refusal(error)).and_then(|_| {
                    let resets =
                        self.list.iter().filter(|(_, edit)| matches!(edit, BatchItem::Reset));
                    let resets = resets.filter_map(|(name, _)| values.table.find(name.as_bytes()));
                    resets.clone().try_for_each(|flag| change.check_can_change(flag))?;
                    change.write_and_reset(&values.written(), resets.map(|flag| flag.index))
                });
        });
        result
    }

    /// Adds the values to `log`, and returns all the flags that are named.
    pub(crate) fn parse(&self, log: &mut Log<'_>) -> Result<BTreeSet<FlagIndex>, Error> {
        let (table, mut named) = (log.table, BTreeSet::new());
        let mark = match self.sender {
            Some(sender) => Mark::sent_by(log.keep_source(sender.as_bytes())?),
            None => Mark::program(Origin::Live),
        };
        for (name, edit) in &self.list {
            let flag = lookup(table, name, self.sender)?;
            if !named.insert(flag.index) {
                return Err(error!(Contradiction, flag, "{flag} is named twice in one batch"));
            }
            match edit {
                BatchItem::Set(value) => Parser::new(log.reborrow(), table.dialect.grammar())
                    .option_at(mark, name.as_bytes(), Some(value.as_bytes()))?,
                BatchItem::Unset => unset(log, flag, mark)?,
                BatchItem::Reset => {}
            }
        }
        Ok(named)
    }

    /// Adds to `error` the words that were given for its flag, if any were.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let Some(flag) = error.flag() else { return error };
        match self.list.iter().find(|(name, _)| flag.table.find(name.as_bytes()) == Some(flag)) {
            Some((name, BatchItem::Set(value))) if !flag.has(Attributes::SECRET) => {
                error.about(name, Some(value))
            }
            Some((name, _)) => error.about(name, None),
            None => error,
        }
    }
}

fn unset(log: &mut Log<'_>, flag: FlagInfo, mark: Mark) -> Result<(), Error> {
    let bits = match log.table.row(flag.index) {
        row if row.is_optional => row.repr.unset(),
        _ if flag.kind().is_list() => log.keep(&[])?,
        _ => {
            return Err(error!(
                BadValue,
                flag, "{flag} cannot be unset, since it is neither optional nor a list"
            ));
        }
    };
    log.admit(Entry::new(Action::Set, flag.index, bits, mark))
}
