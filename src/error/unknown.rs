//! The error for a name that nobody declared: what was near it, and the habit that may explain it.

use super::{EXPLAINS, error, suggest};
use crate::base::escape::Quoted;
use crate::base::name::has_typographic_dash;
use crate::meta::Attributes;
use crate::table::{Dialect, Table};
use crate::{Error, Source};

/// `typed` is a word up to its `=`, with its dashes.
#[cold]
pub(crate) fn unknown_flag(
    table: &'static Table,
    dialect: Dialect,
    mut typed: &[u8],
    source: Source<'_>,
    suggests: bool,
) -> Error {
    if !EXPLAINS {
        return error!(UnknownFlag, None, "");
    }
    let body = match typed {
        [b'-', b'X' | b'x', b'X' | b'x', b':', body @ ..] => body,
        _ => typed,
    };
    // In `--threads 4` as one argument, or `threads: 4`, the name ends early.
    let len = body.iter().position(|byte| matches!(byte, b' ' | b'\t' | b':'));
    let (name, tail) = body.split_at(len.filter(|&len| len > 0).unwrap_or(body.len()));
    let marks = name.iter().take_while(|byte| matches!(byte, b'-' | b'+')).count();
    let exact = table.lookup(&name[marks..], dialect.spelling());
    let exact = exact.filter(|named| !named.is_retired).map(|named| table.flag(named.flag));
    let near = |name| if suggests { suggest::nearest(table, name) } else { [None; 3] };
    let near_name = near(name);
    // The blank may as well be inside the name, as in `--heap size`.
    let near_whole = if exact.is_none() && !tail.is_empty() { near(body) } else { [None; 3] };

    let advice = match (typed, matches!(source, Source::File { .. })) {
        _ if (0..name.len()).any(|at| has_typographic_dash(&name[at..])) => {
            "it has a typographic dash, so type `-`"
        }
        _ if exact.is_some() && !tail.is_empty() => "a flag is one word, with `=` before its value",
        ([b'-', b'X', b'X', b':', ..], true) if exact.is_some() => "this file takes no `-XX:`",
        ([b';', ..] | [b'/', b'/' | b'*', ..], true) => "a comment starts with `#`",
        ([b'[', ..], true) => "a flag file has no sections",
        (b"\\" | b"^", true) => "a line needs no mark to carry on",
        _ => "",
    };
    if near_name.iter().chain([&exact]).flatten().any(|flag| flag.has(Attributes::SECRET)) {
        typed = &typed[..typed.len() - tail.len()];
    }

    let mut error = error!(UnknownFlag, None, "unknown flag {} ({source})", Quoted(typed));
    error.suggest(if near_whole[0].is_some() { near_whole } else { near_name });
    if !advice.is_empty() {
        error.message.add(format_args!("; {advice}"));
    }
    let count = error.suggestions().count();
    for (index, flag) in error.suggestions().enumerate() {
        let before = if index == 0 { "; did you mean " } else { " or " };
        let after = if index + 1 == count { "?" } else { "" };
        error.message.add(format_args!("{before}{}{after}", dialect.name(flag)));
    }
    error
}
