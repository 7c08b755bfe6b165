//! Reports, as a debug build ends, the constraints whose phases it never reached.

use crate::cell::exit::at_exit;
use crate::flag::StaleRead;
use crate::resolve::{Phase, View};
use crate::table::{Dialect, FlagInfo};
use arrayvec::ArrayVec;
use std::sync::{Mutex, Once, PoisonError};

/// The flags whose constraints are waiting. An allocator can have flags, so the list is not on the
/// heap; a few of them are enough to show the mistake.
static WAITING: Mutex<ArrayVec<FlagInfo, 32>> = Mutex::new(ArrayVec::new_const());

/// Notes which constraints of an installed set are waiting, in place of those of its last one.
pub(crate) fn note(view: &View<'_>) {
    let extras = view.table.parts.extras.iter();
    let phases =
        extras.filter_map(|extra| Some((extra.flag, Phase(extra.options.constraint_phase?))));
    let mut phases = phases.filter(|&(_, phase)| phase != Phase::AFTER_ERGONOMICS).peekable();
    if phases.peek().is_none() {
        return;
    }
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| at_exit(report));

    let mut waiting = WAITING.lock().unwrap_or_else(PoisonError::into_inner);
    waiting.retain(|flag| !core::ptr::eq(flag.table, view.table));
    for (flag, _) in phases.filter(|&(_, phase)| !view.has_reached(phase)) {
        let _ = waiting.try_push(view.table.flag(flag));
    }
}

extern "C" fn report() {
    // The child of a fork may find the lock held for ever.
    let Ok(waiting) = WAITING.try_lock().map(|mut waiting| waiting.take()) else { return };
    for flag in waiting {
        StaleRead::NeverChecked { flag: flag.name_in(Dialect::HotSpot) }.report();
    }
}
