//! What is written about a set of values: listings, exports and cache keys.

mod columns;
mod difference;
mod export;
pub(crate) mod fingerprint;
mod hotspot;
mod listing;
mod manifest;

pub use difference::Difference;
pub use export::Export;
pub use fingerprint::Coverage;
pub use manifest::{Change, Changes, Manifest};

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

/// Sorts bytewise by name without a heap: each pass over `flags` picks the next batch.
fn by_name(
    flags: impl Iterator<Item = FlagInfo> + Clone,
    dialect: Dialect,
) -> impl Iterator<Item = FlagInfo> {
    let name = move |flag: &FlagInfo| flag.table.parts.name(flag.index, dialect.spelling());
    let batch_after = move |done: &[u8]| {
        let mut batch = ArrayVec::<FlagInfo, 64>::new();
        for flag in flags.clone().filter(|flag| name(flag) > done) {
            let place = batch.partition_point(|held| name(held) < name(&flag));
            if place < batch.capacity() {
                batch.truncate(batch.capacity() - 1);
                batch.insert(place, flag);
            }
        }
        batch
    };
    core::iter::successors(Some(batch_after(b"")), move |batch| {
        batch.last().map(|last| batch_after(name(last)))
    })
    .flatten()
}
