//! A batch of settings as live writes. One that would do nothing is refused, under every policy.

use super::revision::Revision;
use crate::error::{Error, constancy, error, unknown_flag};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::log::Written;
use crate::resolve::work::Work;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::rule::solver::{Clash, Conflict};
use crate::table::FlagInfo;

impl Revision<'_> {
    /// Puts the values of `batch` in the place of any earlier live writes to their flags.
    pub(crate) fn write(&mut self, batch: &Written<'_>) -> Result<(), Error> {
        self.write_and_reset(batch, core::iter::empty())
    }

    /// Also takes back the live writes to `resets`.
    #[inline]
    pub(super) fn write_and_reset(
        &mut self,
        batch: &Written<'_>,
        resets: impl Iterator<Item = FlagIndex>,
    ) -> Result<(), Error> {
        let freedom = self.freedom;
        let writes = batch.entries.iter().filter(|entry| freedom.takes_effect(entry));
        let flags = writes.map(|entry| entry.flag);
        self.carry_over_except(flags.clone().chain(resets))?;

        if batch.entries.windows(2).all(|pair| pair[0].mark.origin == pair[1].mark.origin) {
            self.add(batch)?;
        } else {
            self.add_winners(batch)?;
        }
        self.resolve(None)?;
        flags.into_iter().try_for_each(|flag| self.check_stands(flag))
    }

    /// The error for a value that could not even be parsed. A guess at a frozen secret has the same
    /// one as any other.
    pub(crate) fn refusal(&self, error: Error) -> Error {
        let is_guess = |flag: &FlagInfo| flag.has(Attributes::SECRET);
        let fixed =
            error.flag().filter(is_guess).and_then(|flag| self.check_can_change(flag).err());
        fixed.unwrap_or(error)
    }

    /// Adds the entries of `batch` in their order. Each must be able to take effect.
    fn add(&mut self, batch: &Written<'_>) -> Result<(), Error> {
        let freedom = self.freedom;
        batch.entries.iter().try_for_each(|entry| self.admit(batch, entry))?;
        self.next
            .log
            .copy(batch, |entry| freedom.takes_effect(&entry).then_some(entry.at(Origin::Live)))
    }

    /// Live writes have one rank, so a batch of several ranks is first ranked by itself.
    fn add_winners(&mut self, batch: &Written<'_>) -> Result<(), Error> {
        Work::with_spare(self.next.spare, |ranked| {
            ranked.log.copy_all(batch)?;
            ranked.rank_alone()?;
            let view = ranked.view();
            for (index, &entry) in view.entries.iter().enumerate() {
                let winner = entry.is_value().then(|| view.slots[entry.flag].entry).flatten();
                let entry = match winner {
                    Some(winner) if winner.get() != index => continue,
                    Some(_) => Entry { action: Action::Set, ..entry },
                    None => entry,
                };
                self.add(&Written { entries: &[entry], ..view.written() })?;
            }
            Ok(())
        })
    }

    fn admit(&self, batch: &Written<'_>, entry: &Entry) -> Result<(), Error> {
        let table = self.now.table;
        match entry.action {
            Action::Unknown => {
                let (name, source) = (batch.name(entry), batch.source(entry.mark));
                Err(unknown_flag(table, table.dialect, name, source, true))
            }
            Action::Retired | Action::Misspelt | Action::Injected | Action::Untrusted => {
                Err(error!(UnknownFlag, None, "{}", batch.names_no_flag(entry)))
            }
            Action::Reached | Action::Waiting => Ok(()),
            Action::Set | Action::Append | Action::Joined | Action::Misused => {
                let flag = table.flag(entry.flag);
                // Naming the value that a flag has changes nothing, but would confirm a guess.
                let is_harmless = entry.is_value()
                    && !flag.has(Attributes::SECRET)
                    && batch.show(entry).raw == self.now.raw(flag.index);
                if is_harmless { Ok(()) } else { self.check_can_change(flag) }
            }
        }
    }

    pub(super) fn check_can_change(&self, flag: FlagInfo) -> Result<(), Error> {
        if flag.has(Attributes::CONSTANT) {
            Err(error!(ReadOnly, flag, "{}", constancy(flag)))
        } else if self.freedom.can_change(flag.index) {
            Ok(())
        } else {
            Err(error!(
                Frozen,
                flag, "{flag} is frozen; only live flags can change without a restart"
            ))
        }
    }

    /// Refuses a write that a lenient policy has let a rule override.
    fn check_stands(&self, flag: FlagIndex) -> Result<(), Error> {
        let next = self.next.view();
        let state = next.state();
        if state.gives_present(flag, state.unruled(flag)) {
            return Ok(());
        }
        let deciders = [state.decider(flag), state.unruled(flag)];
        Err(next.contradiction(Conflict { clash: Clash::Disagreement, flag, deciders }))
    }
}
