//! Values that parse, but are more likely a slip than what their writer meant.

use super::{Reader, Target};
use crate::Error;
use crate::base::{display, need};
use crate::error::error;
use crate::meta::Attributes;
use crate::parse::dialect::Style;
use crate::parse::split::{Quoting, later_words};
use crate::rule::entry::Medium;
use crate::table::{Dialect, FlagInfo};
use core::fmt::Display;

impl Reader<'_, '_> {
    /// The value that `text` gives, unless it is in a word processor's quotes or goes on with
    /// another option.
    pub(super) fn checked<'t>(&self, target: Target, text: &'t [u8]) -> Result<&'t [u8], Error> {
        match self.quoting != Quoting::Bare || self.holds_command_line(target) {
            true => Ok(text),
            false => (self.check_value)(self, target, text),
        }
    }

    /// The first option of the registry's that follows a blank in `text`.
    pub(super) fn goes_on_with(&self, text: &[u8]) -> Option<Target> {
        later_words(text).find_map(|(word, _)| self.target_of(word, Style::Options))
    }

    pub(super) fn holds_command_line(&self, target: Target) -> bool {
        need::COMMAND_LINES.arises()
            && matches!(target, Target::Flag(named)
            if !named.is_retired && self.table.row(named.flag).has(Attributes::COMMAND_LINE))
    }

    pub(super) fn flag_of(&self, target: Target) -> Option<FlagInfo> {
        match target {
            Target::Flag(named) if !named.is_retired => Some(self.table.flag(named.flag)),
            _ => None,
        }
    }

    /// Displays the option that sets `target`.
    pub(super) fn name_of(&self, target: Target) -> impl Display {
        display(move |f| match (self.flag_of(target), target) {
            (Some(flag), _) => self.parser.dialect.name(flag).fmt(f),
            (None, Target::Flag(_)) => f.write_str("a retired flag"),
            (None, Target::Include(_)) => f.write_str("an option that reads a file"),
        })
    }

    /// Displays `other`, whose name was found in the value of `target`, unless that is a secret.
    pub(super) fn name_within(&self, target: Target, other: Target) -> impl Display {
        display(move |f| match target {
            Target::Flag(named) if self.is_secret(named) => f.write_str("another flag"),
            _ => self.name_of(other).fmt(f),
        })
    }

    #[cfg_attr(feature = "messages", cold)]
    fn typographic_quotes(&self, target: Target) -> Error {
        error!(
            BadValue,
            self.flag_of(target),
            "the value of {} ({}) is in typographic quotes; retype them as \", or to keep them put \" around them{}",
            self.name_of(target),
            self.source(self.mark),
            if self.mark.medium == Medium::Argument { " within the argument" } else { "" }
        )
    }
}

/// Checks a value that has no quotes of its own. What is a slip depends on the kind of source.
pub(super) type CheckValue = for<'t> fn(&Reader<'_, '_>, Target, &'t [u8]) -> Checked<'t>;

type Checked<'t> = Result<&'t [u8], Error>;

/// Checks a value that could not have been several options, such as a variable's.
pub(super) fn alone<'t>(reader: &Reader<'_, '_>, to: Target, text: &'t [u8]) -> Checked<'t> {
    if is_in_typographic_quotes(text) {
        return Err(reader.typographic_quotes(to));
    }
    // Quotes in an argument are text, except for one pair around typographic ones. Without that,
    // no argument could give a value that is meant to have those.
    let mut inner = text;
    while let [b'"', within @ .., b'"'] = inner {
        inner = within;
    }
    let is_guarded = reader.mark.medium == Medium::Argument && is_in_typographic_quotes(inner);
    match text {
        [b'"', value @ .., b'"'] if is_guarded => Ok(value),
        _ => Ok(text),
    }
}

/// Checks the value in a word such as `--title=a b`.
pub(super) fn in_word<'t>(reader: &Reader<'_, '_>, to: Target, text: &'t [u8]) -> Checked<'t> {
    refuse_joined(reader, to, text)?;
    alone(reader, to, text)
}

/// Checks a value on a kernel's line, where `"title=a b"` is the usual way to quote. Firmware has
/// room for no more than this.
pub(super) fn in_kernel<'t>(reader: &Reader<'_, '_>, to: Target, text: &'t [u8]) -> Checked<'t> {
    match text {
        [0xe2, 0x80, 0x98 | 0x9a..=0x9f, ..] => Err(reader.typographic_quotes(to)),
        _ => Ok(text),
    }
}

/// Refuses a value that goes on with another option. YAML, systemd and `"$OPTIONS"` all make it easy to pass several options as one word.
fn refuse_joined(reader: &Reader<'_, '_>, to: Target, value: &[u8]) -> Result<(), Error> {
    let Some(other) = reader.goes_on_with(value) else { return Ok(()) };
    let name = reader.name_of(to);
    let as_one_value = display(|f| match (reader.mark.medium, reader.parser.dialect) {
        (Medium::Argument, Dialect::Gnu) => write!(f, "make it the argument after {name}"),
        (Medium::Argument, _) => f.write_str("give it in quotes in a variable or a flag file"),
        _ => write!(f, "write {name}=\"...\""),
    });
    Err(error!(
        BadValue,
        reader.flag_of(to),
        "the value of {name} ({}) goes on with {}; make each option a word of its own, or if it is all one value, {as_one_value}",
        reader.source(reader.mark),
        reader.name_within(to, other)
    ))
}

/// Whether a value starts and ends with typographic quotes, or starts with one that never closes
/// because white space has cut the value short. `’90s` starts with an apostrophe.
fn is_in_typographic_quotes(value: &[u8]) -> bool {
    let Some(inner) = after_typographic_quote(value) else { return false };
    match (0..inner.len()).rev().find_map(|at| after_typographic_quote(inner.get(at..)?)) {
        Some(tail) => tail.is_empty(),
        None => !value.starts_with("\u{2019}".as_bytes()),
    }
}

pub(super) fn after_typographic_quote(text: &[u8]) -> Option<&[u8]> {
    match text {
        [0xe2, 0x80, 0x98..=0x9f, rest @ ..] | [0xc2, 0xab | 0xbb, rest @ ..] => Some(rest),
        _ => None,
    }
}
