//! The JVM's quotes: both kinds group anywhere in a word, and are removed.

use super::{Fault, Quoting, Scanner, is_quote, is_space};

pub(in crate::parse) fn word(text: &mut Scanner<'_>, _: bool) -> Result<Quoting, Fault> {
    let end = text.rest.iter().position(|byte| *byte == b'=' || is_quote(byte) || is_space(byte));
    let quoting = match &text.rest[end.unwrap_or_default()..] {
        [b'=', b'\'', ..] => Quoting::Literal,
        [b'=', b'"', ..] => Quoting::Quoted,
        _ => Quoting::Bare,
    };
    unquote(text).map(|()| quoting)
}

/// Reads a word, leaving out its quotes.
pub(super) fn unquote(text: &mut Scanner<'_>) -> Result<(), Fault> {
    let mut open = None;
    loop {
        let ends_run = |byte: &u8| open.map_or(is_quote(byte) || is_space(byte), |q| *byte == q);
        text.keep(text.rest.iter().take_while(|byte| !ends_run(byte)).count())?;
        match text.rest {
            [quote, rest @ ..] if is_quote(quote) => {
                (open, text.rest) = (open.xor(Some(*quote)), rest);
            }
            _ => return open.map_or(Ok(()), |quote| Err(Fault::Unclosed(quote))),
        }
    }
}
