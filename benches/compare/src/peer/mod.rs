//! The libraries that are measured, and how each declares and spells a flag.

mod abseil;
mod argh;
mod by_hand;
mod clap;
mod cvars;
mod declaration;
mod gflags;
mod gflags_cpp;
mod spelling;
pub mod v8;

use self::declaration::Declaration;
pub use self::{
    abseil::ABSEIL, argh::ARGH, by_hand::BY_HAND, clap::CLAP, cvars::CVARS,
    declaration::declarations, gflags::GFLAGS, gflags_cpp::GFLAGS_CPP, v8::V8,
};
use crate::{
    figures::Row,
    workload::{Argument, Variant},
};

pub const ALL: [&Peer; 9] =
    [&FLAGSTONE, &V8, &ABSEIL, &GFLAGS_CPP, &CLAP, &GFLAGS, &ARGH, &CVARS, &BY_HAND];

/// The standard library, which takes part only in the reads.
pub const STD: &str = "std";

pub const FLAGSTONE: Peer = Peer {
    name: "flagstone",
    recipe: Recipe::Conformance { dependencies: "flagstone = { path = $ROOT }" },
    spell: spelling::gnu,
    help: Some(Help::USUAL),
};

pub struct Peer {
    pub name: &'static str,
    pub recipe: Recipe,
    /// The words that give this library an argument.
    pub spell: fn(&Argument) -> Vec<String>,
    pub help: Option<Help>,
}

/// Where a library's program comes from. `dependencies` are lines of a Cargo
/// manifest, in which `$ROOT` is the checkout.
#[derive(Clone, Copy)]
pub enum Recipe {
    Conformance { dependencies: &'static str },
    Rust { dependencies: &'static str, source: fn(&[Declaration]) -> String },
    Cpp { packages: &'static [&'static str], source: fn(&[Declaration]) -> String },
    V8,
}

/// How to list every flag, and the exit status after doing so.
#[derive(Clone, Copy)]
pub struct Help {
    pub word: &'static str,
    pub status: i32,
}

impl Help {
    const USUAL: Self = Self { word: "--help", status: 0 };
}

impl Peer {
    pub fn row(&self, variant: Variant) -> Row {
        Row { library: self.name, case: variant.label() }
    }

    pub fn supports(&self, variant: Variant) -> bool {
        match self.recipe {
            Recipe::Conformance { .. } => true,
            Recipe::Rust { .. } | Recipe::Cpp { .. } => !variant.has_rules(),
            Recipe::V8 => variant == Variant::Rules,
        }
    }

    /// What a Rust user of this library depends on.
    pub fn dependencies(&self) -> Option<&'static str> {
        match self.recipe {
            Recipe::Conformance { dependencies } | Recipe::Rust { dependencies, .. } => {
                Some(dependencies)
            }
            Recipe::Cpp { .. } | Recipe::V8 => None,
        }
    }
}

/// One piece of source text for each item, each on its own lines.
fn each<T>(items: impl IntoIterator<Item = T>, text: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| text(item) + "\n").collect()
}
