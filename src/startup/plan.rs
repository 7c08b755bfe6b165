//! A start-up without its generics, so that a user's crate has next to nothing to compile.

use super::print;
use super::print::Requests;
use super::sources::{Adjust, Failure, Sources, Words};
use crate::cell::Protection;
use crate::install::{AnyRunning, Freeze, HasState, Reached, Stage};
use crate::meta::Role;
use crate::parse::Grammar;
use crate::resolve::work::Work;
use crate::table::Table;
use crate::{Error, Policy, View, install};
use std::{boxed::Box, string::String, vec::Vec};

type Defaults = dyn Fn(&mut Work<'_>) -> Result<(), Error> + Send + Sync;

/// The words that are handed back, and the proof of the freeze.
pub(super) type Outcome = (Words, Option<Reached>);

/// What a start-up needs of its registry.
#[derive(Clone, Copy)]
pub(super) struct Host {
    table: &'static Table,
    running: &'static AnyRunning,
    requests: Option<Requests>,
}

impl Host {
    #[inline]
    pub(super) fn of<R: HasState>() -> Self {
        let requests = const { Requests::of::<R>() };
        Self { table: R::TABLE, running: R::running().erased(), requests }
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
    pub(super) ergonomics: Option<Box<Adjust>>,
}

impl Plan {
    #[inline(never)]
    pub(super) fn new(grammar: Grammar) -> Self {
        Self {
            sources: Sources::new(grammar),
            about: "",
            notes: Vec::new(),
            policy: Policy::Standard,
            freeze: Some(Freeze::new()),
            defaults: None,
            ergonomics: None,
        }
    }

    /// Starts up, prints what there is to say, and exits unless all went well.
    #[inline(never)]
    pub(super) fn start_or_exit(&self, host: Host) -> Outcome {
        self.start(host, true)
            .unwrap_or_else(|failure| print::stop(host.table, self.about, &self.notes, failure))
    }

    pub(super) fn start(&self, host: Host, is_interactive: bool) -> Result<Outcome, Failure> {
        let mut guard = host.running.lock();
        let kept = &mut *guard;
        // A plain first start-up works in the registry's own static, so nothing is moved.
        if kept.stage == Stage::Idle && self.defaults.is_none() && self.ergonomics.is_none() {
            let work = &mut kept.resolved.work();
            let words = self.resolve(work, is_interactive)?;
            return Ok((words, self.finish(host, &work.view(), &mut kept.stage, is_interactive)?));
        }
        // The program's closures may call the registry, so they run without its lock.
        let spare = kept.resolved.work().spare;
        drop(guard);
        Work::with_spare(spare, |work| {
            let words = self.resolve(work, is_interactive)?;
            let mut kept = host.running.lock();
            let reached = self.finish(host, &work.view(), &mut kept.stage, is_interactive)?;
            kept.resolved.work().become_copy_of(&work.view(), *work.policy)?;
            Ok((words, reached))
        })
    }

    pub(super) fn resolve(
        &self,
        work: &mut Work<'_>,
        is_interactive: bool,
    ) -> Result<Words, Failure> {
        work.log.roll_back(crate::resolve::log::Checkpoint::START);
        *work.policy = self.policy;
        if let Some(defaults) = &self.defaults {
            defaults(work)?;
        }
        self.sources.resolve(work, self.ergonomics.as_deref(), is_interactive)
    }

    /// Installs and freezes. An interactive start-up warns of a shortfall where another would fail.
    fn finish(
        &self,
        host: Host,
        view: &View<'_>,
        stage: &mut Stage,
        is_interactive: bool,
    ) -> Result<Option<Reached>, Error> {
        let requests = host.requests.filter(|_| is_interactive);
        requests.map_or(Ok(()), |requests| (requests.check)(view))?;

        let mut freeze = self.freeze.filter(|_| view.switch(Role::Freeze) != Some(false));
        if let Some(freeze) = freeze.as_mut().filter(|_| is_interactive) {
            freeze.required.get_or_insert(Protection::Logical);
        }
        let level = install::install(view, freeze.as_ref(), stage)?;
        install::report_stale_reads(view);
        if is_interactive {
            print::warnings(view, freeze.map(|freeze| (level, freeze.wanted.min(freeze.normal()))));
        }
        let reached = freeze.map(|freeze| freeze.judge(view.table, level)).transpose()?;

        if let Some(requests) = requests {
            (requests.print)(view);
        }
        Ok(reached)
    }
}
