//! A whole start-up in one call. This is the only layer that reads the process's arguments,
//! prints, or exits.

mod arguments;
mod check;
#[cfg(feature = "operate")]
mod durable;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "files")]
mod location;
mod notice;
#[cfg(feature = "operate")]
mod operate;
mod plan;
mod print;
mod sources;
mod started;

#[cfg(feature = "files")]
pub use location::Location;
pub use notice::Notice;
pub use print::NoticeKind;
pub use started::Started;

#[cfg(all(feature = "console", unix))]
pub(crate) use durable::lock_folder;

use crate::install::{self, Freeze, Frozen, HasState};
use crate::parse::Grammar;
use crate::resolve::ergonomics::KeptErgonomics;
use crate::{Ergonomics, Error, FlagInfo, Policy, Rank, Resolved, Settings, Source};
use core::{fmt, marker::PhantomData};
use plan::{Host, Plan};
use sources::{Arguments, ReadArguments};
use std::{boxed::Box, ffi::OsString, format, sync::Arc, vec::Vec};

/// The choices of a start-up: [`Registry::startup`](crate::Registry::startup) begins with those of
/// [`Registry::init`](crate::Registry::init).
///
/// Keep it, and [`reload`](Self::reload) reads the same sources again.
///
/// ```
/// use flagstone::{Flag, Registry};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let started = Vm::startup()
///     .about("Usage: vm [flags] SCRIPT [arguments]")
///     .variable("VM_OPTIONS")
///     .variables("VM_")
///     .stop_at_positional()
///     .arguments(["--markers=8", "main.js", "--fast"])
///     .init();
///
/// assert_eq!(Markers::get(), 8);
/// assert!(started.positionals().eq(["main.js", "--fast"]));
/// ```
#[must_use]
pub struct Startup<R: HasState> {
    plan: Plan,
    registry: PhantomData<fn() -> R>,
}

impl<R: HasState> Startup<R> {
    pub(crate) fn new() -> Self {
        install::expect_differences();
        Self::reading(
            const { R::TABLE.get().dialect.grammar() },
            sources::read_lasting,
            print::warnings,
        )
    }

    /// For a start-up that is not kept. Nothing can reload it, so it need not copy the arguments.
    pub(crate) fn plain() -> Self {
        let grammar = const { R::TABLE.get().dialect.grammar().for_arguments() };
        Self::reading(
            grammar,
            sources::read_once,
            const { print::warnings_of_arguments(R::TABLE.get()) },
        )
    }

    fn reading(grammar: Grammar, arguments: ReadArguments, warn: print::Warn) -> Self {
        Self { plan: Plan::new(grammar, arguments, warn), registry: PhantomData }
    }

    /// Gives the text that `--help` starts with.
    pub fn about(mut self, about: &'static str) -> Self {
        self.plan.about = about;
        self
    }

    /// Leaves `--help` to the program: it is then a flag like any other, or unknown.
    pub fn without_help(mut self) -> Self {
        self.plan.sources.has_help = false;
        self
    }

    /// Accepts positional words, among the flags or after `--`.
    pub fn positionals(mut self) -> Self {
        self.plan.sources.takes_positionals = true;
        self
    }

    /// Accepts positional words, and takes every word after the first as one too.
    pub fn stop_at_positional(mut self) -> Self {
        self.plan.sources.stops_at_positional = true;
        self.positionals()
    }

    /// Hands unknown options back in [`Started::rest`], with the positional words. That includes
    /// those in variables and option files.
    pub fn keep_unknown(mut self) -> Self {
        self.plan.sources.keeps_unknown = true;
        self.positionals()
    }

