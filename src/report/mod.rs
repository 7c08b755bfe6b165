//! What is written about a set of values: listings, exports and cache keys.

mod columns;
mod difference;
mod export;
pub(crate) mod fingerprint;
mod hotspot;
mod listing;
mod manifest;
mod resolved;
mod target;
mod view;

pub use difference::Difference;
pub use export::Export;
pub use fingerprint::Coverage;
pub use manifest::{Change, Changes, Manifest};

use crate::meta::FlagIndex;
use crate::table::Table;
use crate::{Dialect, FlagInfo};
use arrayvec::ArrayVec;
use core::{cmp::Ordering, fmt};

/// Displays `items` with `separator` between them.
fn joined(
    f: &mut fmt::Formatter<'_>,
    separator: &str,
    items: impl Iterator<Item: fmt::Display>,
) -> fmt::Result {
    items.enumerate().try_for_each(|(index, item)| {
        write!(f, "{}{item}", if index == 0 { "" } else { separator })
    })
}

/// How many flags [`by_name`] holds at once. Each takes two bytes of stack.
const SORTED_AT_ONCE: usize = if cfg!(feature = "std") { 8192 } else { 256 };

/// Sorts bytewise by name without a heap: each pass over `flags` picks the next batch, which is at
/// least half of `ROOM` unless it is the last.
fn by_name<const ROOM: usize>(
    table: &'static Table,
    flags: impl Iterator<Item = FlagInfo> + Clone,
    dialect: Dialect,
) -> impl Iterator<Item = FlagInfo> {
    let name = move |&flag: &FlagIndex| table.parts.own_name(flag, dialect.spelling());
    let (mut batch, mut taken) = (ArrayVec::<FlagIndex, ROOM>::new(), 0);
    // The first name that is left for a later batch. No name comes before the empty one.
    let mut later = Some(&[][..]);
    core::iter::from_fn(move || {
        if taken == batch.len() {
            let first = later.take()?;
            batch.clear();
            for flag in flags.clone().map(|flag| flag.index) {
                if batch.is_full() {
                    sort_by_name(&mut batch, table, dialect);
                    later = Some(name(&batch[ROOM / 2]));
                    batch.truncate(ROOM / 2);
                }
                if name(&flag) >= first && later.is_none_or(|later| name(&flag) < later) {
                    batch.push(flag);
                }
            }
            sort_by_name(&mut batch, table, dialect);
            taken = 0;
        }
        let flag = *batch.get(taken)?;
        taken += 1;
        Some(table.flag(flag))
    })
}

/// A sort has very many comparisons in its code, so each is a call.
#[inline(never)]
fn sort_by_name(flags: &mut [FlagIndex], table: &Table, dialect: Dialect) {
    #[inline(never)]
    fn compare(table: &Table, dialect: Dialect, left: FlagIndex, right: FlagIndex) -> Ordering {
        let name = |flag| table.parts.own_name(flag, dialect.spelling());
        name(left).cmp(name(right))
    }
    flags.sort_unstable_by(|&left, &right| compare(table, dialect, left, right));
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::by_name;
    use crate::{Dialect, Registry, settings::HasTable};
    use std::vec::Vec;

    crate::registry! {
        /// Flags that are not declared in order.
        Program: (crate::Standard)
    }

    #[test]
    fn the_order_does_not_depend_on_the_size_of_a_batch() {
        let (table, flags) = (Program::TABLE, Program::flags());
        let mut sorted: Vec<_> = flags.clone().collect();
        sorted.sort_by_key(|flag| flag.name());
        assert!(sorted.len() > 6);
        assert!(by_name::<2>(table, flags.clone(), Dialect::Gnu).eq(sorted.clone()));
        assert!(by_name::<3>(table, flags.clone(), Dialect::Gnu).eq(sorted.clone()));
        assert!(by_name::<64>(table, flags, Dialect::Gnu).eq(sorted));
    }
}
