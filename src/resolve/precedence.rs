//! Which of the things that were said about a flag wins.
//!
//! There is one rule: take the entries from the lowest origin to the highest, and those of one
//! origin in the order of saying. Each then replaces, or for a list adds to, the one before.

use super::log::Written;
use crate::meta::FlagIndex;
use crate::rule::entry::{Entry, Origin};

/// Goes through a log in that order. It does not borrow the entries, so they can be changed.
pub(super) struct Precedence {
    /// The set of origins that have entries and have not been gone through. The lowest is at hand.
    origins: u32,
    next: usize,
}

impl Precedence {
    #[inline]
    pub(super) fn of(entries: &[Entry]) -> Self {
        let origins = entries.iter().fold(0, |set, entry| set | 1 << entry.mark.origin as u8);
        Self { origins, next: 0 }
    }

    /// Whether entries of `origin` are still to come.
    #[inline]
    pub(super) fn has(&self, origin: Origin) -> bool {
        self.origins & 1 << origin as u8 != 0
    }

    /// The position of the next entry.
    #[inline(always)]
    pub(super) fn next(&mut self, entries: &[Entry]) -> Option<usize> {
        while self.origins != 0 {
            let origin = self.origins.trailing_zeros() as u8;
            while let Some(entry) = entries.get(self.next) {
                self.next += 1;
                if entry.mark.origin as u8 == origin {
                    return Some(self.next - 1);
                }
            }
            (self.origins, self.next) = (self.origins & (self.origins - 1), 0);
        }
        None
    }
}

impl<'a> Written<'a> {
    /// Every entry, each before those that win over it.
    pub(crate) fn by_precedence(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let (entries, mut order) = (self.entries, Precedence::of(self.entries));
        core::iter::from_fn(move || order.next(entries).map(|index| &entries[index]))
    }

    /// The entries that give a flag a value, in the order of saying.
    pub(super) fn values(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.entries.iter().filter(|entry| entry.is_value())
    }

    /// The values that were given to `flag`, each before those that win over it.
    pub(crate) fn values_of(&self, flag: FlagIndex) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.by_precedence().filter(move |entry| entry.is_value() && entry.flag == flag)
    }

    /// The value of a scalar `flag` before any rule has run.
    #[inline(never)]
    pub(crate) fn latest(&self, flag: FlagIndex) -> u64 {
        self.values_of(flag).last().map_or(self.table.row(flag).default, |entry| entry.bits)
    }
}
