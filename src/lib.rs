//! Flags for language runtimes, databases, allocators and kernels.

#![no_std]
// Without a heap an error holds its own message.
#![cfg_attr(not(feature = "std"), allow(clippy::result_large_err))]

#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "std")]
pub mod audit;
mod base;
mod cell;
mod flag;
mod install;
#[cfg(any(feature = "clap", feature = "serde"))]
pub mod interop;
pub mod manual;
mod parse;
mod registry;
mod report;
mod rule;
mod settings;
pub mod standard;
#[cfg(feature = "std")]
mod startup;
#[cfg(feature = "testing")]
pub mod testing;
pub mod value;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use cell::Protection;
pub use flag::{
    Attributes, Bundle, Family, Feature, Flag, FlagId, Group, Launch, Preset, Ref, Role, Stage,
    StaleRead, Supplies, attribute, platform_default,
};
pub use install::{Freeze, Frozen};
pub use parse::{Dialect, Parser, Rest, RestKind, Word};
pub use registry::{FlagInfo, GroupInfo, Groups, Registry, Shown, Visitor};
pub use report::*;
pub use rule::{Comparison, Origin, Strength};
#[cfg(feature = "std")]
pub use settings::Growing;
pub use settings::{
    DefaultStore, Ergonomics, Error, ErrorKind, Explanation, Inline, Phase, Policy, ProcessingMode,
    Rank, Resolved, Settings, Source, Store, View, Violation, Warning, WarningKind,
};
pub use standard::{Listings, Processing, Safety, Standard};
#[cfg(feature = "std")]
pub use startup::{Started, Startup};
pub use value::{Invalid, Items, List, Parsed, Scalar, Size, Type, Value};
