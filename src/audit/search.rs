//! Looks for settings that resolve and reach a goal, or shows that there are none.
//!
//! Each step runs the resolver on the decisions so far. If that misses, some flag that had a say
//! is tried with each of its values; a flag that turns out to be blameless is dropped at once.

use super::blame::{Blame, Blamed, Culprits, Decisions, Undecided};
use super::domain;
use super::domain::Domain;
use super::lab::{Lab, Setting, unlocked};
use crate::Error;
use crate::meta::{FlagIndex, RuleIndex};
use std::vec::Vec;

/// The resolutions that one search may run unless it is told otherwise.
pub(super) const BUDGET: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Resolves,
    On(FlagIndex),
    Fires(RuleIndex),
}

#[derive(PartialEq)]
pub(super) enum Discovery {
    Found(Vec<Setting>),
    Impossible,
    NotFound,
}

/// Why a search stops before it has refuted its decisions.
enum SearchEnd {
    Found(Vec<Setting>),
    OutOfBudget,
}

/// A registry, and the values to try for each of its flags.
pub(super) struct Explorer {
    pub(super) lab: Lab,
    pub(super) domains: Vec<Domain>,
}

impl Explorer {
    pub(super) fn new(mut lab: Lab, samples: &[Setting]) -> Self {
        Self { domains: domain::survey(&mut lab, samples), lab }
    }

    pub(super) fn search(&mut self, goal: Goal, budget: usize) -> Discovery {
        let (lab, domains) = (&mut self.lab, &self.domains);
        match (Search { lab, domains, goal, budget, decisions: Decisions::new() }).refute() {
            Err(SearchEnd::Found(settings)) => Discovery::Found(settings),
            Ok(Culprits { is_doubtful: false, .. }) => Discovery::Impossible,
            _ => Discovery::NotFound,
        }
    }
}

struct Search<'a> {
    lab: &'a mut Lab,
    domains: &'a [Domain],
    goal: Goal,
    budget: usize,
    decisions: Decisions,
}

impl Search<'_> {
    /// Shows that nothing can be added to the decisions to reach the goal.
    fn refute(&mut self) -> Result<Culprits, SearchEnd> {
        let blamed = match self.attempt()? {
            Ok(()) => self.blame_goal(),
            Err(error) => match Blame::new(self.lab, &self.decisions).failure(&error) {
                Some(blamed) => blamed,
                None => return self.placate(&error),
            },
        };
        blamed.or_else(|Undecided(flag)| self.branch(flag))
    }

    /// Resolves the decisions, and stops the search if that reaches the goal.
    fn attempt(&mut self) -> Result<Result<(), Error>, SearchEnd> {
        self.budget = self.budget.checked_sub(1).ok_or(SearchEnd::OutOfBudget)?;
        let is_left_alone = |gate| matches!(self.decisions.get(&gate), Some(None));
        let line = unlocked(self.decisions.values().flatten(), is_left_alone);
        match self.lab.resolve(&line) {
            Ok(()) if self.is_at_goal() => Err(SearchEnd::Found(line)),
            result => Ok(result),
        }
    }

    fn is_at_goal(&self) -> bool {
        match self.goal {
            Goal::Resolves => true,
            Goal::On(flag) => self.lab.state().bits(flag) == 1,
            Goal::Fires(rule) => self.lab.state().fires(rule),
        }
    }

    fn blame_goal(&self) -> Blamed {
        let mut blame = Blame::new(self.lab, &self.decisions);
        match self.goal {
            Goal::Resolves => Ok(Culprits::default()),
            Goal::On(flag) => blame.value(flag),
            Goal::Fires(rule) => blame.rule(rule),
        }
    }

    fn branch(&mut self, flag: FlagIndex) -> Result<Culprits, SearchEnd> {
        let domain = &self.domains[flag];
        let mut choices: Vec<_> = domain.distinct().iter().cloned().map(Some).collect();
        // The value that it has now is the least likely to help.
        let present = self.lab.view().raw(flag);
        choices.sort_by_key(|choice| choice.as_ref().is_some_and(|it| it.raw() == present));
        choices.extend((!domain.is_transparent).then_some(None));

        let mut all = Culprits { is_doubtful: !domain.is_complete, ..Culprits::default() };
        for choice in choices {
            self.decisions.insert(flag, choice);
            let mut culprits = self.refute()?;
            self.decisions.remove(&flag);
            if !culprits.flags.remove(&flag) {
                return Ok(culprits);
            }
            all = all.and(culprits);
        }
        Ok(all)
    }

    /// A constraint has refused, and what it read is not known. So this tries the other values of
    /// its flag, and then one more setting of any flag.
    fn placate(&mut self, error: &Error) -> Result<Culprits, SearchEnd> {
        // If the rules had run by then, they may rule the goal out whatever the constraint says.
        if error.kind() == crate::ErrorKind::Constraint && !self.is_at_goal() {
            return self.blame_goal().or_else(|Undecided(flag)| self.branch(flag));
        }
        let (domains, refused) = (self.domains, error.flag().map(|flag| flag.index));
        let own = refused.into_iter().flat_map(|flag| &domains[flag].values);
        let others = domains.iter().flat_map(|domain| &domain.values);
        for setting in own.chain(others) {
            let (flag, saved) = (setting.index(), self.decisions.clone());
            let is_new = self.decisions.insert(flag, Some(setting.clone())).is_none();
            // Getting past this refusal to another is progress, and is followed up.
            let next = self.attempt()?.err().and_then(|error| error.flag());
            if is_new && next.is_some_and(|next| Some(next.index) > refused && next.index != flag) {
                self.refute()?;
            }
            self.decisions = saved;
        }
        Ok(Culprits { flags: self.decisions.keys().copied().collect(), is_doubtful: true })
    }
}
