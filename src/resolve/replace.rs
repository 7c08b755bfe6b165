//! Takes out of a log what the program has set and then set again, so that repeating a setter
//! neither fills a store nor slows it down. What users have typed all stays, to be explained.

use super::log::Log;
use crate::base::bitset;
use crate::meta::row::{store_range, store_span};
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Medium};
use crate::table::bundle::unpack;
use crate::value::Repr;
use core::ops::Range;

impl Log<'_> {
    /// Drops what the entries from `since` on replace. The program has set those.
    #[inline]
    pub(crate) fn drop_replaced(&mut self, since: usize) {
        // The set spares a search of the log for each flag that is set once.
        match &self.entries.items()[since..] {
            [] => {}
            [entry] if !bitset::contains(self.set_by_program, entry.flag.get()) => {
                bitset::insert(self.set_by_program, entry.flag.get());
            }
            [_] => self.drop_replaced_by(0),
            // A preset has set these. It is quicker to note every flag than each of them.
            several => {
                let count = if since == 0 { 0 } else { several.len() };
                self.set_by_program.fill(usize::MAX);
                (0..count).rev().for_each(|later| self.drop_replaced_by(later));
            }
        }
    }

    /// Drops what one entry replaces: that which has so many `later` ones.
    #[inline(never)]
    fn drop_replaced_by(&mut self, later: usize) {
        loop {
            let entries = self.entries.items();
            let [earlier @ .., last] = &entries[..entries.len() - later] else { return };
            let is_replaced = |&index: &usize| {
                let entry = &earlier[index];
                entry.flag == last.flag
                    && entry.mark.origin == last.mark.origin
                    && is_by_program(entry)
                    && !self.unlocks(entry.flag, &earlier[index + 1..])
            };
            match (0..earlier.len()).rfind(is_replaced) {
                Some(index) if last.action == Action::Set => {
                    // An entry that replaced all before it has left none, unless a gate kept one.
                    let was_first = earlier[index].action == Action::Set && !self.has_gates();
                    self.remove(index);
                    if was_first {
                        return;
                    }
                }
                _ => return,
            }
        }
    }

    /// Drops every value of `flag`, and of the flags that it stands for.
    pub(crate) fn unset(&mut self, flag: FlagIndex) {
        for flag in self.table.bundle(flag).iter().map(|it| unpack(it).0).chain([flag]) {
            let is_about = |entry: &Entry| entry.is_value() && entry.flag == flag;
            while let Some(index) = self.entries.items().iter().rposition(is_about) {
                self.remove(index);
            }
        }
    }

    /// Drops the entries that are not to be `kept`, and leaves the text as it is.
    pub(crate) fn retain(&mut self, kept: impl Fn(&Entry) -> bool) {
        let (entries, mut len) = (self.entries.items_mut(), 0);
        for index in 0..entries.len() {
            entries[len] = entries[index];
            len += usize::from(kept(&entries[len]));
        }
        self.entries.cut_to(len);
    }

    /// Whether `gate` is the gate of one of the `later` entries, before it is set again.
    fn unlocks(&self, gate: FlagIndex, later: &[Entry]) -> bool {
        let values = later.iter().filter(|entry| entry.is_value());
        let mut while_in_force = values.take_while(|entry| entry.flag != gate);
        self.has_gates()
            && while_in_force.any(|entry| self.table.gates(entry.flag).any(|own| own == gate))
    }

    fn has_gates(&self) -> bool {
        self.table.any_has(Attributes::DIAGNOSTIC | Attributes::EXPERIMENTAL)
    }

    fn remove(&mut self, index: usize) {
        let entries = self.entries.items_mut();
        let removed = entries[index];
        entries.copy_within(index + 1.., index);
        let len = entries.len() - 1;
        self.entries.cut_to(len);
        if self.table.row(removed.flag).repr == Repr::Span
            && let Some(text) = store_range(removed.bits)
        {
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
