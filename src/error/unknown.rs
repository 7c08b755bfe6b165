//! The error for a name that nobody declared: what was near it, and the habit that may explain it.

use super::{EXPLAINS, WITHHELD, discreetly, error, suggest};
use crate::base::name::after_typographic_dash;
use crate::meta::Attributes;
use crate::table::{Dialect, Table};
use crate::{Error, Source};

/// `typed` is a word up to its `=`, with its dashes. It is empty if it must not be shown.
#[cold]
#[cfg_attr(feature = "messages", inline(never))]
pub(crate) fn unknown_flag(
    table: &'static Table,
    dialect: Dialect,
    typed: &[u8],
    source: Source<'_>,
    suggests: bool,
) -> Error {
    let is_withheld = typed.is_empty() && table.any_has(Attributes::SECRET);
    UnknownName { table, dialect, typed, source, suggests, is_withheld }.into_error()
}

pub(crate) struct UnknownName<'a> {
    pub(crate) table: &'static Table,
    pub(crate) dialect: Dialect,
    pub(crate) typed: &'a [u8],
    pub(crate) source: Source<'a>,
    /// Whether to search the table for near names.
    pub(crate) suggests: bool,
    /// Whether the name may be part of a secret.
    pub(crate) is_withheld: bool,
}

impl UnknownName<'_> {
    #[cfg_attr(feature = "messages", cold)]
    pub(crate) fn into_error(self) -> Error {
        if !EXPLAINS {
            return error!(UnknownFlag, None, "");
        }
        let Self { table, dialect, typed, source, .. } = self;
        let body = Dialect::bare_name(typed);
        // In `--threads 4` as one argument, or `threads: 4`, the name ends early.
        let len = body.iter().position(|byte| matches!(byte, b' ' | b'\t'..=b'\r' | b':' | b'='));
        let (name, tail) = body.split_at(len.filter(|&len| len > 0).unwrap_or(body.len()));
        let is_known = table.lookup(name, dialect.spelling()).is_some_and(|it| !it.is_retired);

        let mut near = suggest::Nearest::new();
        // The blank may as well be inside the name, as in `--heap size`.
        if self.suggests && !is_known && !tail.is_empty() {
            near = suggest::nearest(table, body);
        }
        if self.suggests && near.is_empty() {
            near = suggest::nearest(table, name);
        }

        // The tail is a value, and the name before it could be any secret's, badly misspelt.
        let has_secrets = table.any_has(Attributes::SECRET);
        let hidden = if has_secrets || tail.starts_with(b"=") { tail } else { &[] };
        let shown = discreetly(table, typed.strip_suffix(hidden).unwrap_or_default());
        let more = if hidden.is_empty() { "" } else { "..." };
        let mut error = match self.is_withheld {
            true => error!(UnknownFlag, None, "unknown flag ({source}), {WITHHELD}"),
            false => error!(UnknownFlag, None, "unknown flag {shown}{more} ({source})"),
        };
        #[cfg(feature = "files")]
        {
            error.0.is_unknown_in_file = matches!(source, Source::File { .. });
        }
        if let Some(advice) = self.advice(is_known, tail) {
            error.add(format_args!("; {advice}"));
        }
        error.suggest(table, &near);
        for (index, &flag) in near.iter().enumerate() {
            let before = if index == 0 { "; did you mean " } else { " or " };
            let after = if index + 1 == near.len() { "?" } else { "" };
            error.add(format_args!("{before}{}{after}", dialect.name(table.flag(flag))));
        }
        error
    }

    /// The habit that may explain a word, which may be a known name and then a `tail`.
    fn advice(&self, is_known: bool, tail: &[u8]) -> Option<&'static str> {
        let typed = self.typed;
        let starts_dash = |at| matches!(typed.get(at..), Some(rest @ [0x80..=0xff, ..]) if after_typographic_dash(rest).is_some());
        if (0..typed.len() - tail.len()).any(starts_dash) {
            return Some("it has a typographic dash, so type `-`");
        }
        match tail.trim_ascii_start() {
            [b'-', b'-' | b'A'.., ..] => return Some("each option must be a word of its own"),
            _ if !is_known || tail.is_empty() => {}
            [] => return Some("it ends in white space"),
            [b'=', ..] => return Some("give the name and the value apart"),
            _ => return Some("a flag is one word, with `=` before its value"),
        }
        if !matches!(self.source, Source::File { .. }) {
            return None;
        }
        Some(match typed {
            _ if is_known && typed.starts_with(Dialect::HotSpot.prefix().as_bytes()) => {
                "this file takes no `-XX:`"
            }
            [b';', ..] | [b'/', b'/' | b'*', ..] => "a comment starts with `#`",
            [b'[', ..] => "a flag file has no sections",
            b"\\" | b"^" => "a line needs no mark to carry on",
            _ => return None,
        })
    }
}
