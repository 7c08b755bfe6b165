//! What is written about the declarations themselves: help, and documents for other tools.
//!
//! A [`Manual`] chooses the flags, and each format is one of its methods. [`RuleInfo`] gives the
//! rules as data.

#[cfg(feature = "clap")]
pub(crate) mod arguments;
mod c_header;
#[cfg(feature = "completions")]
mod completions;
pub(crate) mod facts;
pub(crate) mod flow;
#[cfg(feature = "std")]
mod graphviz;
pub(crate) mod help;
#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "man")]
mod man;
#[cfg(feature = "std")]
mod markdown;
#[cfg(feature = "json")]
mod patterns;
pub(crate) mod prose;
mod rules;
#[cfg(feature = "files")]
pub(crate) mod sample;
#[cfg(feature = "json")]
mod schema;
mod search;
#[cfg(feature = "json")]
mod shape;

pub use c_header::c_header;
#[cfg(feature = "completions")]
pub use completions::Shell;
#[cfg(feature = "json")]
pub use json::json_values;
pub use rules::RuleInfo;

use crate::settings::HasTable;
use crate::table::Table;
use crate::{Attributes, Dialect, FlagInfo, GroupInfo, Stage};
use core::fmt;

/// The documentation of a registry's flags. It displays as `--help` does, and needs no heap.
///
/// ```
/// use flagstone::manual::Manual;
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2, range(1..=64);
///     /// Move objects together.
///     pub Compact: bool = true;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let help = Manual::of::<Vm>().search("THREADS").to_string();
/// assert!(help.contains("--markers (u32, default: 2)") && !help.contains("--compact"));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Manual<'a> {
    table: &'static Table,
    dialect: Dialect,
    about: &'a str,
    topic: &'a str,
    width: usize,
    shows_hidden: bool,
    listers: &'static facts::Listers,
}

impl fmt::Debug for Manual<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Manual")
            .field("dialect", &self.dialect)
            .field("about", &self.about)
            .field("topic", &self.topic)
            .field("width", &self.width)
            .field("shows_hidden", &self.shows_hidden)
            .finish_non_exhaustive()
    }
}

impl<'a> Manual<'a> {
    /// The manual of every flag of `R` that is not hidden, in its dialect, 80 columns wide.
    pub const fn of<R: HasTable>() -> Self {
        let (table, dialect) = (R::TABLE.get(), R::TABLE.get().dialect);
        let listers = const { &facts::Listers::of(R::TABLE.get()) };
        Self { table, dialect, about: "", topic: "", width: 80, shows_hidden: false, listers }
    }

    /// Gives the text that comes before the flags. Its line breaks are kept.
    pub const fn about(self, about: &'a str) -> Self {
        Self { about, ..self }
    }

    /// Keeps only the flags that match every word of `topic`, in any ASCII case.
    ///
    /// A word matches part of a name, an alias or a doc comment, or the whole of a group's name,
    /// a stage or an attribute. A topic that is a flag's name also shows that flag if it is hidden,
    /// and lists all of its rules.
    pub const fn search(self, topic: &'a str) -> Self {
        Self { topic, ..self }
    }

    /// Includes hidden flags. A flag that this build lacks is never included.
    pub const fn hidden(self) -> Self {
        Self { shows_hidden: true, ..self }
    }

    /// Wraps the help to so many columns, kept between 20 and 160.
    pub const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Spells the flags in another dialect than the registry's.
    pub const fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// The flags that it covers, in the order of declaration.
    pub fn flags(self) -> impl Iterator<Item = FlagInfo> {
        self.table.flags().filter(move |&flag| self.covers(flag))
    }

    /// The features at one stage, among the flags that it covers.
    ///
    /// ```
    /// use flagstone::{Family, Feature, Stage, manual::Manual};
    ///
    /// const JS: Family = Family::new("JavaScript");
    /// flagstone::flags! {
    ///     /// The language.
    ///     pub group Language;
    ///     /// Decorators on classes.
    ///     pub Decorators: Feature = JS.staged();
    ///     /// Dates and times.
    ///     pub Temporal: Feature = JS.shipped();
    /// }
    /// flagstone::registry!(pub Vm: (Language));
    ///
    /// let staged = Manual::of::<Vm>().features(Stage::Staged);
    /// assert!(staged.map(|flag| flag.name()).eq(["decorators"]));
    /// ```
    pub fn features(self, stage: Stage) -> impl Iterator<Item = FlagInfo> {
        self.flags().filter(move |flag| flag.launch().is_some_and(|launch| launch.stage() == stage))
    }

    /// The flags that it covers, each with its group if it is the first of that group.
    fn outline(&self) -> impl Iterator<Item = (Option<GroupInfo>, FlagInfo)> {
        let mut end_of_group = 0;
        self.table.flags().filter(|&flag| self.covers(flag)).map(move |flag| {
            let group = (flag.index() >= end_of_group).then(|| flag.group());
            (group.inspect(|group| end_of_group = group.row.end), flag)
        })
    }

    #[inline]
    fn covers(&self, flag: FlagInfo) -> bool {
        self.may_name(flag) && (self.topic.is_empty() || search::matches(flag, self.topic))
    }

    /// Whether `flag` may appear at all, in another flag's rules too.
    fn may_name(&self, flag: FlagInfo) -> bool {
        !flag.has(Attributes::ABSENT)
            && (!flag.has(Attributes::HIDDEN) || self.shows_hidden || self.is_about(flag))
    }

    #[inline(never)]
    fn is_about(&self, flag: FlagInfo) -> bool {
        !self.topic.is_empty()
            && self.table.find(Dialect::bare_name(self.topic.as_bytes())) == Some(flag)
    }
}
