//! Takes out of a log what the program has set and then set again, so that repeating a setter
//! neither fills a store nor slows it down. What users have typed all stays, to be explained.

use super::log::Log;
use crate::base::bitset;
use crate::meta::row::store_span;
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Medium};
use core::ops::Range;

impl Log<'_> {
    /// Drops what the last entry replaces, if the program has set that one.
    pub(crate) fn drop_replaced(&mut self) {
        let Some(&last) = self.entries.items().last().filter(|last| is_by_program(last)) else {
            return;
        };
        // The set spares a search of the log for each flag that is set once.
        let was_set = bitset::contains(self.set_by_program, last.flag.get());
        bitset::insert(self.set_by_program, last.flag.get());
        if was_set && last.action == Action::Set {
            while let Some(index) = self.replaced_by_last(&last) {
                self.remove(index);
            }
        }
    }

    fn replaced_by_last(&self, last: &Entry) -> Option<usize> {
        let (_, earlier) = self.entries.items().split_last()?;
        (0..earlier.len()).rfind(|&index| {
            let entry = &earlier[index];
            is_by_program(entry)
                && (entry.flag, entry.mark.origin) == (last.flag, last.mark.origin)
                && !self.unlocks(entry.flag, &earlier[index + 1..])
        })
    }

    /// Whether `gate` is the gate of one of the `later` entries, before it is set again.
    fn unlocks(&self, gate: FlagIndex, later: &[Entry]) -> bool {
        let values = later.iter().filter(|entry| entry.is_value());
        let mut while_in_force = values.take_while(|entry| entry.flag != gate);
        self.table.any_has(Attributes::DIAGNOSTIC | Attributes::EXPERIMENTAL)
            && while_in_force.any(|entry| self.table.gates(entry.flag).any(|own| own == gate))
    }

    fn remove(&mut self, index: usize) {
        let entries = self.entries.items_mut();
        let removed = entries[index];
        entries.copy_within(index + 1.., index);
        let len = entries.len() - 1;
        self.entries.cut_to(len);
        if let Some(text) = self.written().text_range(&removed) {
            self.remove_text(text);
        }
    }

    /// Closes up the text, and moves back every offset that pointed past the gap.
    fn remove_text(&mut self, gap: Range<usize>) {
        let len = self.text.items().len() - gap.len();
        self.text.items_mut().copy_within(gap.end.., gap.start);
        self.text.cut_to(len);
        for index in 0..self.entries.items().len() {
            let text = self.written().text_range(&self.entries.items()[index]);
            let entry = &mut self.entries.items_mut()[index];
            if let Some(text) = text.filter(|text| text.start >= gap.end) {
                entry.bits = store_span(text.start - gap.len(), text.end - gap.len());
            }
            if entry.mark.source as usize >= gap.end {
                entry.mark.source -= gap.len() as u32;
            }
        }
    }
}

fn is_by_program(entry: &Entry) -> bool {
    entry.is_value() && entry.mark.medium == Medium::Program
}
