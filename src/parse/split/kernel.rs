//! The kernel's quotes, as Linux's `next_arg` reads them: `"` groups anywhere, and is removed only
//! around a whole word or a whole value.

use super::{Fault, Quoting, Scanner, hotspot, is_quote, is_space};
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
    matches!(byte, b'%' | b'+'..=b':' | b'=' | b'@'..=b'Z' | b'_' | b'a'..=b'z')
}

/// Whether `text` starts with a value in just the form that an export gives text which Linux has no
/// way to write: runs of apostrophes in `"`, by turns with other text in `'`, as in `'it'"'"'s'`.
/// Every other apostrophe is an ordinary character.
#[inline(never)]
fn is_exported(text: &[u8]) -> bool {
    let (mut open, mut previous, mut is_empty, mut needs_quotes) = (None, 0, true, false);
    for byte in text {
        match open {
            None if is_space(byte) => break,
            None if is_quote(byte) && *byte != previous => (open, is_empty) = (Some(*byte), true),
            Some(quote) if *byte == quote && !is_empty => (open, previous) = (None, quote),
            Some(quote) if (quote == b'"') == (*byte == b'\'') => {
                (is_empty, needs_quotes) = (false, needs_quotes || !needs_no_quotes(byte));
            }
            _ => return false,
        }
    }
    needs_quotes && open.is_none()
}
