//! Flags beside other libraries: as arguments of a clap program, and from a serde document.
//!
//! | Feature | Gives |
//! |---|---|
//! | `clap` | `clap::Args` for [`Settings`](crate::Settings), `with_flags` and `Keyed` |
//! | `serde` | `Settings::load`, and `serde::Deserialize` for `Settings`; with `files`, `Startup::document` |

#[cfg(feature = "clap")]
mod direct;
#[cfg(feature = "serde")]
mod document;
#[cfg(feature = "clap")]
mod keyed;
#[cfg(feature = "serde")]
mod loader;
#[cfg(feature = "serde")]
mod number;
#[cfg(feature = "clap")]
mod options;
#[cfg(feature = "clap")]
mod recorder;
#[cfg(all(feature = "serde", feature = "files"))]
mod startup;
#[cfg(feature = "clap")]
mod stray;

#[cfg(feature = "clap")]
pub use direct::with_flags;
#[cfg(feature = "clap")]
pub use keyed::Keyed;
#[cfg(all(feature = "serde", feature = "files"))]
pub use startup::Document;
