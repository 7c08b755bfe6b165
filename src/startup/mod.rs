//! A whole start-up in one call. This is the only layer that reads the process's arguments,
//! prints, or exits.

mod print;
mod sources;
mod started;

pub use started::Started;

pub(crate) use print::warn;

use crate::cell::Protection;
use crate::flag::Role;
use crate::install::{self, Freeze, Frozen, Reached, Stage};
use crate::settings::log::Checkpoint;
use crate::{Ergonomics, Error, FlagInfo, Policy, Rank, Registry, Resolved, Settings, View};
use sources::{Adjust, Failure, Sources, Words};
use std::boxed::Box;
use std::ffi::OsString;
use std::{format, string::String, vec::Vec};

type Defaults<R> = Box<dyn Fn(&mut Settings<R>) -> Result<(), Error> + Send + Sync>;

/// The choices of a start-up: [`Registry::startup`] begins with those of [`Registry::init`].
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
pub struct Startup<R: Registry> {
    sources: Sources,
    about: &'static str,
    /// What help says about the other sources.
    notes: Vec<String>,
    policy: Policy,
    freeze: Option<Freeze>,
    defaults: Option<Defaults<R>>,
    ergonomics: Option<Box<Adjust>>,
}

impl<R: Registry> Startup<R> {
    pub(crate) fn new() -> Self {
        Self {
            sources: Sources::new(),
            about: "",
            notes: Vec::new(),
            policy: Policy::Standard,
            freeze: Some(Freeze::new()),
            defaults: None,
            ergonomics: None,
        }
    }

    /// Gives the text that `--help` starts with.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Leaves `--help` to the program: it is then a flag like any other, or unknown.
    pub fn without_help(mut self) -> Self {
        self.sources.has_help = false;
        self
    }

    /// Accepts positional words, among the flags or after `--`.
    pub fn positionals(mut self) -> Self {
        self.sources.takes_positionals = true;
        self
    }

    /// Accepts positional words, and takes every word after the first as one too.
    pub fn stop_at_positional(mut self) -> Self {
        self.sources.stops_at_positional = true;
        self.positionals()
    }

    /// Hands unknown options back in [`Started::rest`], with the positional words.
    pub fn keep_unknown(mut self) -> Self {
        self.sources.keeps_unknown = true;
        self.positionals()
    }

