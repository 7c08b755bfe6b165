//! Which of the entries about one flag counts: the last of the highest rank, or for a list all.

use super::log::no_room;
use super::work::{Outcome, Work};
use super::{Error, View};
use crate::base::{FAST, at, at_mut, bitset, buffer::Full};
use crate::flag::Attributes;
use crate::flag::row::{Row, Texts, store_span};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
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

    /// Gives each list that was added to one more entry, which holds all of its items.
    pub(super) fn join_lists(&mut self) -> Result<(), Error> {
        let table = self.log.table;
        for flag in bitset::members(self.touched, 0..table.len()) {
            let Some(last) = (self.slots[flag].entry as usize).checked_sub(1) else { continue };
            let entries = self.log.entries.items();
            if extended(entries, &entries[last]).is_none() {
                continue;
            }
            let parts =
                || core::iter::successors(Some(&entries[last]), |entry| extended(entries, entry));
            let len = |entry: &Entry| (entry.bits >> 32) as usize;
            let start = self.log.text.items().len();
            for part in parts() {
                // Make the room first, in pieces, since a buffer only grows by appending.
                for piece in (0..len(part)).step_by(64) {
                    self.log
                        .text
                        .append(&[0; 64][..(len(part) - piece).min(64)])
                        .map_err(|Full| no_room("TEXT"))?;
                }
            }
            let (store, joined) = self.log.text.items_mut().split_at_mut(start);
            let mut end = joined.len();
            for part in parts() {
                let items = Texts { table: table.parts.text, store }.bytes(part.bits);
                joined[end - len(part)..end].copy_from_slice(items.unwrap_or_default());
                end -= len(part);
            }
            let whole = Entry {
                action: Action::Set,
                bits: store_span(start, start + joined.len()),
                ..entries[last]
            };
            self.slots[flag].entry = entries.len() as u32 + 1;
            self.log.push(whole)?;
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

/// The entry that `entry` adds items to. Items accumulate across the ranks of sources, but replace
/// any default, and a live write starts afresh.
fn extended<'a>(entries: &'a [Entry], entry: &Entry) -> Option<&'a Entry> {
    let previous = entries.get((entry.previous as usize).wrapping_sub(1))?;
    let (old, new) = (previous.mark.origin, entry.mark.origin);
    (entry.action == Action::Append
        && (old == new || (old >= Origin::File && new <= Origin::Override)))
        .then_some(previous)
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
