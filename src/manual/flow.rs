//! Wraps and indents text without a heap, and escapes whatever could drive a terminal.

use crate::base::escape::{Escaped, is_invisible};
use arrayvec::ArrayString;
use core::fmt::{self, Write};

/// The most columns that text can be wrapped to. Longer lines are hard to read anyway.
pub(super) const MAX_WIDTH: usize = 160;

/// A line is held back in search of a place to break it. A column takes up to three bytes.
const HELD: usize = 3 * MAX_WIDTH;

/// A writer that breaks lines at blanks. A word that is longer than a line stays whole.
pub(super) struct Flow<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) width: usize,
    /// The blanks in front of a line, and in front of what is wrapped from it.
    margins: (&'static str, &'static str),
    held: ArrayString<HELD>,
    column: usize,
}

impl<'a> Flow<'a> {
    pub(super) fn new(out: &'a mut dyn Write, width: usize) -> Self {
        Self { out, width, margins: ("", ""), held: ArrayString::new_const(), column: 0 }
    }

    /// Sets the margins of the lines that follow.
    pub(super) fn indent(&mut self, first: &'static str, wrapped: &'static str) {
        self.margins = (first, wrapped);
    }

    fn end_line(&mut self) -> fmt::Result {
        self.hold("\n")?;
        self.column = 0;
        self.release()
    }

    fn release(&mut self) -> fmt::Result {
        self.out.write_str(&self.held)?;
        self.held.clear();
        Ok(())
    }

    #[inline(never)]
    fn hold(&mut self, text: &str) -> fmt::Result {
        self.column += text.len();
        if self.held.try_push_str(text).is_ok() {
            return Ok(());
        }
        self.release()?;
        self.out.write_str(text)
    }

    /// Adds a character that is not printable ASCII, or is past the end of the line.
    fn add(&mut self, character: char) -> fmt::Result {
        let mut bytes = [0; 4];
        let text = character.encode_utf8(&mut bytes);
        match character {
            '\n' => return self.end_line(),
            '\t' => return self.write_str(" "),
            _ if is_invisible(character) => return write!(self, "{}", Escaped(text.as_bytes())),
            _ => {}
        }
        // East Asian scripts and emoji take two columns, and a line may break anywhere among them.
        let columns = if character < '\u{2e80}' { 1 } else { 2 };
        if self.column + columns > self.width {
            self.wrap(character == ' ' || columns == 2)?;
            if character == ' ' {
                return Ok(());
            }
        }
        let column = self.column + columns;
        self.hold(text)?;
        self.column = column;
        Ok(())
    }

    /// Breaks the line here, or else at its last blank between words.
    fn wrap(&mut self, here: bool) -> fmt::Result {
        let line = self.held;
        let blank = if here { Some(line.len()) } else { line.bytes().rposition(|b| b == b' ') };
        let (kept, moved) = line.split_at(blank.unwrap_or(0));
        if !here && kept.trim_ascii_end().is_empty() {
            return Ok(());
        }
        self.held.truncate(kept.trim_ascii_end().len());
        self.end_line()?;
        self.hold(self.margins.1)?;
        self.write_str(moved.trim_ascii_start())
    }
}

impl Write for Flow<'_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let [first, ..] = text.as_bytes() {
            if self.column == 0 && *first != b'\n' {
                self.hold(self.margins.0)?;
            }
            let fitting =
                &text.as_bytes()[..text.len().min(self.width.saturating_sub(self.column))];
            let (plain, rest) = text.split_at(plain_len(fitting));
            self.hold(plain)?;
            let mut rest = rest.chars();
            let Some(next) = rest.next() else { break };
            self.add(next)?;
            text = rest.as_str();
        }
        Ok(())
    }
}

/// How many bytes at the start of `text` are printable ASCII.
#[inline]
pub(super) fn plain_len(text: &[u8]) -> usize {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~');
    // Without an early exit, a block is a few vector instructions.
    let is_block_plain = |block: &[u8; 16]| block.iter().fold(true, |all, b| all & is_plain(b));
    if text.last_chunk().is_some_and(is_block_plain)
        && text.as_chunks().0.iter().all(is_block_plain)
    {
        return text.len();
    }
    text.iter().take_while(|byte| is_plain(byte)).count()
}

/// `text` within `width` columns, with no control character but line breaks.
#[cfg(feature = "std")]
pub(crate) fn wrapped(text: impl fmt::Display, width: usize) -> std::string::String {
    use std::string::ToString;
    let flowed = crate::base::display(|f| {
        let mut flow = Flow::new(f, width);
        write!(flow, "{text}")?;
        flow.release()
    });
    flowed.to_string()
}

/// `text` with no control character but line breaks, for a reader that does its own wrapping.
#[cfg(feature = "std")]
pub(crate) fn printable(text: impl fmt::Display) -> std::string::String {
    wrapped(text, usize::MAX)
}
