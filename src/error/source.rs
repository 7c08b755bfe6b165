//! Where a setting was typed.

use crate::base::escape::Escaped;
use crate::rule::Origin;
use crate::rule::entry::{Mark, Medium};
use crate::value::Raw;
use crate::value::list::ItemTexts;
use core::fmt;

/// Where a setting was typed. Names are bytes, because a path need not be UTF-8.
///
/// ```
/// let source = flagstone::Source::File { path: b"vm.flags", line: 3 };
/// assert_eq!(source.to_string(), "vm.flags, line 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source<'a> {
    /// An argument, counted from 1, or 0 if its place is unknown.
    Argument(u32),
    /// A string of options.
    Text,
    /// An environment variable.
    Variable(&'a [u8]),
    /// A line of a file.
    File {
        /// The path, as it was named.
        path: &'a [u8],
        /// The line, counted from 1, or 0 if it is unknown.
        line: u32,
    },
    /// The program itself, at this origin.
    Program(Origin),
    /// Whoever the program says has asked for a live write, such as `console`.
    #[cfg(feature = "operate")]
    Sender(&'a [u8]),
}

impl<'a> Source<'a> {
    #[inline(never)]
    pub(crate) fn new(mark: Mark, text: &'a [u8]) -> Self {
        let packed = || Raw::Bytes(text.get(mark.source as usize..).unwrap_or_default());
        let name = || ItemTexts(packed()).next().unwrap_or_default();
        match mark.medium {
            #[cfg(feature = "operate")]
            Medium::Program if mark.position != 0 => Self::Sender(name()),
            Medium::Program => Self::Program(mark.origin),
            Medium::Argument => Self::Argument(mark.position),
            Medium::Text => Self::Text,
            Medium::Variable => Self::Variable(name()),
            Medium::File => Self::File { path: name(), line: mark.position },
        }
    }

    pub(crate) fn name(&self) -> Option<&'a [u8]> {
        match *self {
            Self::Variable(name) | Self::File { path: name, .. } => Some(name),
            #[cfg(feature = "operate")]
            Self::Sender(name) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Argument(0) => f.write_str("command line"),
            Self::Argument(position) => write!(f, "argument {position}"),
            Self::Text => f.write_str("option string"),
            Self::Variable(name) => write!(f, "variable {}", Escaped(name)),
            Self::File { path, line: 0 } => Escaped(path).fmt(f),
            Self::File { path, line } => write!(f, "{}, line {line}", Escaped(path)),
            Self::Program(origin) if origin.is_explicit() && origin != Origin::Live => {
                f.write_str("set by the program")
            }
            Self::Program(origin) => origin.fmt(f),
            #[cfg(feature = "operate")]
            Self::Sender(name) => Escaped(name).fmt(f),
        }
    }
}
