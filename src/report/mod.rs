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
use core::fmt;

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

/// How many flags [`by_name`] sorts in one pass. Each takes two bytes of stack.
const SORTED_AT_ONCE: usize = if cfg!(feature = "std") { 4096 } else { 256 };

/// Sorts bytewise by name without a heap: each pass over `flags` picks the next batch.
fn by_name<const BATCH: usize>(
    table: &'static Table,
    flags: impl Iterator<Item = FlagInfo> + Clone,
    dialect: Dialect,
) -> impl Iterator<Item = FlagInfo> {
    let name = move |&flag: &FlagIndex| table.parts.own_name(flag, dialect.spelling());
    let (mut batch, mut taken) = (ArrayVec::<FlagIndex, BATCH>::new(), 0);
    core::iter::from_fn(move || {
        if taken == 0 || taken == BATCH {
            let done = batch.last().map_or(&[][..], name);
            batch.clear();
            taken = 0;
            for flag in flags.clone().map(|flag| flag.index) {
                let own = name(&flag);
                if own > done && (!batch.is_full() || own < name(&batch[BATCH - 1])) {
                    batch.truncate(BATCH - 1);
                    batch.insert(batch.partition_point(|held| name(held) < own), flag);
                }
            }
        }
        taken += 1;
        batch.get(taken - 1).map(|&flag| table.flag(flag))
    })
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
        assert!(by_name::<1>(table, flags.clone(), Dialect::Gnu).eq(sorted.clone()));
        assert!(by_name::<3>(table, flags.clone(), Dialect::Gnu).eq(sorted.clone()));
        assert!(by_name::<64>(table, flags, Dialect::Gnu).eq(sorted));
    }
}
