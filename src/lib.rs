//! Flags for language runtimes, databases, allocators and kernels.
//!
//! A flag is a type that the compiler checks, and reading it is one load. Rules between flags
//! resolve the same way in any order. After start-up the values sit in read-only memory. The core
//! needs neither `std` nor a heap.
//!
//! # A whole program
//!
//! ```
//! use flagstone::{Flag, Registry, Size};
//!
//! // A group holds the flags of one component, in any module or crate.
//! flagstone::flags! {
//!     /// The optimising tiers.
//!     pub group Jit;
//!
//!     /// Run without generating code.
//!     pub Jitless: bool = false;
//!     /// Use the top tier.
//!     pub Turbo: bool = true;
//!     /// The space for generated code.
//!     pub CodeSpace: Size = Size::mib(128), min(Size::kib(64));
//!
//!     rules {
//!         strong Jitless => Turbo = false;
//!     }
//! }
//!
//! // A registry lists a program's groups. `Standard` adds `--why`, among others.
//! flagstone::registry!(pub Vm: (Jit, flagstone::Standard));
//!
//! fn main() {
//!     Vm::init(); // Exits after `--help` or an error.
//!     println!("turbo: {}, code space: {}", Turbo::get(), CodeSpace::get());
//! }
//! ```
//!
//! The doc comments are the help, and the names that users type come from the identifiers:
//!
//! ```text
//! $ vm --jitless --code-space=16m --why=turbo
//! --no-turbo, implied by --jitless (argument 1)
//! turbo: false, code space: 16MiB
//!
//! $ vm --jitles
//! error: unknown flag `--jitles` (argument 1); did you mean --jitless?
//! ```
//!
//! `get` comes from [`Flag`] and `init` from [`Registry`], so both traits must be in scope. A
//! default outside its range, two flags with one name, and rules that contradict each other with no
//! arguments are compile errors. [`flags!`] has the whole syntax.
//!
//! # The stages
//!
//! ```text
//! declarations -> Settings -> resolve -> Resolved -> freeze -> Frozen
//!  (constants)   (as typed)              (checked)            (global, read-only)
//! ```
//!
//! `init` takes all of these steps, and `Vm::startup()` lets it read variables, files and
//! positional words too. Taken one by one, the steps never print or exit, and work without `std`:
//!
//! ```
//! use flagstone::{Flag, Origin, Registry, Settings};
//!
//! flagstone::registry! {
//!     pub Server: (); // A registry can declare flags of its own.
//!
//!     /// Save memory.
//!     pub Small: bool = false;
//!     /// Threads that serve requests.
//!     pub Workers: u32 = 8, range(1..=64);
//!     /// Log each request.
//!     pub Verbose: bool = false, live;
//!
//!     rules {
//!         weak Small => Workers = 1;
//!     }
//! }
//!
//! fn main() -> Result<(), flagstone::Error> {
//!     // Settings collect what was said. A source with an error adds nothing.
//!     let mut settings = Settings::<Server>::new();
//!     settings.parse_args(["--small"])?;
//!     assert!(settings.parse_str("--verbose --workers=0").is_err());
//!
//!     // Resolving applies the rules and checks the result, which is an ordinary value.
//!     let resolved = settings.resolve()?;
//!     assert_eq!((resolved.get::<Workers>(), resolved.origin::<Workers>()), (1, Origin::Weak));
//!     assert_eq!(Workers::get(), 8);
//!
//!     // Freezing makes it what `get()` reads, on every thread.
//!     resolved.freeze()?;
//!     assert_eq!((Workers::get(), Verbose::get()), (1, false));
//!
//!     // From then on, only a live flag can change.
//!     Server::set::<Verbose>(true)?;
//!     assert!(Verbose::get() && Server::set_by_name("workers", "2").is_err());
//!     Ok(())
//! }
//! ```
//!
//! A library that keeps options for each instance keeps a [`Values`] in place of freezing.
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Declare flags and rules | [`flags!`], [`registry!`], [`Preset`], [`Feature`], [`port!`] |
//! | Choose a type | [`Size`], [`List`], [`Map`], [`choices!`], `Parsed`, [`Scalar`] |
//! | Read settings | [`Registry`], [`Settings`], [`Parser`], [`Dialect`], [`Rank`] |
//! | Judge and adjust them | [`Policy`], [`Phase`], [`Ergonomics`], [`Error`], [`Warning`] |
//! | Protect the values | [`Freeze`], [`Protection`], [`Frozen`] |
//! | Change one while running | [`Registry::set`], [`Registry::apply`], [`Registry::reload`] |
//! | Operate a running program | The modules `operating` and `console`, with their features |
//! | Show help, or explain a value | [`manual`], [`Explanation`], [`View`], [`FlagInfo`] |
//! | Key a cache, or start a child | [`Coverage`], [`Manifest`], [`Export`] |
//!
//! The names on this page are those that most programs need. The modules have the rest by topic, and
//! any of those can be imported from the root too. The manual is in the package's `docs` folder.
//!
//! # Cargo features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | `init`, `Startup`, paths; turns on `alloc` and `messages` |
//! | `alloc` | yes | A default store that grows |
//! | `protect` | yes | A freeze that makes pages read-only through the operating system |
//! | `fxhash` | yes | A 64-bit fingerprint; without it, bring any `Hasher` |
//! | `help` | yes | Doc comments as help text |
//! | `messages` | yes | Explanations and suggestions; without it an error is its kind and flag |
//! | `fast` | yes | Short cuts for common cases; without it the same results take less code |
//! | `files` | | Flag files |
//! | `operate` | | Listeners, snapshots, batches by name and `persist`, in `operating` |
//! | `console` | | Text commands for a running program, and a Unix socket for them |
//! | `slow-tracing` | | `slow_tracing` flags that a release build can set |
//! | `audit` | | Checks of the rules and command lines for fuzzers, in `audit`; `testing` turns it on |
//! | `testing` | | Overrides for one thread, in `testing`; for `dev-dependencies` only |
//! | `clap` | | The flags as arguments of a clap program, in `interop` |
//! | `serde` | | Settings from TOML, JSON or any other format that describes itself |
//! | `json` | | A JSON Schema of the flags, and their values as JSON |
//! | `man` | | A man page |
//! | `completions` | | Completions for bash, zsh and fish |
//!
//! `alloc`, `protect`, `help`, `messages`, `fast`, `slow-tracing` and `serde` work without `std`. The
//! others turn it on. A feature only adds, so code that compiles without one compiles with it.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// Without a heap an error holds its own message.
#![cfg_attr(not(feature = "std"), allow(clippy::result_large_err))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "audit")]
pub mod audit;
mod base;
mod cell;
mod compose;
#[cfg(feature = "console")]
pub mod console;
mod error;
mod flag;
mod install;
#[cfg(any(feature = "clap", feature = "serde"))]
pub mod interop;
pub mod manual;
mod meta;
mod parse;
mod registry;
mod report;
mod resolve;
mod rule;
mod settings;
pub mod standard;
#[cfg(feature = "std")]
mod startup;
mod table;
#[cfg(feature = "testing")]
pub mod testing;
pub mod value;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use error::{Error, ErrorKind};
pub use flag::{Flag, attribute};
pub use install::{Freeze, Frozen};
pub use registry::Registry;
pub use resolve::View;
pub use settings::{Resolved, Settings, Values};
#[doc(inline)]
pub use standard::Standard;
#[cfg(feature = "std")]
pub use startup::{Started, Startup};
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
#[doc(inline)]
pub use value::Parsed;
#[doc(inline)]
pub use value::{List, Map, Size};