    /// Reads these words in place of the process's arguments. Leave out the program's name.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.sources.arguments = Some(arguments.into_iter().map(Into::into).collect());
        self
    }

    /// Reads a string of options from an environment variable, which ranks below the command line.
    pub fn variable(self, name: &'static str) -> Self {
        self.variable_at(name, Rank::Environment)
    }

    /// Reads a string of options from an environment variable, at any rank.
    pub fn variable_at(mut self, name: &'static str, rank: Rank) -> Self {
        self.sources.option_variables.push(name);
        self.notes.push(format!("The variable {name} may hold more flags."));
        self.sources.add(move |parser, _| parser.rank(rank).variable(name));
        self
    }

    /// Reads one environment variable for each flag: `VM_HEAP_SIZE` with the prefix `VM_`.
    pub fn variables(mut self, prefix: &'static str) -> Self {
        self.notes
            .push(format!("Each flag may also be set by a variable: {prefix}NAME_IN_CAPITALS."));
        self.sources.add(move |mut parser, except| parser.variables(prefix, except));
        self
    }

    /// Reads a flag file, which must exist.
    #[cfg(feature = "files")]
    pub fn file(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        let path = path.into();
        self.sources.add(move |mut parser, _| parser.file(&path));
        self
    }

    /// Lets users name flag files: `--flagfile=PATH`, or `-XX:Flags=` and `-XX:VMOptionsFile=`.
    #[cfg(feature = "files")]
    pub fn flag_files(mut self) -> Self {
        let options = match R::DIALECT {
            crate::Dialect::HotSpot => "-XX:Flags=PATH or -XX:VMOptionsFile=PATH",
            crate::Dialect::Gnu => "--flagfile=PATH",
            crate::Dialect::Kernel => "flagfile=PATH",
        };
        self.notes.push(format!("{options} reads more flags from a file."));
        self.sources.allow_files = |parser| parser.flag_files();
        self
    }

    /// Lets the program add settings of its own first, such as defaults at [`Rank::Host`].
    pub fn defaults(
        self,
        defaults: impl Fn(&mut Settings<R>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self { defaults: Some(Box::new(defaults)), ..self }
    }

    /// Lets the program read a first resolution and propose values. See [`Ergonomics`].
    ///
    /// This and [`defaults`](Self::defaults) run under the registry's lock, so they must read what
    /// they are given and not call the registry.
    pub fn ergonomics(
        self,
        ergonomics: impl Fn(&mut Ergonomics<'_>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        Self { ergonomics: Some(Box::new(ergonomics)), ..self }
    }

    /// Chooses how conflicts are judged.
    pub fn policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// Chooses how to freeze. Unless it requires a level, `init` only warns of a shortfall.
    pub fn freeze(self, freeze: Freeze) -> Self {
        Self { freeze: Some(freeze), ..self }
    }

    /// Installs the values but leaves them open to change.
    pub fn without_freeze(self) -> Self {
        Self { freeze: None, ..self }
    }

    /// Parses, resolves, installs and freezes, and prints any warnings to standard error.
    ///
    /// After `--help` it exits with status 0. After errors it prints them and exits with status 2,
    /// or under `--flag-processing-mode=abort-on-error` aborts.
    pub fn init(&self) -> Started<R> {
        self.start(true)
            .unwrap_or_else(|failure| print::stop(R::TABLE, self.about, &self.notes, failure))
    }

    /// As [`init`](Self::init), but never prints or exits, and has no `--help`.
    /// [`Registry::current`] has the warnings.
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong. Nothing is installed then.
    pub fn try_init(&self) -> Result<Started<R>, Error> {
        self.start(false).map_err(Failure::into_error)
    }

    /// Reads the sources and resolves them, and installs nothing.
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong.
    pub fn resolve(&self) -> Result<Resolved<R>, Error> {
        let mut resolved = Resolved::blank();
        self.resolve_into(&mut resolved, false).map_err(Failure::into_error)?;
        Ok(resolved)
    }

    /// Reads the sources again, all or nothing. Returns the frozen flags that need a restart to
    /// take their new values. See [`Registry::reload`].
    ///
    /// # Errors
    ///
    /// With the first thing that is wrong. Nothing changes then.
    pub fn reload(&self) -> Result<Vec<FlagInfo>, Error> {
        let mut needs_restart = Vec::new();
        R::reload(&self.resolve()?, |flag| needs_restart.push(flag))?;
        Ok(needs_restart)
    }

    fn resolve_into(
        &self,
        resolved: &mut Resolved<R>,
        is_interactive: bool,
    ) -> Result<Words, Failure> {
        resolved.settings.log().roll_back(Checkpoint::START);
        resolved.settings.set_policy(self.policy);
        if let Some(defaults) = &self.defaults {
            defaults(&mut resolved.settings)?;
        }
        self.sources.resolve(resolved.work(), self.ergonomics.as_deref(), is_interactive)
    }

    fn start(&self, is_interactive: bool) -> Result<Started<R>, Failure> {
        let mut kept = R::running().0.lock();
        let kept = &mut *kept;
        // The first start-up works in the registry's own static, so nothing is cleared or moved.
        let mut second = (kept.stage != Stage::Idle).then(spare);
        let resolved = second.as_deref_mut().unwrap_or(&mut kept.resolved);
        let words = self.resolve_into(resolved, is_interactive)?;

        let view = resolved.view();
        if is_interactive {
            print::check_requests::<R>(&view)?;
        }
        let frozen = finish(&view, self.freeze, &mut kept.stage, is_interactive)?;
        if is_interactive {
            print::requested::<R>(&view)?;
        }
        if let Some(second) = second {
            kept.resolved = *second;
        }
        Ok(Started { words, frozen: frozen.map(Frozen::of) })
    }
}

/// Installs and freezes. An interactive start-up warns of a shortfall where another would fail.
fn finish(
    view: &View<'_>,
    freeze: Option<Freeze>,
    stage: &mut Stage,
    is_interactive: bool,
) -> Result<Option<Reached>, Error> {
    let mut freeze = freeze.filter(|_| view.switch(Role::Freeze) != Some(false));
    if let Some(freeze) = freeze.as_mut().filter(|_| is_interactive) {
        freeze.required.get_or_insert(Protection::Logical);
    }
    let reached = install::install(view, freeze.as_ref(), stage)?;
    install::report_stale_reads(view);
    if is_interactive {
        print::warnings(view, freeze.map(|freeze| (reached, freeze.wanted.min(freeze.normal()))));
    }
    freeze.map(|freeze| freeze.judge(view.table, reached)).transpose()
}

#[cold]
#[inline(never)]
fn spare<R: Registry>() -> Box<Resolved<R>> {
    Box::new(Resolved::blank())
}
