//! The GNU dialect's quotes. One groups only where it opens a word or a value, so an apostrophe
//! cannot swallow the flags after it, and none is dropped from the middle of a value.

use super::{Fault, Quoting, Scanner, after_blanks, first_word, is_quote};
use crate::base::bytes;

pub(in crate::parse) fn word(text: &mut Scanner<'_>, is_value: bool) -> Result<Quoting, Fault> {
    let (word, after) = first_word(text.rest);
    let is_option = word.starts_with(b"--") || (word.starts_with(b"-") && !is_value);
    let value = match bytes::split_once(word, b'=') {
        (name, Some(value)) if is_option && !name.iter().any(is_quote) => value,
        _ => word,
    };
    let name_len = word.len() - value.len();

    if value.first().is_some_and(is_quote) {
        text.keep(name_len)?;
        return Ok(match quoted(text)? {
            quoting if name_len > 0 => quoting,
            Quoting::Literal | Quoting::Quoted if is_value => Quoting::Quoted,
            _ => Quoting::Bare,
        });
    }
    if !is_structured(value) {
        check_quotes_stand_alone(value, after)?;
    } else if value.iter().any(is_quote) && is_left_open(value) && !after_blanks(after).is_empty() {
        return Err(Fault::OpenBracket);
    }
    text.keep(word.len()).map(|()| Quoting::Bare)
}

/// Reads quoted pieces that follow each other, and any plain text that ends their word.
pub(in crate::parse) fn quoted(text: &mut Scanner<'_>) -> Result<Quoting, Fault> {
    let quoting = if text.rest.starts_with(b"'") { Quoting::Literal } else { Quoting::Quoted };
    while let [quote @ (b'"' | b'\''), ..] = *text.rest {
        text.skip(1);
        loop {
            let len = text.rest.iter().position(|&byte| byte == quote);
            let len = len.ok_or(Fault::Unclosed(quote))?;
            let is_doubled = text.rest.get(len + 1) == Some(&quote);
            text.keep(len + usize::from(is_doubled))?;
            text.skip(1);
            if !is_doubled {
                break;
            }
        }
    }
    match first_word(text.rest).0 {
        [] => Ok(quoting),
        // In another format these would end the value, and not be part of it.
        [b',' | b';'] | [b'#', ..] => Err(Fault::Misplaced),
        tail if tail.iter().any(is_quote) => Err(Fault::Misplaced),
        tail => text.keep(tail.len()).map(|()| Quoting::Bare),
    }
}

/// Whether a value looks like JSON, whose quotes are all its own.
pub(in crate::parse) fn is_structured(value: &[u8]) -> bool {
    matches!(value, [b'{' | b'[', ..])
}

/// Whether a value that looks like JSON ends inside a bracket or a string.
pub(in crate::parse) fn is_left_open(value: &[u8]) -> bool {
    let count = |wanted: &[u8]| value.iter().filter(|byte| wanted.contains(byte)).count();
    count(b"{[") > count(b"}]") || (value.starts_with(b"{") && count(b"\"") % 2 == 1)
}

/// Refuses the quotes in an unquoted `word` that could be half of a pair: two of a kind, or one
/// that follows no letter or digit while another comes `after` the word.
pub(in crate::parse) fn check_quotes_stand_alone(word: &[u8], after: &[u8]) -> Result<(), Fault> {
    let (mut rest, mut is_in_a_name) = (word, false);
    while let [byte, later @ ..] = rest {
        if is_quote(byte) && (later.contains(byte) || (!is_in_a_name && after.contains(byte))) {
            return Err(Fault::Misplaced);
        }
        (rest, is_in_a_name) = (later, byte.is_ascii_alphanumeric() || !byte.is_ascii());
    }
    Ok(())
}
