//! The sources of a start-up that are files.

use super::sources::{Failure, Reading, Sources};
use super::{Location, Startup};
use crate::error::{error, unknown_flag};
use crate::install::HasState;
use crate::meta::FlagIndex;
use crate::parse::Parser;
use crate::resolve::log::Log;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::{Error, Resolved, View};
use std::path::Path;
use std::{format, string::String, vec::Vec};

impl<R: HasState> Startup<R> {
    /// Reads a flag file. It must exist unless its [`Location`] says otherwise, which may also be
    /// a folder, or be named by a flag.
    pub fn file(self, location: impl Into<Location>) -> Self {
        self.read_from(location.into(), |parser, path| parser.file(path))
    }

    pub(crate) fn read_from(
        mut self,
        location: Location,
        read: impl Fn(&mut Parser<'_>, &Path) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        let sources = &mut self.plan.sources;
        sources.remember_files();
        if location.is_named_by_flag() {
            sources.named_by_flags.push(sources.count());
        }
        sources.add(move |parser, reading| location.read_each(parser, reading, &read));
        self
    }

    /// Lets users name flag files: `--flagfile=PATH`, or `-XX:Flags=` and `-XX:VMOptionsFile=`.
    pub fn flag_files(mut self) -> Self {
        let options = match R::TABLE.dialect {
            crate::Dialect::HotSpot => "-XX:Flags=PATH or -XX:VMOptionsFile=PATH",
            crate::Dialect::Gnu => "--flagfile=PATH",
            crate::Dialect::Kernel => "flagfile=PATH",
        };
        self.plan.notes.push(format!("{options} reads more flags from a file."));
        self.plan.sources.remember_files();
        self.plan.sources.allow_files = |parser| parser.flag_files();
        self
    }

    /// As [`variables`](Self::variables), and `VM_PASSWORD_FILE` names a file that holds the value
    /// of `password`, as Docker and Kubernetes mount secrets. One line ending is dropped.
    ///
    /// To set both variables is an error. A flag that is itself called `password-file` keeps its own.
    pub fn variables_and_files(mut self, prefix: &'static str) -> Self {
        self.plan.notes.push(format!(
            "Each flag may also be set by a variable: {prefix}NAME_IN_CAPITALS, or with _FILE after \
             that, the path of a file that holds the value."
        ));
        self.plan.sources.remember_files();
        self.plan.sources.add(move |mut parser, reading| {
            parser.variables_and_files(prefix, &reading.sources.option_variables)
        });
        self
    }

    /// Makes an unknown name in a file or a document a warning, so that an older version of the
    /// program starts with a newer one's files. Anywhere else it is still an error.
    pub fn warn_of_unknown_in_files(mut self) -> Self {
        self.plan.sources.forgives_files = true;
        self
    }

    /// A flag file that describes every flag, and sets none. Each line that starts with a single
    /// `#` holds a value that the program has when nothing is given, so it can be uncommented with
    /// no effect and then edited. A flag for which there is no such line has only its description.
    ///
    /// ```
    /// use flagstone::Registry;
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// Connections at once.
    ///     pub Limit: u32 = 100, range(1..=1000);
    /// }
    ///
    /// let sample = Server::startup().sample_file()?;
    /// assert!(sample.contains("## Connections at once.\n") && sample.contains("\n#--limit=100\n"));
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If [`defaults`](Self::defaults) fails.
    pub fn sample_file(&self) -> Result<String, Error> {
        let mut defaults = Resolved::<R>::blank();
        self.plan.read_defaults(&mut defaults.work())?;
        let said = defaults.settings.written();
        Ok(crate::manual::sample::file::<R>(&|work, line| {
            *work.policy = defaults.settings.policy;
            work.log.copy_all(&said)?;
            Parser::new(work.log.reborrow(), R::TABLE.dialect.grammar()).file_text("", line)?;
            self.plan.ergonomics.resolve(work)
        }))
    }
}

impl Reading<'_> {
    /// The text that `flag` will have, and whether it is given, from `log` and all that is still to
    /// be read without the help of a flag. Errors there are reported in their turn.
    pub(super) fn look_ahead(
        &self,
        flag: FlagIndex,
        log: &Log<'_>,
    ) -> Result<(Vec<u8>, bool), Error> {
        let (sources, position) = (self.sources, self.position.get());
        Work::with_spare(self.spare, |ahead| {
            ahead.log.copy_all(&log.written())?;
            let is_open = |other| other > position && !sources.named_by_flags.contains(&other);
            sources.skim(ahead, &is_open);
            let _ = ahead.evaluate_and_compute();
            let view = ahead.view();
            let text = view.raw(flag).bytes().unwrap_or_default().to_vec();
            self.foreseen.borrow_mut().push((flag, text.clone()));
            Ok((text, view.state().is_given(flag)))
        })
    }

    /// Refuses a result in which a flag names another file than the one that was read for it.
    pub(super) fn check_foreseen(&self, view: &View<'_>) -> Result<(), Error> {
        let foreseen = self.foreseen.borrow();
        match foreseen
            .iter()
            .find(|(flag, text)| view.raw(*flag).bytes().unwrap_or_default() != text)
        {
            Some(&(flag, _)) => {
                let why = view.why(view.table.flag(flag));
                Err(error!(
                    Contradiction,
                    why.flag(),
                    "{why} comes too late, since that flag says where settings are read from"
                ))
            }
            None => Ok(()),
        }
    }
}

impl Sources {
    /// Reads the `chosen` sources, by their positions. Errors are passed over.
    pub(super) fn skim(&self, work: &mut Work<'_>, chosen: &dyn Fn(usize) -> bool) {
        let reading = Reading::new(self, work.spare);
        let _ = reading.read(work, chosen, &mut Failure::default(), true);
    }
}

/// Leaves a warning in `log` for each of the `errors`, and for each unknown name in a file that
/// the log keeps for a flag to decide on.
pub(super) fn forgive(log: &mut Log<'_>, errors: Vec<Error>) -> Result<(), Error> {
    let warning = |log: &mut Log<'_>, error: Error| {
        let text = log.keep(error.message().as_bytes())?;
        Ok(Entry::note(Action::Misspelt, text, Mark::program(Origin::File)))
    };
    for index in 0..log.entries.items().len() {
        let (written, entry) = (log.written(), log.entries.items()[index]);
        if (entry.action, entry.mark.medium) == (Action::Unknown, Medium::File) {
            let (name, source) = (written.name(&entry), written.source(entry.mark));
            let error = unknown_flag(log.table, log.table.dialect, name, source, true);
            log.entries.items_mut()[index] = warning(log, error)?;
        }
    }
    errors.into_iter().try_for_each(|error| warning(log, error).and_then(|entry| log.push(entry)))
}
