//! A flag's value as text for people, with secrets and control characters kept out of sight.

use super::FlagInfo;
use crate::base::escape::{Escaped, escaped};
use crate::base::{bytes, display};
use crate::meta::Attributes;
use crate::value::{Form, Raw, choice, list, without_mark};
use core::fmt;

/// A flag's value, to show to a person. [`FlagInfo`] has an example.
///
/// Control characters are escaped, and a secret is `<redacted>`. So is what follows a secret's name
/// in the text of another flag, as in `vm --password=<redacted>`.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub(crate) flag: FlagInfo,
    pub(crate) raw: Raw<'a>,
}

impl Shown<'_> {
    pub(crate) const REDACTED: &'static str = "<redacted>";

    /// The flag whose value this is.
    pub fn flag(&self) -> FlagInfo {
        self.flag
    }

    /// Whether it is the `None` of an optional flag.
    pub fn is_none(&self) -> bool {
        let row = self.flag.table.row(self.flag.index);
        row.is_optional
            && (matches!(self.raw, Raw::Unset) || self.raw == Raw::Bits(row.repr.unset()))
    }

    /// Displays it even if it is a secret.
    pub(crate) fn revealed(self) -> impl fmt::Display {
        display(move |f| self.flag.table.object(self.flag.index).show(self.raw, f))
    }

    /// Displays it with quotes around any text that has a blank, which could pass for more flags.
    pub(crate) fn as_one_word(self) -> impl fmt::Display {
        display(move |f| self.write(f, true))
    }

    #[inline(never)]
    fn write(&self, f: &mut fmt::Formatter<'_>, quotes_blanks: bool) -> fmt::Result {
        let write_text =
            |f: &mut fmt::Formatter<'_>, text: &[u8]| self.write_text(f, text, quotes_blanks);
        let (kind, value) = (self.flag.kind(), self.revealed());
        match self.raw.bytes() {
            _ if self.flag.has(Attributes::SECRET) => f.write_str(Self::REDACTED),
            _ if kind.list => list::show(self.raw, f, write_text),
            Some(text) if kind.is_text() => write_text(f, text),
            _ if matches!(kind.form, Form::Switch | Form::Integer) => write!(f, "{value}"),
            _ => write!(f, "{}", escaped(&value)),
        }
    }

    #[inline(never)]
    fn write_text(
        &self,
        f: &mut fmt::Formatter<'_>,
        text: &[u8],
        quotes_blanks: bool,
    ) -> fmt::Result {
        let quote = match quotes_blanks && text.iter().any(u8::is_ascii_whitespace) {
            false => "",
            true if bytes::split_once(text, b'\'').1.is_some() => "\"",
            true => "'",
        };
        write!(f, "{quote}{}{quote}", self.flag.show_text(self.as_spelt(text)))
    }

    /// Text, or an item of a list, as the registry spells it.
    pub(super) fn as_spelt<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        let kind = self.flag.kind();
        match choice::find(kind.choices, text) {
            Ok(index) => kind.choices[index as usize].as_bytes(),
            Err(_) if kind.keeper().is_some() => without_mark(text),
            Err(_) => text,
        }
    }
}

impl PartialEq for Shown<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FlagInfo {
    /// Displays one text of this flag's, up to the value of any secret that it goes on with.
    pub(crate) fn show_text<'a>(&self, text: &'a [u8]) -> impl fmt::Display + use<'a> {
        let table = self.table;
        display(move |f| match table.start_of_secret(text).and_then(|start| text.get(..start)) {
            Some(start) => write!(f, "{}{}", Escaped(start), Shown::REDACTED),
            None => write!(f, "{}", Escaped(text)),
        })
    }
}
