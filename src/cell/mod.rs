//! The memory behind `Flag::get()`: atomics, write-once text and page protection.
//!
//! This module and `base::slices` are the only ones that may use `unsafe`.

#![allow(unsafe_code)]
#![allow(unexpected_cfgs, reason = "`--cfg flagstone_tsan` is given on the command line")]

mod acquire;
mod align;
#[cfg(feature = "std")]
mod blocks;
mod erased;
#[cfg(feature = "std")]
pub(crate) mod exit;
#[cfg(all(feature = "std", feature = "protect", unix))]
mod fork;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(crate) mod kept;
#[cfg(not(all(feature = "alloc", target_has_atomic = "ptr")))]
#[path = "kept/absent.rs"]
pub(crate) mod kept;
mod live;
mod lock;
mod opaque;
mod os;
mod pages;
#[cfg(feature = "std")]
mod privilege;
mod record;
mod short;
#[cfg(feature = "std")]
mod swap;
mod twin;
mod warm;

pub use align::{Aligned, Alignment};
pub(crate) use erased::Erased;
pub use live::LiveTexts;
pub use opaque::Opaque;
pub use pages::{Pages, Protection, Region};

pub(crate) use align::PAGE_ALIGNMENT;
#[cfg(feature = "std")]
pub(crate) use blocks::{BLOCK_BYTES, Blocks};
pub(crate) use live::Lender;
pub(crate) use lock::{Latch, Lock, Writer};
#[cfg(feature = "std")]
pub(crate) use os::terminal_width;
pub(crate) use os::{HAS_PAGES, can_seal};
pub(crate) use pages::{FrozenProof, HEADER_BYTES, Hook, Open, load_frozen};
#[cfg(feature = "std")]
pub(crate) use privilege::is_privileged;
pub(crate) use record::{KEPT_BYTES, Overflow, Record, RecordCell};
#[cfg(feature = "operate")]
pub(crate) use swap::Swap;
pub(crate) use twin::{Draft, Twin, TwinRef};
pub(crate) use warm::Warm;
