//! Which of the rarer parts of reading, resolving and publishing this program can need at all.
//!
//! Each is a static that is false until something announces it: a registry as it makes a log, or
//! a method as it is called. If the program has nothing that does, no code writes the static, so
//! link-time optimisation takes it for a constant and drops the part. Only code that works on a
//! log, or on what was resolved from one, may ask.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// With `std`, a few kilobytes are not worth the loads, and every need arises.
pub(crate) const IS_TRACKED: bool = !cfg!(feature = "std");

/// Flags that have an `ExtraRow` and callbacks.
pub(crate) static EXTRAS: Need = Need::new();
pub(crate) static ALIASES: Need = Need::new();
pub(crate) static ROLES: Need = Need::new();
pub(crate) static CONSTANTS: Need = Need::new();
pub(crate) static COMMAND_LINES: Need = Need::new();
pub(crate) static LISTS: Need = Need::new();
/// Numbers that do not fit in a word.
pub(crate) static WIDE_NUMBERS: Need = Need::new();
/// Rules that give a flag the value of another.
pub(crate) static COPIES: Need = Need::new();
pub(crate) static FORBIDS: Need = Need::new();
/// A registry that remembers its start-up, as every one with live flags does.
pub(crate) static STATE: Need = Need::new();
/// A policy that the program has chosen.
pub(crate) static POLICY: Need = Need::new();
/// A resolution that holds frozen flags still.
pub(crate) static FROZEN: Need = Need::new();
/// A source whose names have no dashes in front, such as a flag file.
pub(crate) static BARE_NAMES: Need = Need::new();
/// A dialect in which an option can take the next word as its value.
pub(crate) static DETACHED_VALUES: Need = Need::new();
/// A parser that hands words back.
pub(crate) static REST: Need = Need::new();
/// A parser that carries on after an error, or keeps nothing.
pub(crate) static CHECKING: Need = Need::new();

pub(crate) struct Need(AtomicBool);

impl Need {
    const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// No ordering is needed: a thread that asks has announced it, or was sent the value that did.
    #[inline(always)]
    pub(crate) fn announce(&self) {
        if IS_TRACKED {
            self.0.store(true, Relaxed);
        }
    }

    /// It may be another registry's need, so the part must still look at its own table.
    #[inline(always)]
    pub(crate) fn arises(&self) -> bool {
        !IS_TRACKED || self.0.load(Relaxed)
    }
}
