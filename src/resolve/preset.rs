//! Presets that act when they are given. Such a preset leaves no entry of its own, but one for each
//! flag that it sets, as if the same word had said them all.

use super::log::Log;
use crate::base::buffer::Full;
use crate::error::{Error, no_room};
use crate::rule::entry::Entry;
use crate::table::bundle::unpack;
use crate::value::Invalid;

const BATCH: usize = 16;

/// Adds what the preset in `entry` stands for: all of it, or nothing.
pub(crate) fn expand(log: &mut Log<'_>, entry: Entry) -> Result<(), Error> {
    if entry.bits == 0 {
        let invalid = Invalid::Because("a preset acts when it is given, and cannot be turned off");
        return Err(log.rejection(entry.flag, entry.mark, None, invalid));
    }
    let before = log.entries.items().len();
    // Each call to the store costs more than an entry does.
    let mut batch = [Entry { alias: None, ..entry }; BATCH];
    for assignments in log.table.bundle(entry.flag).chunks(BATCH) {
        for (entry, assignment) in batch.iter_mut().zip(assignments) {
            (entry.flag, entry.bits) = unpack(assignment);
        }
        if let Err(Full) = log.entries.append(&batch[..assignments.len()]) {
            log.entries.cut_to(before);
            return Err(no_room("SETTINGS"));
        }
    }
    Ok(())
}
