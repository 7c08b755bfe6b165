//! One thing that was said about a flag. Settings are a log of these, in the order of saying.

use crate::meta::{AliasIndex, EntryIndex, FlagIndex};
use core::fmt;

/// Where a flag's value came from. A greater origin wins over a lesser.
///
/// ```
/// use flagstone::Origin;
/// assert!(Origin::CommandLine > Origin::File && Origin::File.is_explicit());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The declared default.
    Default,
    /// A weak rule.
    Weak,
    /// A default that was computed at start-up.
    Computed,
    /// A value that ergonomics proposed.
    Ergonomic,
    /// A default that the host program set.
    Host,
    /// A preset.
    Preset,
    /// A flag file.
    File,
    /// An environment variable.
    Environment,
    /// The command line.
    CommandLine,
    /// A source that outranks the command line.
    Override,
    /// A value that ergonomics forced.
    Forced,
    /// A write while the program ran.
    Live,
    /// A strong rule.
    Strong,
}

impl Origin {
    /// Whether somebody asked for the value, rather than a rule, a default or the machine.
    #[inline]
    pub const fn is_explicit(self) -> bool {
        matches!(
            self,
            Self::File | Self::Environment | Self::CommandLine | Self::Override | Self::Live
        )
    }

    /// Whether a strong rule that disagrees is a conflict.
    #[inline]
    pub(crate) const fn is_firm(self) -> bool {
        self as u8 >= Self::File as u8
    }
}

impl fmt::Display for Origin {
    #[inline(never)]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Default => "default",
            Self::Weak => "weak rule",
            Self::Computed => "computed default",
            Self::Ergonomic => "ergonomic",
            Self::Host => "host default",
            Self::Preset => "preset",
            Self::File => "file",
            Self::Environment => "environment",
            Self::CommandLine => "command line",
            Self::Override => "override",
            Self::Forced => "forced by ergonomics",
            Self::Live => "live write",
            Self::Strong => "strong rule",
        })
    }
}

/// What an entry says. Only the first three are about a flag's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Set,
    /// Adds items to a list.
    Append,
    /// All the items of a list, in the place of the last entry that added some. Resolving makes it.
    Joined,
    /// A retired name, which is the entry's alias, was used.
    Retired,
    /// A name that nobody declared, which a gate may yet silence. The bits are its span.
    Unknown,
    /// A constant was given something that is not a value.
    Misused,
    /// A variable under the program's prefix names no flag. The bits are the span of that name.
    /// With no variable, it is an unknown name in a file, and the span is that of its error.
    Misspelt,
    /// A variable was not read, because Kubernetes set it for a service.
    Injected,
    /// A variable was not read, because the program has more rights than its user.
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only `std` reads variables"))]
    Untrusted,
    /// A phase of constraints was reached. The bits identify it.
    Reached,
    /// A value that only a restart can apply. It comes after all that was said.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only `files` notes them"))]
    Waiting,
}

/// What kind of source an entry came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Program,
    Argument,
    Text,
    Variable,
    File,
}

/// Where an entry came from.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) origin: Origin,
    pub(crate) medium: Medium,
    /// The offset in the store's text of the variable's or the file's name, after its length.
    pub(crate) source: u32,
    /// The argument or the line, from 1. For the program it is 1 if `source` names a sender.
    pub(crate) position: u32,
}

impl Mark {
    pub(crate) const fn program(origin: Origin) -> Self {
        Self { origin, medium: Medium::Program, source: 0, position: 0 }
    }

    /// Whether `source` points to anything.
    #[inline]
    pub(crate) fn has_name(&self) -> bool {
        match self.medium {
            Medium::Variable | Medium::File => true,
            Medium::Program => self.position != 0,
            Medium::Argument | Medium::Text => false,
        }
    }

    /// That of a live write whose sender has a name, at `source`.
    #[cfg(feature = "operate")]
    pub(crate) const fn sent_by(source: u32) -> Self {
        Self { source, position: 1, ..Self::program(Origin::Live) }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub(crate) bits: u64,
    pub(crate) mark: Mark,
    /// The entry that this one displaced or extends. It is set when the log is ranked.
    pub(crate) previous: Option<EntryIndex>,
    /// It means nothing in an entry that is about no flag.
    pub(crate) flag: FlagIndex,
    /// The alias that named the flag, if it was not its own name.
    pub(crate) alias: Option<AliasIndex>,
    pub(crate) action: Action,
    /// Whether its items join those of lower ranks, as they do in HotSpot's dialect.
    pub(crate) gathers: bool,
}

impl Entry {
    pub(crate) const fn new(action: Action, flag: FlagIndex, bits: u64, mark: Mark) -> Self {
        Self { bits, mark, previous: None, flag, alias: None, action, gathers: false }
    }

    /// An entry that is about no flag.
    pub(crate) const fn note(action: Action, bits: u64, mark: Mark) -> Self {
        Self::new(action, FlagIndex(0), bits, mark)
    }

    /// The same entry with another origin.
    pub(crate) const fn at(self, origin: Origin) -> Self {
        Self { mark: Mark { origin, ..self.mark }, ..self }
    }

    /// Whether it is a name or a variable that sets nothing, and that users are warned of.
    pub(crate) const fn is_skipped(&self) -> bool {
        matches!(
            self.action,
            Action::Retired | Action::Misspelt | Action::Injected | Action::Untrusted
        )
    }

    /// Whether it stands for an unknown name in a file, which the program only wants a warning of.
    pub(crate) const fn is_forgiven(&self) -> bool {
        cfg!(feature = "files")
            && matches!((self.action, self.mark.medium), (Action::Misspelt, Medium::Program))
    }

    #[inline]
    pub(crate) const fn is_value(&self) -> bool {
        matches!(self.action, Action::Set | Action::Append | Action::Joined)
    }
}
