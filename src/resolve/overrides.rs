//! A few more settings on top of a set that has been resolved.

use super::View;
use super::ergonomics::KeptErgonomics;
use super::log::Written;
use super::revise::Basis;
use super::work::Work;
use crate::error::{Error, error};
use crate::rule::Origin;
use crate::rule::entry::Entry;

impl Work<'_> {
    /// Makes this blank set what `base` would be, had it been given `overrides` last of all.
    #[inline]
    pub(crate) fn overlay(
        &mut self,
        base: &View<'_>,
        overrides: &Written<'_>,
        ergonomics: &KeptErgonomics,
    ) -> Result<(), Error> {
        let is_overridden = |flag| overrides.values().any(|entry| entry.flag == flag);
        self.log.fill(&base.written())?;
        self.log.retain(|entry| match entry.mark.origin {
            // Revising takes each of these from `base` again, unless its inputs have changed.
            Origin::Computed => false,
            Origin::Override | Origin::Live => !(entry.is_value() && is_overridden(entry.flag)),
            _ => true,
        });
        // Their own ranks order them, and then they all have the highest.
        for entry in overrides.by_precedence() {
            let one = Written { entries: core::slice::from_ref(entry), ..*overrides };
            self.log.copy(&one, |entry| Some(entry.at(Origin::Override)))?;
        }
        self.revise(Basis { earlier: base, fresh: None, ergonomics })?;

        let view = self.view();
        let is_lost = |entry: &&Entry| {
            view.origin_at(entry.flag) == Origin::Forced
                && view.given(entry.flag) != Some(view.raw(entry.flag))
        };
        match overrides.values().find(is_lost).map(|entry| view.table.flag(entry.flag)) {
            Some(flag) => {
                Err(error!(Contradiction, flag, "{flag} cannot be overridden: {}", view.why(flag)))
            }
            None => Ok(()),
        }
    }
}
