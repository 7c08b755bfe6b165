//! Writes a resolved set to the memory that `get()` reads: all of it, or none.

use super::globals::with_stored;
use crate::Error;
use crate::base::bitset;
use crate::cell::{Open, Overflow, Record, Writer};
use crate::flag::row::Row;
use crate::flag::storage::{Home, Storage};
use crate::registry::table::GroupRow;
use crate::rule::Origin;
use crate::settings::{View, error::error};
use crate::value::Raw;
use core::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// Leaves the live flags of a frozen group as they are.
    Install,
    /// Replaces this set, which the storage holds.
    LiveWrite(&'a View<'a>),
}

pub(super) fn publish(view: &View<'_>, writer: &Writer, purpose: Purpose<'_>) -> Result<(), Error> {
    let targets =
        view.table.stored_groups().map(|(group, storage)| Target { view, group, storage, purpose });
    let (mut overflow, mut crowded) = (0, None);
    for target in targets.clone() {
        let excess = target.check()?;
        (overflow, crowded) =
            (overflow + excess, crowded.or((excess > 0).then_some(target.group.name)));
    }
    let mut overflow =
        Overflow::allocate(overflow).ok_or_else(|| no_room(crowded.unwrap_or_default()))?;
    writer.take_turn();
    for target in targets {
        target.write(target.storage.region.open(writer), &mut overflow);
    }
    Ok(())
}

#[cold]
fn no_room(group: &str) -> Error {
    error!(
        NoRoom,
        None,
        "the values of group `{group}` do not fit in its memory; raise `text(bytes)` on the group"
    )
}

/// The text that a group still has room for, and what it has had no room for.
struct Room {
    own: usize,
    excess: usize,
}

/// One group that is being written.
struct Target<'a> {
    view: &'a View<'a>,
    group: &'static GroupRow,
    storage: &'static Storage,
    purpose: Purpose<'a>,
}

impl Target<'_> {
    /// The flags that were installed with other values, and now go back to their defaults.
    fn left_over(&self) -> impl Iterator<Item = usize> {
        let &GroupRow { start, end, .. } = self.group;
        // The storage counts every live flag as changed; the set that it holds knows better.
        let (recorded, known, range) = match self.purpose {
            Purpose::Install if !self.storage.region.is_installed() => (0, &[][..], 0..0),
            Purpose::Install => (end - start, &[][..], 0..0),
            Purpose::LiveWrite(now) => (0, now.touched, start..end),
        };
        let recorded = self.storage.region.changed(recorded).map(move |index| start + index);
        let installed = recorded.chain(bitset::members(known, range));
        installed.filter(|&flag| !bitset::contains(self.view.touched, flag))
    }

    #[inline(never)]
    fn differs(&self, flag: usize) -> bool {
        with_stored(self.view.table, self.storage, flag, |installed| {
            installed != self.view.raw(flag)
        })
    }

    /// Returns how much of the group's text does not fit in its own memory.
    fn check(&self) -> Result<usize, Error> {
        let (touched, wide, region) =
            (self.view.touched, self.view.table.wide, &self.storage.region);
        let (is_frozen, mut room) =
            (region.is_frozen(), Room { own: region.text_room(), excess: 0 });
        for flag in self.left_over() {
            self.check_flag(flag, &mut room)?;
        }
        // A word always fits, unless its group is frozen.
        let doubtful =
            |word: usize| touched[word] & if is_frozen { usize::MAX } else { wide[word] };
        for flag in bitset::members_by(doubtful, self.group.start..self.group.end) {
            self.check_flag(flag, &mut room)?;
        }
        Ok(room.excess)
    }

    #[inline(never)]
    fn check_flag(&self, flag: usize, room: &mut Room) -> Result<(), Error> {
        let (view, home) = (self.view, self.view.table.row(flag).home);
        if home == Home::Nowhere || !self.differs(flag) {
            return Ok(());
        }
        let may_change = matches!(home, Home::LiveWord | Home::LiveText)
            && (matches!(self.purpose, Purpose::LiveWrite(_))
                || view.origin_at(flag) == Origin::Default);
        if self.storage.region.is_frozen() && !may_change {
            let (flag, value) = (view.table.flag(flag), view.why(view.table.flag(flag)));
            return Err(error!(Frozen, flag, "{flag} is frozen with another value than {value}"));
        }
        let raw = view.raw(flag);
        let len = with_bytes(raw, |bytes| bytes.map_or(0, <[u8]>::len));
        match (home, self.storage.live_texts) {
            (Home::LiveText, Some(texts)) if len > texts.capacity() => {
                return Err(no_room(self.group.name));
            }
            (Home::Record, _) if raw != view.table.default(flag) => match Record::size(len) {
                size if size <= room.own => room.own -= size,
                size => room.excess += size,
            },
            _ => {}
        }
        Ok(())
    }

    /// Writes what `check` has passed. `open` is `None` if the group is frozen.
    #[inline(never)]
    fn write(&self, open: Option<Open<'_>>, overflow: &mut Overflow) {
        if open.is_none() && matches!(self.purpose, Purpose::Install) {
            return;
        }
        let (state, rows, start) =
            (self.view.state(), self.view.table.parts.rows, self.group.start);
        for flag in self.left_over() {
            self.write_flag(flag, open.as_ref(), overflow);
        }
        for flag in bitset::members(self.view.touched, start..self.group.end) {
            match (&rows[flag], &open) {
                (row @ Row { home: Home::Word, .. }, Some(open)) => {
                    open.store_word(row.slot.into(), state.bits(flag) as usize);
                    open.mark_changed(flag - start);
                }
                _ => self.write_flag(flag, open.as_ref(), overflow),
            }
        }
    }

    /// Writes a flag that is wide or live, or that goes back to its default.
    #[inline(never)]
    fn write_flag(&self, flag: usize, open: Option<&Open<'_>>, overflow: &mut Overflow) {
        let (row, raw) = (self.view.table.row(flag), self.view.raw(flag));
        let slot = usize::from(row.slot);
        match (row.home, open, self.storage.live_texts) {
            (Home::LiveWord, ..) => {
                self.storage.live_words[slot].store(raw.bits() as usize, Relaxed)
            }
            (Home::Word, Some(open), _) => open.store_word(slot, raw.bits() as usize),
            (Home::Nowhere | Home::Word, ..) => {}
            _ if !self.differs(flag) => {}
            (Home::LiveText, _, Some(texts)) => with_bytes(raw, |bytes| texts.replace(slot, bytes)),
            (_, Some(open), _) if raw == self.view.table.default(flag) => open.clear_record(slot),
            (_, Some(open), _) => with_bytes(raw, |bytes| {
                // `check` placed the same records in the same order, so one of these has room.
                let record = Record::new(bytes);
                open.store_record(slot, record, None)
                    .or_else(|| open.store_record(slot, record, Some(overflow)));
                open.mark_changed(flag - self.group.start);
            }),
            _ => {}
        }
    }
}

/// Lends the bytes that stand for a wide value, or `None` if it is unset.
fn with_bytes<T>(raw: Raw<'_>, reader: impl FnOnce(Option<&[u8]>) -> T) -> T {
    let scalar = raw.bits().to_le_bytes();
    reader(if let Raw::Bits(_) = raw { Some(&scalar) } else { raw.bytes() })
}
