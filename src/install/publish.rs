//! Writes a resolved set to the memory that `get()` reads: all of it, or none.

use crate::Error;
use crate::base::{BRISK, at, bitset, bytes, need};
use crate::cell::{KEPT_BYTES, Open, Overflow, Record, Writer};
use crate::error::error;
use crate::meta::FlagIndex;
use crate::meta::row::Row;
use crate::meta::shelf::{Shelf, Wide};
use crate::meta::storage::{Home, Storage};
use crate::resolve::View;
use crate::rule::state::Decider;
use crate::table::GroupRow;
use core::iter;
use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    /// Leaves the live flags of a frozen group as they are.
    Install,
    /// Replaces this set, which the storage holds. No flag outside the range differs.
    LiveWrite(&'a View<'a>, &'a Range<usize>),
}

#[cfg_attr(feature = "fast", inline(never))]
pub(super) fn publish(view: &View<'_>, writer: &Writer, purpose: Purpose<'_>) -> Result<(), Error> {
    let is_affected = move |(group, _): &(&GroupRow, _)| match purpose {
        Purpose::LiveWrite(_, changed) if need::STATE.arises() => {
            changed.start < group.end && group.start < changed.end
        }
        _ => true,
    };
    let targets = view.table.stored_groups().filter(is_affected).map(|(group, storage)| {
        let is_blank = !storage.region.is_installed();
        Publication { view, group, storage, purpose, is_blank }
    });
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
fn frozen(view: &View<'_>, flag: FlagIndex) -> Error {
    let flag = view.table.flag(flag);
    error!(Frozen, flag, "{flag} is frozen with another value than {}", view.why(flag).line())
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
struct Publication<'a> {
    view: &'a View<'a>,
    group: &'static GroupRow,
    storage: &'static Storage,
    purpose: Purpose<'a>,
    /// Whether its storage is known to hold the declared defaults.
    is_blank: bool,
}

impl Publication<'_> {
    /// The set that a live write replaces.
    #[inline]
    fn replaced(&self) -> Option<&View<'_>> {
        match self.purpose {
            Purpose::LiveWrite(now, _) if need::STATE.arises() => Some(now),
            _ => None,
        }
    }

    /// The flags to look at. Firmware has room for no more than to look at all of them.
    #[inline]
    fn candidates(&self, only_wide: bool) -> impl Iterator<Item = FlagIndex> {
        let mut all = self.group.start..self.group.end;
        let mut some = BRISK.then(|| bitset::members_by(self.may_differ(only_wide), all.clone()));
        iter::from_fn(move || if BRISK { some.as_mut()?.next() } else { all.next() })
            .map(FlagIndex::new)
    }

    /// The words of the set of flags that may differ from their defaults, now or in the storage.
    /// Where it is not known what the storage holds, that is all of them.
    #[inline]
    fn may_differ(&self, only_wide: bool) -> impl Fn(usize) -> usize + Clone {
        let touched = self.view.touched;
        // With one length, one check of an index serves all three.
        let like_touched = |set| bytes::part(set, 0, touched.len());
        let wide = like_touched(self.view.table.wide);
        let stored = like_touched(self.replaced().map_or(touched, |now| now.touched));
        // Masks, since the compiler would make a copy of the caller's loop for each branch.
        let all_if = |condition: bool| if condition { usize::MAX } else { 0 };
        let (unknown, narrow) =
            (all_if(!self.is_blank && self.replaced().is_none()), all_if(!only_wide));
        move |word| (at(touched, word) | at(stored, word) | unknown) & (at(wide, word) | narrow)
    }

    /// Whether the storage has another value for `flag`, and if so the bytes that the new one
    /// needs there, unless it needs none.
    #[cfg_attr(feature = "fast", inline(never))]
    fn to_store(&self, flag: FlagIndex) -> Option<Option<usize>> {
        let (row, state) = (self.view.table.row(flag), self.view.state());
        let bits = state.bits(flag);
        match self.storage.word(row.home, row.slot.into()) {
            Some(word) => (word.load(Relaxed) != bits as usize).then_some(None),
            None if row.home == Home::Nowhere => None,
            None => {
                let value = Wide::new(row, bits, &state.texts());
                let is_free = value.is_default && row.home == Home::Record;
                let pointer = self.view.table.keeper(flag).map_or(0, |_| KEPT_BYTES);
                let len = (!is_free).then(|| value.bytes().map_or(0, |it| it.len() + pointer));
                (!self.storage.holds(row, &value)).then_some(len)
            }
        }
    }

    /// Returns how much of the group's text does not fit in its own memory.
    #[cfg_attr(feature = "fast", inline(never))]
    fn check(&self) -> Result<usize, Error> {
        let (view, region) = (self.view, &self.storage.region);
        let (is_frozen, mut room, mut excess) = (region.is_frozen(), region.text_room(), 0);
        // A word always fits, unless its group is frozen.
        for flag in self.candidates(!is_frozen) {
            let (row, Some(len)) = (view.table.row(flag), self.to_store(flag)) else { continue };
            if is_frozen && !self.may_change_frozen(flag, row) {
                return Err(frozen(view, flag));
            }
            let Some(len) = len else { continue };
            match (row.home, self.storage.published_texts()) {
                (Home::LiveText, Some(texts)) if len > texts.capacity() => {
                    return Err(no_room(self.group.name));
                }
                (Home::Record, _) => match Record::size(len) {
                    size if size <= room => room -= size,
                    size => excess += size,
                },
                _ => {}
            }
        }
        Ok(excess)
    }

    /// Whether a value may differ from that of a frozen group: it is written, or nobody chose it.
    fn may_change_frozen(&self, flag: FlagIndex, row: &Row) -> bool {
        need::STATE.arises()
            && matches!(row.home, Home::LiveWord | Home::LiveText)
            && (self.replaced().is_some() || self.view.state().decider(flag) == Decider::Default)
    }

    /// Writes what `check` has passed. `open` is `None` if the group is frozen.
    #[cfg_attr(feature = "fast", inline(never))]
    fn write(&self, open: Option<Open<'_>>, overflow: &mut Overflow) {
        match (&open, self.replaced()) {
            (Some(open), _) if !BRISK => open.mark_changed(|_| usize::MAX),
            (Some(open), _) => open.mark_changed(|word| {
                bitset::window(self.view.touched, self.group.start + word * bitset::WORD)
            }),
            (None, None) => return,
            (None, Some(_)) => {}
        }
        let (state, table) = (self.view.state(), self.view.table);
        let mut shelf = Shelf {
            storage: self.storage,
            open,
            texts: state.texts(),
            kept: self.view.kept,
            overflow,
        };
        for flag in self.candidates(false) {
            table.object(flag).publish(table.row(flag), state.bits(flag), &mut shelf);
        }
    }
}
