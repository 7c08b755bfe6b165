//! How a word names a flag, in each dialect.

use super::reader::Include;
use super::split::without_line_ending;
use crate::base::bytes;
use crate::table::Dialect;

/// Whether the words of a source carry the dialect's prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Options,
    /// A flag file: dashes are optional, and there is no `-XX:`.
    Bare,
}

/// A word that names a flag, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Directive<'a> {
    pub(super) name: &'a [u8],
    /// On or off, where the word says so apart from its value.
    pub(super) sign: Option<bool>,
    pub(super) value: Option<&'a [u8]>,
    /// HotSpot's `:=`.
    pub(super) replaces: bool,
}

#[derive(Clone, Copy)]
pub(super) enum WordKind<'a> {
    Option(Directive<'a>),
    /// An option of some other program's, such as `-Xmx1g`.
    Foreign,
    Positional,
    End,
}

impl Dialect {
    #[cfg_attr(feature = "messages", inline(never))]
    #[cfg_attr(not(feature = "messages"), inline(always))]
    pub(super) fn split(self, word: &[u8], style: Style) -> WordKind<'_> {
        let is_bare = style == Style::Bare;
        let body = match (self, word) {
            (_, b"--") if !is_bare => return WordKind::End,
            (Self::HotSpot, _) if is_bare => word,
            (Self::HotSpot, [b'-', _, ..]) => match word.strip_prefix(self.prefix().as_bytes()) {
                Some(body) => body,
                None => return WordKind::Foreign,
            },
            (Self::Kernel, _) if !is_bare => word,
            (Self::Gnu | Self::Kernel, [b'-', b'-', body @ ..] | [b'-', body @ ..])
                if !body.is_empty() =>
            {
                body
            }
            _ if is_bare => word,
            _ => return WordKind::Positional,
        };
        let (mut name, value) = bytes::split_once(body, b'=');
        let (mut sign, mut replaces) = (None, false);
        if self == Self::HotSpot {
            if let [mark @ (b'+' | b'-'), rest @ ..] = name {
                (name, sign) = (rest, Some(*mark == b'+'));
            }
            if let ([rest @ .., b':'], Some(_)) = (name, value) {
                (name, replaces) = (rest, true);
            }
        }
        WordKind::Option(Directive { name, sign, value, replaces })
    }

    /// `text` without the line ending that a kernel drops, so that `echo` can set a value.
    #[inline(always)]
    pub(super) fn trim(self, text: &[u8]) -> &[u8] {
        if self == Self::Kernel { without_line_ending(text) } else { text }
    }

    /// The kind of file that an option of this name reads.
    pub(super) fn include(self, name: &[u8], style: Style) -> Option<Include> {
        match (self, name, style) {
            (Self::Gnu | Self::Kernel, b"flagfile", _) => Some(Include::Beside),
            (Self::HotSpot, b"Flags", Style::Options) => Some(Include::Flags),
            (Self::HotSpot, b"VMOptionsFile", Style::Options) => Some(Include::Options),
            _ => None,
        }
    }
}
