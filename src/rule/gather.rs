//! Makes one value of a list that was given in parts.

use super::entry::{Action, Entry, Origin};
use super::state::Slot;
use crate::base::buffer::{Buffer, Full};
use crate::meta::EntryIndex;
use crate::meta::row::{Texts, span_len, store_span};
use crate::value::Type;

/// The part of a store that has run out.
#[derive(Clone, Copy)]
pub enum Shortage {
    Entries,
    Text,
}

impl Shortage {
    /// The parameter of `Inline` that gives more room.
    pub(crate) fn capacity(self) -> &'static str {
        match self {
            Self::Entries => "SETTINGS",
            Self::Text => "TEXT",
        }
    }
}

/// A list whose entries have been ranked, and the store that holds them.
pub struct Gathering<'a> {
    pub(crate) entries: &'a mut dyn Buffer<Entry>,
    pub(crate) text: &'a mut dyn Buffer<u8>,
    pub(crate) table_text: &'a [u8],
    pub(crate) slot: &'a mut Slot,
    pub(crate) gathers_all_ranks: bool,
}

impl Gathering<'_> {
    /// If the list has several parts, lets a new entry with all of their items decide it.
    #[inline(never)]
    pub(crate) fn join(self, kind: &Type) -> Result<(), Shortage> {
        let entries = self.entries.items();
        let Some(last) = self.slot.entry.map(|last| &entries[last]) else {
            return Ok(());
        };
        let parts = parts(entries, last, self.gathers_all_ranks);
        if parts.clone().nth(1).is_none() {
            return Ok(());
        }

        // The parts come last first, so the room is made at once and filled from its end.
        let (start, len) =
            (self.text.items().len(), parts.clone().map(|part| span_len(part.bits)).sum());
        self.text.append_zeros(len).map_err(|Full| Shortage::Text)?;
        let (store, mut room) = self.text.items_mut().split_at_mut(start);
        for part in parts {
            let items =
                Texts { table: self.table_text, store }.bytes(part.bits).unwrap_or_default();
            let (before, place) = room.split_at_mut(room.len() - items.len());
            place.copy_from_slice(items);
            room = before;
        }
        kind.finish_list(self.text, start).map_err(|Full| Shortage::Text)?;

        let bits = store_span(start, self.text.items().len());
        let whole = Entry { action: Action::Joined, bits, ..*last };
        self.slot.entry = Some(EntryIndex::new(entries.len()));
        self.entries.add(whole).map_err(|Full| Shortage::Entries)
    }
}

/// The entries whose items make the list that `last` decides, from that one back to the first.
///
/// Items are added to those of their own rank, or to those of any source if the list
/// `gathers_all_ranks` or their entry does. They replace a default, and a live write starts afresh.
pub(crate) fn parts<'a>(
    entries: &'a [Entry],
    last: &'a Entry,
    gathers_all_ranks: bool,
) -> impl Iterator<Item = &'a Entry> + Clone {
    core::iter::successors(Some(last), move |entry| {
        let previous = entries.get(entry.previous?.get())?;
        let (old, new) = (previous.mark.origin, entry.mark.origin);
        let are_sources = old >= Origin::File && new <= Origin::Override;
        (entry.action != Action::Set
            && (old == new || ((gathers_all_ranks || entry.gathers) && are_sources)))
            .then_some(previous)
    })
}
