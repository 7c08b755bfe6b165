//! The values that a reload has read and only a restart can apply.
//!
//! They are entries at the end of a finished set's log, past all that was said, so no resolution
//! and no copy of the settings sees them.

use super::work::Work;
use super::{Explanation, View};
use crate::base::display;
use crate::error::Error;
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Mark};
use crate::rule::state::Decider;
use crate::table::{FlagInfo, Shown};
use core::fmt;

impl<'a> View<'a> {
    /// The value that the last reload has found for a flag, if that waits for a restart.
    /// [`Startup::reload`](crate::Startup::reload) has an example.
    pub fn waiting(&self, flag: FlagInfo) -> Option<Shown<'a>> {
        self.notice_own(flag);
        let entry = self.waiting_entry(flag.index)?;
        Some(self.written().show(entry))
    }

    /// In the order of their flags.
    pub(crate) fn waiting_entries(&self) -> &'a [Entry] {
        &self.entries[self.entries.partition_point(|entry| entry.action != Action::Waiting)..]
    }

    pub(crate) fn waiting_entry(&self, flag: FlagIndex) -> Option<&'a Entry> {
        let entries = self.waiting_entries();
        let entry = &entries[entries.binary_search_by_key(&flag.0, |entry| entry.flag.0).ok()?];
        self.still_waits(entry).then_some(entry)
    }

    /// A live write may have given the flag its waiting value since. Nothing tells that of a
    /// secret.
    pub(crate) fn still_waits(&self, entry: &Entry) -> bool {
        self.table.row(entry.flag).has(Attributes::SECRET)
            || self.written().show(entry).raw != self.raw(entry.flag)
    }

    /// The entry that would give `flag` its present value, and say where that is from.
    #[inline]
    pub(crate) fn as_entry(&self, flag: FlagIndex) -> Entry {
        let mark = match self.state().decider(flag) {
            Decider::Entry(entry) => self.entries[entry].mark,
            _ => Mark::program(self.origin_at(flag)),
        };
        Entry::new(Action::Set, flag, self.state().bits(flag), mark)
    }
}

impl Explanation<'_> {
    /// The line about a waiting value, with a line break in front, or nothing.
    pub(super) fn waiting_line(&self) -> impl fmt::Display {
        display(move |f| {
            let Some(entry) = self.view.waiting_entry(self.flag) else { return Ok(()) };
            let written = self.view.written();
            let setting = written.table.dialect.setting(written.show(entry));
            let source = written.source(entry.mark);
            write!(f, "\n  {setting} ({source}) waits for a restart")
        })
    }
}

impl Work<'_> {
    /// Adds waiting values to a finished set, in the order of their flags. They come in runs of
    /// entries whose text is in one view.
    pub(crate) fn add_waiting<'v>(
        &mut self,
        runs: impl IntoIterator<Item = (&'v View<'v>, impl Iterator<Item = Entry>)>,
    ) -> Result<(), Error> {
        let (first, text_len) = (self.log.entries.items().len(), self.log.text.items().len());
        for (from, entries) in runs {
            let values = entries.map(|entry| Entry { action: Action::Set, ..entry });
            self.log.copy_these(&from.written(), values)?;
        }
        for entry in &mut self.log.entries.items_mut()[first..] {
            entry.action = Action::Waiting;
        }
        self.repeat_notes(text_len);
        Ok(())
    }
}
