//! Presets that act when they are given. Such a preset leaves no entry of its own, but one for each
//! flag that it sets, as if the same word had said them all.

use super::log::Log;
use crate::base::buffer::Full;
use crate::error::{Error, no_room};
use crate::rule::entry::Entry;
use crate::value::Invalid;

const BATCH: usize = 16;

/// Adds what the preset in `entry` stands for: all of it, or nothing.
pub(crate) fn expand(log: &mut Log<'_>, entry: Entry) -> Result<(), Error> {
    if entry.bits == 0 {
        let invalid = Invalid::Because("a preset acts when it is given, and cannot be turned off");
        return Err(log.rejection(entry.flag, entry.mark, None, invalid));
    }
    let (before, mut bundle) = (log.entries.items().len(), log.table.bundle(entry.flag));
    // Each call to the store costs more than an entry does.
    let mut batch = [Entry { alias: None, ..entry }; BATCH];
    while let len @ 1.. = bundle.len().min(BATCH) {
        for (entry, (flag, bits)) in batch.iter_mut().zip(&mut bundle) {
            (entry.flag, entry.bits) = (flag, bits);
        }
        if let Err(Full) = log.entries.append(&batch[..len]) {
            log.entries.cut_to(before);
            return Err(no_room("SETTINGS"));
        }
    }
    Ok(())
}
