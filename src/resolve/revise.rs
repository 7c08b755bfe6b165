//! Resolving a set that differs a little from one that has been resolved and checked already.
//!
//! The result is what a first resolution would give, but the program's ergonomics, checks and
//! constraints run only if the difference can affect them.

use super::ergonomics::{KeptErgonomics, is_proposal};
use super::log::{Checkpoint, Log, Written};
use super::notes::{Reads, Topic};
use super::work::Work;
use super::{Ergonomics, View};
use crate::error::{Error, error};
use crate::meta::{Attributes, EntryIndex, FlagIndex};
use crate::rule::Origin;
use crate::rule::entry::Entry;
use crate::rule::solver::{Clash, Conflict};
use crate::rule::state::Decider;

/// What a revision starts from.
#[derive(Clone, Copy)]
pub(crate) struct Basis<'a> {
    /// The set that is to be replaced.
    pub(crate) earlier: &'a View<'a>,
    /// In a reload, what the sources give now. The log's proposals are then from this set.
    pub(crate) fresh: Option<&'a View<'a>>,
    pub(crate) ergonomics: &'a KeptErgonomics,
}

impl Work<'_> {
    /// The whole resolution of a log that still holds what ergonomics last proposed.
    pub(crate) fn revise(&mut self, basis: Basis<'_>) -> Result<(), Error> {
        let (said, proposer) = (self.log.checkpoint(), basis.fresh.unwrap_or(basis.earlier));
        // A reload computes every default again, since the machine may have changed too.
        let trial = self.evaluate_and_compute_since(basis.fresh.is_none().then_some(basis.earlier));
        let had_ergonomics = proposer.outcome.had_ergonomics;
        let changed = had_ergonomics
            .then(|| proposer.noted(Topic::ReadByErgonomics).differing(proposer, &self.view()))
            .flatten();
        match (basis.ergonomics.get(), changed) {
            // A conflict may be with a proposal that ergonomics would no longer make.
            (Some(ergonomics), _) if changed.is_some() || trial.is_err() || !had_ergonomics => {
                self.log.roll_back(said);
                self.propose_again(basis, ergonomics)?;
            }
            (None, Some(flag)) if basis.fresh.is_none() => {
                trial?;
                let flag = self.log.table.flag(flag);
                return Err(error!(
                    Constraint,
                    flag,
                    "{flag} cannot change: ergonomics has read it, and only that of a `Startup` can run again"
                ));
            }
            _ => {
                trial?;
                self.keep_proposals_of(proposer);
            }
        }
        self.check_since(Some(basis.earlier))
    }

    /// Notes that the ergonomics of `proposer` stands for this set too.
    pub(crate) fn keep_proposals_of(&mut self, proposer: &View<'_>) {
        if proposer.outcome.had_ergonomics {
            self.outcome.had_ergonomics = true;
            for topic in [Topic::ReadByErgonomics, Topic::Outdated] {
                self.note_again(topic, proposer.noted(topic));
            }
            self.note_outdated(&proposer.written());
        }
    }

    /// Runs ergonomics on the first resolution that a start-up would show it, and evaluates with
    /// its proposals for the flags that can change.
    fn propose_again(
        &mut self,
        basis: Basis<'_>,
        ergonomics: &dyn Fn(&mut Ergonomics<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (table, frozen) = (self.log.table, self.frozen);
        let can_change =
            |entry: &Entry| frozen.is_none() || table.row(entry.flag).has(Attributes::LIVE);
        let is_derived =
            |entry: &Entry| is_proposal(entry) || entry.mark.origin == Origin::Computed;
        self.with_proposals(&mut |work, said| {
            said.copy_all(&work.log.written())?;
            work.log.refill(&said.written(), |entry| !is_derived(entry))?;
            work.frozen = None;
            work.evaluate_and_compute()?;
            work.with_proposals(&mut |work, proposals| {
                let reads = work.ask(&mut |first| ergonomics(first), proposals)?;
                let proposals = proposals.written();
                work.log
                    .refill(&said.written(), |entry| !(is_derived(entry) && can_change(entry)))?;
                work.log.copy_if(&proposals, can_change)?;
                work.frozen = frozen;
                work.evaluate_and_compute()?;
                work.view().check_forced(&proposals, &reads, basis)?;
                work.note_ergonomics(reads);
                work.note_outdated(&proposals);
                Ok(())
            })
        })
    }

    /// Notes each frozen flag that start-up's proposals and `proposals` do not agree on.
    fn note_outdated(&mut self, proposals: &Written<'_>) {
        let Some(frozen) = self.frozen.map(View::written) else { return };
        let all = frozen.entries.iter().chain(proposals.entries);
        for flag in all.filter(|entry| is_proposal(entry)).map(|entry| entry.flag) {
            let [then, now] =
                [&frozen, proposals].map(|log| log.proposal(flag).map(|entry| log.show(entry).raw));
            if then != now
                && !frozen.table.row(flag).has(Attributes::LIVE)
                && !self.view().noted(Topic::Outdated).contains(flag)
            {
                self.note_flag(Topic::Outdated, flag);
            }
        }
    }
}

impl View<'_> {
    /// Refuses a write that ergonomics would correct: by forcing a value in the place of a live
    /// write that it has read, or another value on a frozen flag.
    fn check_forced(
        &self,
        proposals: &Written<'_>,
        reads: &Reads,
        basis: Basis<'_>,
    ) -> Result<(), Error> {
        let flags = proposals.entries.iter().map(|entry| entry.flag);
        for forced in flags.filter_map(|flag| proposals.proposal(flag)) {
            let (value, state) = (proposals.show(forced), self.state());
            let (flag, index) = (value.flag, value.flag.index);
            if forced.mark.origin != Origin::Forced || value.raw == self.raw(index) {
                continue;
            }
            let is_forced = |entry: &Entry| entry.flag == forced.flag && is_proposal(entry);
            if self.outcome.is_frozen && !flag.has(Attributes::LIVE) {
                // A reload reports such a flag as one that needs a restart.
                let was_forced_so =
                    self.written().proposal(index).map(|old| self.written().show(old).raw);
                if basis.fresh.is_none() && was_forced_so != Some(value.raw) {
                    let setting = self.table.dialect.setting(value);
                    return Err(error!(
                        Frozen,
                        flag, "{flag} is frozen, but ergonomics would force {setting}"
                    ));
                }
            } else if self.origin_at(index) == Origin::Live
                && reads.contains(index)
                && let Some(entry) = self.written().entries.iter().rposition(is_forced)
            {
                let deciders = [Decider::Entry(EntryIndex::new(entry)), state.decider(index)];
                let conflict = Conflict { clash: Clash::Disagreement, flag: index, deciders };
                return Err(self.contradiction(conflict));
            }
        }
        Ok(())
    }
}

impl<'a> Written<'a> {
    /// The one that counts of what ergonomics has proposed or forced for `flag`.
    fn proposal(&self, flag: FlagIndex) -> Option<&'a Entry> {
        self.values_of(flag).filter(|entry| is_proposal(entry)).last()
    }
}

impl Log<'_> {
    /// Starts over with the entries of another log that are to be `kept`.
    fn refill(&mut self, from: &Written<'_>, kept: impl Fn(&Entry) -> bool) -> Result<(), Error> {
        self.roll_back(Checkpoint::START);
        self.copy_if(from, kept)
    }
}
