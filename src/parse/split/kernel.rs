//! The kernel's quotes, as Linux's `next_arg` reads them: `"` groups anywhere, and is removed only
//! around a whole word or a whole value.

use super::{Fault, Quoting, Scanner, hotspot, is_space};
use crate::base::bytes;

pub(in crate::parse) fn word(text: &mut Scanner<'_>, _: bool) -> Result<Quoting, Fault> {
    let (mut rest, mut is_open, mut has_value) = (text.rest, false, false);
    while let [byte, after @ ..] = rest
        && (is_open || !is_space(byte))
    {
        if *byte == b'=' && !has_value && !is_open && is_exported(after) {
            return hotspot::unquote(text).map(|()| Quoting::Literal);
        }
        (rest, is_open, has_value) =
            (after, is_open ^ (*byte == b'"'), has_value | (*byte == b'='));
    }
    if is_open {
        return Err(Fault::Unclosed(b'"'));
    }
    let word = unwrapped(text.skip(text.rest.len() - rest.len()));
    match bytes::split_once(word, b'=') {
        (name, Some(value @ [b'"', ..])) => {
            text.add(bytes::part(word, 0, name.len() + 1))?;
            text.add(unwrapped(value)).map(|()| Quoting::Quoted)
        }
        _ => text.add(word).map(|()| Quoting::Bare),
    }
}

fn unwrapped(text: &[u8]) -> &[u8] {
    match text {
        [b'"', inner @ .., b'"'] | [b'"', inner @ ..] | inner => inner,
    }
}

/// Whether a byte means the same with and without quotes, to every dialect and to a shell.
pub(crate) fn needs_no_quotes(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'%' | b'+'..=b':' | b'=' | b'@' | b'_')
}

/// Whether `text` starts with a value in just the form that an export gives text which Linux has no
/// way to write: runs of apostrophes in `"`, by turns with other text in `'`, as in `'it'"'"'s'`.
/// Every other apostrophe is an ordinary character.
fn is_exported(mut text: &[u8]) -> bool {
    let (mut previous, mut needs_quotes) = (0, false);
    while let [quote @ (b'"' | b'\''), rest @ ..] = text {
        let (run @ [_, ..], Some(after)) = bytes::split_once(rest, *quote) else { return false };
        for byte in run {
            if *quote == previous || (*quote == b'"' && *byte != b'\'') {
                return false;
            }
            needs_quotes |= !needs_no_quotes(byte);
        }
        (previous, text) = (*quote, after);
    }
    needs_quotes && text.first().is_none_or(is_space)
}
