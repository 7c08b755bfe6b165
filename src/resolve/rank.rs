//! Gives each flag the entry that decides it, before any rule has run.

use super::View;
use super::log::Log;
use super::precedence::Precedence;
use super::work::Work;
use crate::base::{bitset, need};
use crate::error::{Error, no_room};
use crate::meta::{Attributes, EntryIndex, FlagIndex};
use crate::rule::Origin;
use crate::rule::entry::Action;
use crate::rule::gather::Gathering;
use crate::rule::state::Decider;
use crate::value::Repr;

impl Work<'_> {
    /// Lets the winning entry of each flag decide it, and links each entry to the one it replaces.
    #[cfg_attr(feature = "fast", inline(never))]
    pub(super) fn rank(&mut self) {
        let (rows, entries) = (self.log.table.parts.rows, self.log.entries.items_mut());
        let (slots, touched) = (&mut *self.slots, &mut *self.touched);
        let (mut order, mut attributes) = (Precedence::of(entries), Attributes::NONE);
        let mut is_notable = order.has(Origin::Forced);
        while let Some(index) = order.next(entries) {
            let entry = &mut entries[index];
            if !entry.is_value() {
                is_notable |= entry.action != Action::Reached;
                continue;
            }
            is_notable |= need::ALIASES.arises() && entry.alias.is_some();
            let (flag, row) = (entry.flag, &rows[entry.flag]);
            attributes = attributes.union(row.attributes);
            if !(need::CONSTANTS.arises() && row.has(Attributes::CONSTANT)) {
                entry.previous = slots[flag].entry.replace(EntryIndex::new(index));
                bitset::insert(touched, flag.get());
            }
        }
        self.outcome.attributes = attributes;
        self.outcome.is_notable |=
            is_notable || attributes.intersects(Attributes::CONSTANT | Attributes::DEPRECATED);
    }

    /// Lets each list that was given in parts make one value of them.
    pub(super) fn gather_lists(&mut self) -> Result<(), Error> {
        let Log { table, entries, text, .. } = &mut self.log;
        let is_text = |&flag: &FlagIndex| table.row(flag).repr == Repr::Span;
        for flag in FlagIndex::in_set(self.touched).filter(is_text) {
            let (slot, gathers_all_ranks) = (&mut self.slots[flag], table.gathers_all_ranks(flag));
            let list = Gathering {
                entries: *entries,
                text: *text,
                table_text: table.parts.text,
                slot,
                gathers_all_ranks,
            };
            table.object(flag).gather(list).map_err(|shortage| no_room(shortage.capacity()))?;
        }
        Ok(())
    }
}

impl View<'_> {
    /// Refuses two explicit values of one rank that differ.
    pub(super) fn check_repeats(&self) -> Result<(), Error> {
        for (index, entry) in self.entries.iter().enumerate() {
            let flag = entry.flag;
            if let Some(earlier) = entry.previous
                && let other = &self.entries[earlier]
                && other.mark.origin == entry.mark.origin
                && entry.mark.origin.is_explicit()
                && !self.state().same(flag, other.bits, entry.bits)
                && !self.table.kind(flag).list
            {
                let deciders = [Decider::Entry(earlier), Decider::Entry(EntryIndex::new(index))];
                return Err(self.disagreement(flag, deciders));
            }
        }
        Ok(())
    }
}
