//! Writes a resolved set to the memory that `get()` reads: all of it, or none.

use super::globals::with_stored;
use crate::Error;
use crate::base::bitset;
use crate::cell::{Open, Overflow, Record, Writer};
use crate::flag::storage::{Home, Storage};
use crate::registry::table::GroupRow;
use crate::rule::Origin;
use crate::settings::{View, error::error};
use crate::value::Raw;
use core::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Leaves the live flags of a frozen group as they are.
    Install,
    LiveWrite,
}

pub(super) fn publish(view: &View<'_>, writer: &Writer, purpose: Purpose) -> Result<(), Error> {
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

/// One group that is being written.
struct Target<'a> {
    view: &'a View<'a>,
    group: &'static GroupRow,
    storage: &'static Storage,
    purpose: Purpose,
}

impl Target<'_> {
    /// Visits the flags that may differ from their defaults, now or as they are installed.
    #[inline]
    fn each_candidate(
        &self,
        mut visit: impl FnMut(usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let GroupRow { start, end, .. } = *self.group;
        let installed = self.storage.region.changed(end - start).map(|index| start + index);
        let left_over = installed.filter(|&flag| !bitset::contains(self.view.touched, flag));
        for flag in left_over.chain(bitset::members(self.view.touched, start..end)) {
            visit(flag)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn differs(&self, flag: usize) -> bool {
        with_stored(self.view.table, self.storage, flag, |installed| {
            installed != self.view.raw(flag)
        })
    }

    /// Returns how much of the group's text does not fit in its own memory.
    fn check(&self) -> Result<usize, Error> {
        let region = &self.storage.region;
        let (is_frozen, mut room, mut excess) = (region.is_frozen(), region.text_room(), 0);
        self.each_candidate(|flag| {
            let home = self.view.table.row(flag).home;
            if (!is_frozen && matches!(home, Home::Word | Home::LiveWord))
                || home == Home::Nowhere
                || !self.differs(flag)
            {
                return Ok(());
            }
            let is_live = matches!(home, Home::LiveWord | Home::LiveText);
            if is_frozen
                && (!is_live
                    || (self.purpose == Purpose::Install
                        && self.view.origin_at(flag) != Origin::Default))
            {
                let value = self.view.why(self.view.table.flag(flag));
                return Err(error!(
                    Frozen,
                    value.flag(),
                    "{} is frozen with another value than {value}",
                    value.flag()
                ));
            }
            let (raw, len) =
                (self.view.raw(flag), |bytes: Option<&[u8]>| bytes.map_or(0, <[u8]>::len));
            match (home, self.storage.live_texts) {
                (Home::LiveText, Some(texts)) if with_bytes(raw, len) > texts.capacity() => {
                    return Err(no_room(self.group.name));
                }
                (Home::Record, _) if raw != self.view.table.default(flag) => {
                    match Record::size(with_bytes(raw, len)) {
                        size if size <= room => room -= size,
                        size => excess += size,
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(excess)
    }

    /// Writes what `check` has passed. `open` is `None` if the group is frozen.
    fn write(&self, open: Option<Open<'_>>, overflow: &mut Overflow) {
        if open.is_none() && self.purpose == Purpose::Install {
            return;
        }
        let _ = self.each_candidate(|flag| {
            let row = self.view.table.row(flag);
            let (slot, word) = (usize::from(row.slot), self.view.state().bits(flag) as usize);
            match (row.home, &open) {
                (Home::LiveWord, _) => self.storage.live_words[slot].store(word, Relaxed),
                (Home::Word, Some(open)) => {
                    open.store_word(slot, word);
                    open.mark_changed(flag - self.group.start);
                }
                (Home::LiveText, _) | (Home::Record, Some(_)) => {
                    self.write_wide(flag, open.as_ref(), overflow)
                }
                _ => {}
            }
            Ok(())
        });
    }

    #[inline(never)]
    fn write_wide(&self, flag: usize, open: Option<&Open<'_>>, overflow: &mut Overflow) {
        let (row, raw) = (self.view.table.row(flag), self.view.raw(flag));
        let slot = usize::from(row.slot);
        match (row.home, open, self.storage.live_texts) {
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
