//! From what was said to a checked value for every flag. Nothing here has generics, so it is
//! compiled once, in this crate.
//!
//! A [`log`] holds what was said. A [`work`]ing set ranks it, settles the rules and runs the
//! checks, and a [`View`] reads the result.

pub(crate) mod callbacks;
pub(crate) mod checks;
pub(crate) mod computed;
pub(crate) mod ergonomics;
mod evaluate;
pub(crate) mod explain;
pub(crate) mod log;
pub(crate) mod notes;
mod overrides;
mod policy;
mod precedence;
pub(crate) mod preset;
mod rank;
mod replace;
pub(crate) mod revise;
pub(crate) mod rule_code;
pub(crate) mod sparse;
pub(crate) mod store;
mod text;
mod view;
#[cfg(feature = "files")]
mod waiting;
mod warning;
mod wording;
pub(crate) mod work;

pub use callbacks::{Phase, Violation};
pub use ergonomics::Ergonomics;
pub use explain::Explanation;
pub use policy::{Policy, ProcessingMode, Rank};
#[cfg(feature = "alloc")]
pub use store::Growing;
pub use store::{DefaultStore, Inline, Store};
pub use view::View;
pub use warning::{Warning, WarningKind};