// Every name can be imported from the root, but the front page lists only those above.
#[doc(hidden)]
pub use settings::{HasTable, HasValues};
#[doc(hidden)]
pub use standard::{Listings, Processing, Safety};
#[doc(hidden)]
pub use value::{
    Bundle, Entries, Family, Feature, FileMode, FlagId, Invalid, Items, Launch, Preset, Scalar,
    Stage, Type, Value,
};
#[doc(hidden)]
pub use {checks::*, reflect::*, reports::*, sources::*};

pub mod sources {
    //! Reading settings: the parser and its dialects, ranks, and where settings are kept.

    pub use crate::error::Source;
    pub use crate::parse::{Parser, Rest, RestKind, Word};
    #[cfg(feature = "alloc")]
    pub use crate::resolve::Growing;
    pub use crate::resolve::{DefaultStore, Inline, Rank, Store};
    #[cfg(feature = "files")]
    pub use crate::startup::Location;
    #[cfg(feature = "std")]
    pub use crate::startup::{Notice, NoticeKind};
    pub use crate::table::Dialect;
}

pub mod checks {
    //! Judging settings: policies, constraints, ergonomics, warnings, and what a freeze reaches.

    pub use crate::cell::Protection;
    pub use crate::flag::StaleRead;
    pub use crate::resolve::{
        Ergonomics, Phase, Policy, ProcessingMode, Violation, Warning, WarningKind,
    };
}

#[cfg(feature = "operate")]
pub mod operating {
    //! Operating a running program: listeners, batches by name, and reports of what has changed.
    //!
    //! [`Registry`](crate::Registry) has `listen`, `snapshot` and `batch`, and
    //! [`Startup`](crate::Startup) has `reload_and_report` and `persist`.

    pub use crate::install::operate::{Batch, Cause, Listener, Report, Transition, Update, listen};
}

pub mod reflect {
    //! Asking about declarations: by name while the program runs, or by type in generic code.

    pub use crate::flag::{Group, Groups, Ref, Supplies, Visitor, platform_default};
    pub use crate::meta::{Attributes, Role};
    pub use crate::rule::{Comparison, Strength};
    pub use crate::settings::ValueVisitor;
    pub use crate::table::{FlagInfo, GroupInfo, OldName, Shown};
}

pub mod reports {
    //! Telling of values: why they are so, how to pass them on, and keys for caches.

    pub use crate::report::{Change, Changes, Coverage, Difference, Export, Manifest};
    pub use crate::resolve::Explanation;
    pub use crate::rule::Origin;
}

/// Runs the examples in the README and the manual. `flags!` includes `docs/declaring.md` itself.
#[cfg(doctest)]
mod pages {
    macro_rules! pages {
        ($($page:ident)*) => {$(
            #[doc = include_str!(concat!("../docs/", stringify!($page), ".md"))]
            mod $page {}
        )*};
    }

    pages!(caches comparison design freezing help migrating performance reports rules sources);
    pages!(instances interop operating targets testing values);

    #[doc = include_str!("../README.md")]
    mod readme {}
}
