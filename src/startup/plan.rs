//! A start-up without its generics, so that a user's crate has next to nothing to compile.

use super::print::{self, NoticeKind, Requests, Say, Warn};
use super::sources::{Failure, ReadArguments, Sources, Words};
use crate::cell::Protection;
use crate::error::error;
use crate::install::{AnyRunning, Freeze, HasState, Installation, Reached};
use crate::manual::Manual;
use crate::meta::Role;
use crate::parse::Grammar;
use crate::resolve::ergonomics::KeptErgonomics;
use crate::resolve::log::Checkpoint;
use crate::resolve::work::Work;
use crate::{Error, Policy, Source, View};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{boxed::Box, string::String, vec::Vec};

/// Runs the program's `defaults` under a policy.
type Defaults = dyn Fn(Policy) -> OwnSettings + Send + Sync;

/// Adds what `defaults` has set to a blank set, or gives its error.
type OwnSettings = Box<dyn FnOnce(&mut Work<'_>) -> Result<(), Error>>;

/// The words that are handed back, and the proof of the freeze.
pub(super) type Success = (Words, Option<Reached>);

/// What a start-up needs of its registry.
#[derive(Clone, Copy)]
pub(super) struct Host {
    pub(super) running: &'static dyn AnyRunning,
    requests: Option<Requests>,
    manual: fn() -> Manual<'static>,
}

impl Host {
    #[inline]
    pub(super) fn of<R: HasState>() -> Self {
        let requests = const { Requests::of::<R>() };
        Self { running: R::running(), requests, manual: Manual::of::<R> }
    }
}

pub(super) struct Plan {
    pub(super) sources: Sources,
    pub(super) about: &'static str,
    /// What help says about the other sources.
    pub(super) notes: Vec<String>,
    pub(super) policy: Policy,
    pub(super) freeze: Option<Freeze>,
    pub(super) defaults: Option<Box<Defaults>>,
    pub(super) ergonomics: KeptErgonomics,
    warn: Warn,
    /// Whether the installed values came from this very plan.
    pub(super) has_started: AtomicBool,
}

impl Plan {
    #[inline(never)]
    pub(super) fn new(grammar: Grammar, arguments: ReadArguments, warn: Warn) -> Self {
        Self {
            sources: Sources::new(grammar, arguments),
            about: "",
            notes: Vec::new(),
            policy: Policy::Standard,
            freeze: Some(Freeze::new()),
            defaults: None,
            ergonomics: KeptErgonomics::NONE,
            warn,
            has_started: AtomicBool::new(false),
        }
    }

    /// Starts up, prints what there is to say, and exits unless all went well.
    #[inline(never)]
    pub(super) fn start_or_exit(&self, host: Host) -> Success {
        self.start(host, Some(&mut print::to_terminal)).unwrap_or_else(|failure| {
            print::stop((host.manual)().about(self.about), &self.notes, &failure)
        })
    }

    /// With someone to `say` things to, it is interactive.
    pub(super) fn start(&self, host: Host, say: Option<Say<'_>>) -> Result<Success, Box<Failure>> {
        let is_interactive = say.is_some();
        let defaults = self.run_defaults();
        let mut installation = Installation::begin(host.running);
        let mut work = installation.set().work((self.policy, &self.ergonomics));
        let words = self.read(&mut work, defaults, is_interactive)?;
        Ok((words, self.install(installation, host.requests.filter(|_| is_interactive), say)?))
    }

    /// Installs the set that has been read, and says what there is to say about it.
    #[inline(never)]
    fn install(
        &self,
        mut installation: Installation,
        requests: Option<Requests>,
        say: Option<Say<'_>>,
    ) -> Result<Option<Reached>, Box<Failure>> {
        let view = installation.set().view();
        requests.map_or(Ok(()), |requests| (requests.check)(&view))?;
        let freeze = self.freeze_for(&view, say.is_some())?;

        installation.finish(freeze.as_ref(), |view, level| {
            self.has_started.store(true, Relaxed);
            self.sources.note_start();
            let reached = freeze.map(|freeze| freeze.judge(view.table, level)).transpose();
            let Some(say) = say else { return Ok(reached?) };
            (self.warn)(view, say);
            if freeze.is_some_and(|freeze| level < freeze.wanted.min(freeze.normal())) {
                say(
                    NoticeKind::Warning,
                    &format_args!(
                        "the flags are frozen, but the system would not make their memory read-only"
                    ),
                );
            }
            let reached = reached?;
            requests.map_or(Ok(()), |requests| (requests.print)(view, say)).map(|()| reached)
        })?
    }

    /// Fills a blank set with only what the program's `defaults` gives.
    #[inline]
    pub(super) fn read_defaults(&self, work: &mut Work<'_>) -> Result<(), Error> {
        *work.policy = self.policy;
        self.run_defaults().map_or(Ok(()), |defaults| defaults(work))
    }

    /// Reads the sources into a set that is not to be installed.
    pub(super) fn resolve(&self, work: &mut Work<'_>) -> Result<Words, Box<Failure>> {
        *work.policy = self.policy;
        self.read(work, self.run_defaults(), false)
    }

    /// Whether `source` is sure to say what it said when this plan started the program.
    pub(super) fn is_as_at_start(&self, source: Source<'_>) -> bool {
        self.has_started.load(Relaxed) && self.sources.is_as_at_start(source)
    }

    /// It comes before any lock is taken, so that the program's function may do anything.
    fn run_defaults(&self) -> Option<OwnSettings> {
        self.defaults.as_ref().map(|defaults| self.sources.with_files(|| defaults(self.policy)))
    }

    fn read(
        &self,
        work: &mut Work<'_>,
        defaults: Option<OwnSettings>,
        is_interactive: bool,
    ) -> Result<Words, Box<Failure>> {
        work.log.roll_back(Checkpoint::START);
        let mut failure = Failure::default();
        if let Some(Err(error)) = defaults.map(|defaults| defaults(work)) {
            failure.add(error);
        }
        let sources = &self.sources;
        sources.with_files(|| sources.resolve(work, &self.ergonomics, failure, is_interactive))
    }

    /// The freeze that the program and its user have left. An interactive start-up warns of a
    /// shortfall where another would fail.
    fn freeze_for(&self, view: &View<'_>, is_interactive: bool) -> Result<Option<Freeze>, Error> {
        let Some(mut freeze) = self.freeze else { return Ok(None) };
        if let Some(switch) = view.table.role(Role::Freeze)
            && view.switch(Role::Freeze) == Some(false)
        {
            let switch = view.table.flag(switch);
            return match freeze.is_mandatory {
                true => Err(error!(
                    Protection,
                    switch,
                    "this program requires its freeze, so it refuses {}",
                    view.why(switch).line()
                )),
                false => Ok(None),
            };
        }
        if is_interactive {
            freeze.required.get_or_insert(Protection::Logical);
        }
        Ok(Some(freeze))
    }
}