    /// Reads these words in place of the process's arguments. Leave out the program's name.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.plan.sources.arguments =
            Arguments::Given(arguments.into_iter().map(Into::into).collect());
        *self.plan.has_started.get_mut() = false;
        self
    }

    /// Reads a string of options from an environment variable, which ranks below the command line.
    pub fn variable(self, name: &'static str) -> Self {
        self.variable_at(name, Rank::Environment)
    }

    /// Reads a string of options from an environment variable, at any rank.
    pub fn variable_at(mut self, name: &'static str, rank: Rank) -> Self {
        self.plan.sources.option_variables.push(name);
        self.plan.notes.push(format!("The variable {name} may hold more flags."));
        self.plan.sources.add(move |parser, _| parser.rank(rank).variable(name));
        self
    }

    /// Reads one environment variable for each flag: `VM_HEAP_SIZE` with the prefix `VM_`.
    pub fn variables(mut self, prefix: &'static str) -> Self {
        self.plan
            .notes
            .push(format!("Each flag may also be set by a variable: {prefix}NAME_IN_CAPITALS."));
        self.plan.sources.add(move |mut parser, reading| {
            parser.variables(prefix, &reading.sources.option_variables)
        });
        self
    }

    /// Lets the program add settings of its own first, such as defaults at [`Rank::Host`].
    pub fn defaults(
        mut self,
        defaults: impl Fn(&mut Settings<R>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.plan.sources.remember_files();
        self.plan.defaults = Some(Box::new(move |policy| {
            let mut settings = Settings::new();
            settings.set_policy(policy);
            let result = defaults(&mut settings);
            Box::new(move |work| {
                *work.policy = settings.policy;
                result.and_then(|()| work.log.copy_all(&settings.written()))
            })
        }));
        self
    }

    /// Lets the program read a first resolution and propose values. See [`Ergonomics`].
    ///
    /// It runs again for each later change to a flag that it has read, and must not write flags.
    pub fn ergonomics(
        mut self,
        ergonomics: impl Fn(&mut Ergonomics<'_>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.plan.ergonomics = KeptErgonomics::new(Arc::new(ergonomics));
        self
    }

    /// Chooses how conflicts are judged.
    pub fn policy(mut self, policy: Policy) -> Self {
        self.plan.policy = policy;
        self
    }

    /// Chooses how to freeze. Unless it requires a level, `init` only warns of a shortfall.
    pub fn freeze(mut self, freeze: Freeze) -> Self {
        self.plan.freeze = Some(freeze);
        self
    }

    /// Installs the values but leaves them open to change.
    pub fn without_freeze(mut self) -> Self {
        self.plan.freeze = None;
        self
    }

    /// Parses, resolves, installs and freezes, and prints any warnings to standard error.
    ///
    /// After `--help` it exits with status 0. After errors it prints them and exits with status 2,
    /// or under `--flag-processing-mode=abort-on-error` aborts.
    pub fn init(&self) -> Started<R> {
        Started::of(self.plan.start_or_exit(Host::of::<R>()))
    }

    /// As [`init`](Self::init), but never prints or exits, and has no `--help`.
    /// [`Registry::current`](crate::Registry::current) has the warnings.
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong. Nothing is installed then, with one exception that the
    /// error states: if the system or a hook refuses to protect the memory at the last step, the
    /// values are installed and logically frozen.
    pub fn try_init(&self) -> Result<Started<R>, Error> {
        self.plan
            .start(Host::of::<R>(), None)
            .map(Started::of)
            .map_err(|failure| failure.into_error())
    }

    /// Reads the sources and resolves them, and installs nothing.
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong.
    pub fn resolve(&self) -> Result<Resolved<R>, Error> {
        let mut resolved = Resolved::blank();
        self.plan.resolve(&mut resolved.work()).map_err(|failure| failure.into_error())?;
        resolved.ergonomics = self.plan.ergonomics.clone();
        Ok(resolved)
    }

    /// Reads the sources again, all or nothing. Returns the flags that need a restart to take their
    /// new values. See [`Registry::reload`](crate::Registry::reload).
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
    /// let file = tempfile::NamedTempFile::new()?;
    /// let startup = Server::startup().file(file.path()).arguments([""; 0]);
    /// startup.try_init()?;
    ///
    /// std::fs::write(&file, "limit = 60\nport = 81")?;
    /// let port = Server::info::<Port>();
    /// assert_eq!((startup.reload()?, Limit::get(), Port::get()), (vec![port], 60, 80));
    /// assert_eq!(Server::current().view().waiting(port).unwrap().to_string(), "81");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong, or if a file looks half written. Nothing changes then.
    pub fn reload(&self) -> Result<Vec<FlagInfo>, Error> {
        #[cfg(feature = "operate")]
        let _occasion = install::operate::Occasion::begin(install::operate::Cause::Reload, None);
        #[cfg(feature = "operate")]
        let _turn = self.plan.sources.turn.lock();
        let mut needs_restart = Vec::new();
        let is_as_at_start = |source: Source<'_>| self.plan.is_as_at_start(source);
        install::reload(R::running(), &self.resolve()?.view(), &is_as_at_start, &mut |flag| {
            needs_restart.push(flag)
        })?;
        Ok(needs_restart)
    }
}

/// Shows the choices that are not functions.
impl<R: HasState> fmt::Debug for Startup<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { policy, freeze, .. } = &self.plan;
        f.debug_struct("Startup")
            .field("policy", policy)
            .field("freeze", freeze)
            .finish_non_exhaustive()
    }
}

impl<R: HasState> Started<R> {
    fn of((words, reached): plan::Success) -> Self {
        Self {
            words: started::OwnedWords(core::mem::ManuallyDrop::new(words)),
            frozen: reached.map(Frozen::of),
        }
    }
}
