//! Which of the entries about one flag counts: the last of the highest rank, or for a list all.

use super::View;
use super::log::Log;
use super::work::{Outcome, Work};
use crate::base::{FAST, at, at_mut, bitset};
use crate::error::{Error, no_room};
use crate::meta::Attributes;
use crate::meta::row::Row;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::rule::gather::Gathering;
use crate::rule::solver::{Clash, Conflict};
use crate::rule::state::{Decider, Slot};

impl Work<'_> {
    /// Takes the entries from the lowest origin to the highest, so that the last one wins.
    pub(super) fn rank(&mut self) {
        let (rows, entries) = (self.log.table.parts.rows, self.log.entries.items_mut());
        for origin in origins(entries) {
            rank_origin(origin, rows, entries, self.slots, self.touched, self.outcome);
        }
        let notable = Attributes::CONSTANT.union(Attributes::DEPRECATED);
        self.outcome.is_notable |= self.outcome.attributes.intersects(notable);
    }

    /// Lets each list that was given in parts make one value of them.
    pub(super) fn gather_lists(&mut self) -> Result<(), Error> {
        let Log { table, entries, text, .. } = &mut self.log;
        for flag in bitset::members(self.touched, 0..table.len()) {
            let (slot, gathers_all_ranks) = (at_mut(self.slots, flag), true);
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

/// Lets the entries of one origin decide their flags, each in the place of the one before.
#[cfg_attr(feature = "fast", inline(never))]
fn rank_origin(
    origin: u8,
    rows: &[Row],
    entries: &mut [Entry],
    slots: &mut [Slot],
    touched: &mut [usize],
    outcome: &mut Outcome,
) {
    for (entry, place) in entries.iter_mut().zip(1..) {
        if entry.mark.origin as u8 != origin {
            continue;
        }
        if !entry.is_value() {
            outcome.is_notable |= entry.action != Action::Reached;
            continue;
        }
        if entry.alias != 0 || origin == Origin::Forced as u8 {
            outcome.is_notable = true;
        }
        let (flag, row) = (usize::from(entry.flag), at(rows, entry.flag.into()));
        outcome.attributes = outcome.attributes.union(row.attributes);
        if !row.has(Attributes::CONSTANT) {
            entry.previous = core::mem::replace(&mut at_mut(slots, flag).entry, place);
            bitset::insert(touched, flag);
        }
    }
}

/// The origins that `entries` may have, as numbers, from the lowest up.
pub(super) fn origins(entries: &[Entry]) -> impl Iterator<Item = u8> + use<> {
    let present = || entries.iter().fold(0_u32, |set, entry| set | 1 << entry.mark.origin as u8);
    let set = if FAST { present() } else { u32::MAX };
    (0..Origin::Strong as u8).filter(move |origin| set >> origin & 1 != 0)
}

impl View<'_> {
    /// Refuses two explicit values of one rank that differ.
    pub(super) fn check_repeats(&self) -> Result<(), Error> {
        for (index, entry) in self.entries.iter().enumerate() {
            let (flag, earlier) = (entry.flag.into(), (entry.previous as usize).wrapping_sub(1));
            if let Some(other) = self.entries.get(earlier)
                && other.mark.origin == entry.mark.origin
                && entry.mark.origin.is_explicit()
                && !self.state().same(flag, other.bits, entry.bits)
                && !self.table.kind(flag).list
            {
                let deciders = [Decider::Entry(earlier), Decider::Entry(index)];
                return Err(self.contradiction(Conflict {
                    clash: Clash::Disagreement,
                    flag,
                    deciders,
                }));
            }
        }
        Ok(())
    }
}
