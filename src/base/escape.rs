//! Shows what a user typed without letting it drive the terminal.

use super::FAST;
use super::bytes::{self, ONES};
use core::fmt::{self, Write};

/// Displays bytes with control characters, invisible characters and invalid UTF-8 escaped.
#[derive(Clone, Copy)]
pub(crate) struct Escaped<'a>(pub(crate) &'a [u8]);

/// Controls, line separators, zero-width characters and the marks that reorder text.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\0'..='\x1f'
            | '\x7f'..='\u{a0}'
            | '\u{ad}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{feff}'
            | '\u{fff9}'..='\u{fffb}'
            | '\u{e0000}'..='\u{e007f}'
    )
}

/// Whether all of `text` is printable ASCII.
#[inline(never)]
pub(crate) fn is_all_printable(text: &[u8]) -> bool {
    // Without an early exit, a block takes a few vector instructions.
    let is_all_printable =
        |block: &[u8; 16]| block.iter().fold(true, |all, byte| all & is_printable(byte));
    match (text.last_chunk(), text.first_chunk::<8>().zip(text.last_chunk::<8>())) {
        (Some(last), _) => {
            text.as_chunks().0.iter().all(is_all_printable) && is_all_printable(last)
        }
        (_, Some((first, last))) => is_word_printable(*first) && is_word_printable(*last),
        _ => text.iter().all(is_printable),
    }
}

fn is_word_printable(bytes: [u8; 8]) -> bool {
    // Any other byte has its high bit set after gaining one, or after losing a blank.
    let word = u64::from_ne_bytes(bytes);
    (word.wrapping_add(ONES) | word.wrapping_sub(ONES * b' ' as u64)) & (ONES << 7) == 0
}

pub(crate) fn is_printable(byte: &u8) -> bool {
    matches!(byte, b' '..=b'~')
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if FAST && is_all_printable(self.0) {
            return f.write_str(bytes::text(self.0));
        }
        for chunk in self.0.utf8_chunks() {
            let mut rest = chunk.valid();
            while let Some((visible, invisible, after)) = split_at_invisible(rest) {
                rest = after;
                f.write_str(visible)?;
                match invisible {
                    '\n' => f.write_str("\\n"),
                    '\r' => f.write_str("\\r"),
                    '\t' => f.write_str("\\t"),
                    _ => write!(f, "\\u{{{:x}}}", u32::from(invisible)),
                }?;
            }
            f.write_str(rest)?;
            for &byte in chunk.invalid() {
                write!(f, "\\x{:x}", u32::from(byte))?;
            }
        }
        Ok(())
    }
}

/// The text before the first invisible character, that character, and the text after it.
fn split_at_invisible(text: &str) -> Option<(&str, char, &str)> {
    let mut rest = text.char_indices();
    let (at, invisible) = rest.find(|&(_, character)| is_invisible(character))?;
    Some((text.get(..at)?, invisible, rest.as_str()))
}

/// Displays `text`, which the program wrote, as [`Escaped`] would.
pub(crate) fn escaped(text: impl fmt::Display) -> impl fmt::Display {
    super::display(move |f| write_escaped(f, &text))
}

#[inline(never)]
fn write_escaped(f: &mut fmt::Formatter<'_>, text: &dyn fmt::Display) -> fmt::Result {
    struct Escaping<'a, 'f>(&'a mut fmt::Formatter<'f>);

    impl Write for Escaping<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            fmt::Display::fmt(&Escaped(text.as_bytes()), self.0)
        }
    }

    write!(Escaping(f), "{text}")
}

/// Displays rejected text in backticks: escaped, and only its start if it is long.
#[derive(Clone, Copy)]
pub(crate) struct Quoted<'a>(pub(crate) &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = if cfg!(feature = "std") { 200 } else { 48 };
        if self.0.len() <= SHOWN {
            return write!(f, "`{}`", Escaped(self.0));
        }
        let starts_character = |&at: &usize| !matches!(self.0[at], 0x80..=0xbf);
        let end = (SHOWN - 3..=SHOWN).rfind(starts_character).unwrap_or(SHOWN);
        write!(f, "`{}...`", Escaped(&self.0[..end]))
    }
}
