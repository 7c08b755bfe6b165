//! Reloading with a report, and changes that outlast the process.

use super::durable::Durable;
use super::plan::{Host, Plan};
use super::sources::Reading;
use super::{Location, Startup};
use crate::base::escape::Escaped;
use crate::error::error;
use crate::install::operate::{Batch, Cause, Edits, Occasion, Report};
use crate::install::{self, HasState, Reload};
use crate::meta::{Attributes, FlagIndex};
use crate::parse::Parser;
use crate::parse::file::{Disk, locate};
use crate::resolve::log::Checkpoint;
use crate::resolve::work::{Spare, Work};
use crate::rule::Origin;
use crate::{DefaultStore, Error, Export, Resolved, Source, View, Word};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::string::String;

const HEADING: &str = "# Written by the running program. It keeps every other line as it is.\n";

/// Writes the explicit values of a set as lines of a flag file.
type Spell = fn(View<'_>) -> Result<String, Error>;

impl<R: HasState> Startup<R> {
    /// As [`reload`](Self::reload), and tells what was applied, what waits for a restart, which
    /// live writes have ended, and what there is to warn of that is new.
    ///
    /// # Errors
    ///
    /// As [`reload`](Self::reload).
    pub fn reload_and_report(&self) -> Result<Report, Error> {
        self.reload_for(None)
    }

    pub(crate) fn reload_for(&self, sender: Option<&'static str>) -> Result<Report, Error> {
        let _occasion = Occasion::begin(Cause::Reload, sender);
        self.plan.reload(Host::of::<R>(), Resolved::<R>::spare)
    }

    /// Names the flag file that [`persist`](Self::persist) writes, and reads it if it exists. Call
    /// this after naming other files, so that it wins over them.
    ///
    /// # Panics
    ///
    /// If the location is a folder.
    pub fn persist_in(mut self, location: impl Into<Location>) -> Self {
        let location = location.into().made_later();
        self.plan.sources.persisted = Some((self.plan.sources.count(), location.clone()));
        self.file(location)
    }

    /// Makes changes that the next start finds too. A [`reset`](Batch::reset) takes a flag out of
    /// the file again.
    ///
    /// The changes are checked against all sources, as a start would read them. They are then
    /// written, and applied as far as they can be; the rest waits for a restart. They end any live
    /// write to their flags. Other edits to the sources are left for a reload.
    ///
    /// When this returns, the file is on the disk. It is replaced in one step, so a crash leaves the
    /// old one or the new one. On Unix only its owner can read it.
    ///
    /// ```
    /// use flagstone::{Flag, Registry};
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// The port to listen on.
    ///     pub Port: u16 = 80;
    ///     /// Connections at once.
    ///     pub Limit: u32 = 100, live;
    /// }
    /// let folder = tempfile::tempdir()?;
    /// let startup = Server::startup().persist_in(folder.path().join("auto.flags"));
    /// let startup = startup.arguments([""; 0]);
    /// startup.try_init()?;
    ///
    /// let report = startup.persist(&Server::batch().set("limit", "200").set("port", "81"))?;
    /// assert_eq!(report.waiting()[0].to_string(), "port: 80 -> 81");
    /// assert_eq!((Limit::get(), Port::get(), startup.resolve()?.get::<Port>()), (200, 80, 81));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the next start would fail, or would not have these values because another source wins
    /// over the file; if a value cannot stand in a flag file; if the file cannot be written; and as
    /// [`reload`](Self::reload). Neither the file nor the running values change then.
    pub fn persist(&self, batch: &Batch<R>) -> Result<Report, Error> {
        let _occasion = Occasion::begin(Cause::Persist, batch.edits.sender);
        let spell: Spell = |view| Export::new::<R, DefaultStore>(view).reveal_secrets().to_file();
        let result = self.plan.persist(Host::of::<R>(), Resolved::<R>::spare, &batch.edits, spell);
        result.map_err(|error| batch.edits.blame(error))
    }
}

impl Plan {
    fn reload(&self, host: Host, spare: Spare) -> Result<Report, Error> {
        let _turn = self.sources.turn.lock();
        Work::with_spare(spare, |fresh| {
            self.resolve(fresh).map_err(|failure| failure.into_error())?;
            let is_as_at_start = &|source: Source<'_>| self.is_as_at_start(source);
            let reload = Reload { fresh: &fresh.view(), is_as_at_start, only: None };
            let mut report = Report::default();
            install::change(host.running, &mut |change| {
                change.reload_or_postpone(reload).map(|()| report = change.report_on_sources())
            })?;
            Ok(report)
        })
    }

    fn persist(
        &self,
        host: Host,
        spare: Spare,
        edits: &Edits,
        spell: Spell,
    ) -> Result<Report, Error> {
        let _turn = self.sources.turn.lock();
        Work::with_spare(spare, |work| {
            let flags = edits.parse(&mut work.log)?;
            work.rank_alone()?;
            let lines = spell(work.view())?;
            let given = flags.iter().copied().filter(|&flag| work.view().given(flag).is_some());
            let given: BTreeSet<_> = given.collect();

            let path = self.persisted_path(work)?;
            let located = self.sources.with_files(|| locate(&path));
            let file = Durable::open(&located).map_err(|why| unwritable(&path, &why))?;
            let text = without_flags(file.text().unwrap_or(HEADING), &flags, &path, work)? + &lines;

            work.clear();
            Disk::pretending(&located, text.as_bytes(), || self.resolve(work))
                .map_err(|failure| failure.into_error())?;
            let fresh = &work.view();
            given.iter().try_for_each(|&flag| check_in_force(fresh, flag, &path))?;

            let reload = Reload { fresh, is_as_at_start: &|_| false, only: Some(&flags) };
            let mut report = Report::default();
            let result = install::change(host.running, &mut |change| {
                change.reload_or_postpone(reload)?;
                change.rehearse()?;
                report = change.report_on_sources();
                file.replace(&text).map_err(|why| unwritable(&path, &why))
            });
            result.inspect_err(|_| file.restore()).map(|()| report)
        })
    }

    /// The file that the next start would read. `work` is for scratch.
    fn persisted_path(&self, work: &mut Work<'_>) -> Result<PathBuf, Error> {
        let nowhere = || error!(BadFile, None, "the program has no file to persist settings in");
        let (position, location) = self.sources.persisted.as_ref().ok_or_else(nowhere)?;
        work.clear();
        self.read_defaults(work)?;
        self.sources.with_files(|| {
            self.sources.skim(work, &|other| other < *position && location.is_named_by_flag());
            let reading = Reading::new(&self.sources, work.spare);
            reading.position.set(*position);
            Ok(location.path(&reading, &work.log)?.ok_or_else(nowhere)?.0)
        })
    }
}

#[cold]
fn unwritable(path: &Path, why: &std::io::Error) -> Error {
    error!(BadFile, None, "cannot write `{}`: {why}", Escaped(path.as_word()))
}

/// `text` without the lines that set `flags`. Somebody may have edited it, so all else stays.
fn without_flags(
    text: &str,
    flags: &BTreeSet<FlagIndex>,
    path: &Path,
    scratch: &mut Work<'_>,
) -> Result<String, Error> {
    let (table, mut kept) = (scratch.log.table, String::new());
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        // A line whose value has become invalid can be replaced too.
        let mut named = BTreeSet::new();
        let on_error = &mut |error: Error| _ = named.insert(error.flag().map(|flag| flag.index));
        scratch.log.roll_back(Checkpoint::START);
        let parser = Parser::new(scratch.log.reborrow(), table.dialect.grammar());
        parser.knowing_files().on_error(on_error).file_text("", line)?;
        let entries = scratch.log.entries.items().iter();
        named.extend(entries.map(|entry| entry.is_value().then_some(entry.flag)));

        match named.iter().flatten().find(|flag| flags.contains(flag)) {
            None => kept.extend([line, "\n"]),
            Some(_) if named.iter().all(|flag| flag.is_some_and(|flag| flags.contains(&flag))) => {}
            Some(&flag) => {
                let (flag, source) =
                    (table.flag(flag), Source::File { path: path.as_word(), line: number });
                return Err(error!(
                    BadFile,
                    flag, "{flag} ({source}) shares its line with more; give it one of its own"
                ));
            }
        }
    }
    Ok(kept)
}

/// Refuses a value that the next start would read and not use.
fn check_in_force(fresh: &View<'_>, flag: FlagIndex, path: &Path) -> Result<(), Error> {
    let written = fresh.written();
    let is_in_file =
        |source| matches!(source, Source::File { path: own, .. } if own == path.as_word());
    let (info, why) = (fresh.table.flag(flag), fresh.why(fresh.table.flag(flag)));
    // That the winner has the same value does no harm, but would confirm a guess at a secret.
    let is_the_same = || {
        let mut own = written.values_of(flag).filter(|it| is_in_file(written.source(it.mark)));
        !info.has(Attributes::SECRET)
            && why.origin() != Origin::Default
            && own.all(|entry| written.show(entry).raw == fresh.raw(flag))
    };
    if why.sources().any(is_in_file) || is_the_same() {
        return Ok(());
    }
    match info.has(Attributes::CONSTANT) {
        true => Err(error!(ReadOnly, info, "{}", crate::error::constancy(info))),
        false => {
            Err(error!(Contradiction, info, "{info} cannot be persisted, since {why} would win"))
        }
    }
}
