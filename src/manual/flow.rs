//! Wraps and indents text without a heap, and escapes whatever could drive a terminal.

use crate::base::bytes;
use crate::base::escape::{Escaped, is_invisible};
use arrayvec::ArrayVec;
use core::fmt::{self, Write};
use unicode_width::UnicodeWidthChar;

/// The most columns that text can be wrapped to. Longer lines are hard to read anyway.
pub(super) const MAX_WIDTH: usize = 160;

/// The bytes that are kept free for a line. A column seldom takes more than three.
const MAX_LINE: usize = 3 * MAX_WIDTH;

/// Text is held back so that a line can still be broken, and so that it is written in bulk.
type Held = ArrayVec<u8, { 3 * MAX_LINE }>;

/// A writer that breaks lines at blanks. A word that is longer than a line stays whole.
pub(super) struct Flow<'a> {
    out: &'a mut dyn Write,
    width: usize,
    /// The blanks in front of a line, and in front of what is wrapped from it.
    margins: (&'static str, &'static str),
    /// Finished lines, and from `line_start` the line at hand. It is always whole UTF-8.
    held: Held,
    line_start: usize,
    column: usize,
}

impl<'a> Flow<'a> {
    pub(super) fn new(out: &'a mut dyn Write, width: usize) -> Self {
        Self { out, width, margins: ("", ""), held: Held::new_const(), line_start: 0, column: 0 }
    }

    /// Starts a line after the margin `first`. What is wrapped from it has the margin `wrapped`.
    #[inline(always)]
    pub(super) fn start_line(&mut self, first: &'static str, wrapped: &'static str) -> fmt::Result {
        self.margins = (first, wrapped);
        self.hold(first.as_bytes())
    }

    /// Adds bytes that are a whole `str`.
    #[inline(never)]
    pub(super) fn push(&mut self, text: &[u8]) -> fmt::Result {
        match self.column > 0 && is_plain(text) {
            true => self.push_plain(text),
            false => self.break_up(text),
        }
    }

    /// Adds printable ASCII to a line that has been started. If it fits, that is only a copy.
    #[inline(always)]
    pub(super) fn push_plain(&mut self, text: &[u8]) -> fmt::Result {
        if self.column + text.len() <= self.width { self.hold(text) } else { self.break_up(text) }
    }

    #[inline]
    pub(super) fn end_line(&mut self) -> fmt::Result {
        self.hold(b"\n")?;
        (self.line_start, self.column) = (self.held.len(), 0);
        if self.held.remaining_capacity() < MAX_LINE { self.finish() } else { Ok(()) }
    }

    /// Writes a whole line without a margin.
    #[inline(never)]
    pub(super) fn heading(&mut self, text: fmt::Arguments<'_>) -> fmt::Result {
        self.margins = ("", "");
        writeln!(self, "{text}")
    }

    /// Writes out all that is held.
    #[inline(never)]
    pub(super) fn finish(&mut self) -> fmt::Result {
        self.out.write_str(bytes::text(&self.held))?;
        self.held.clear();
        self.line_start = 0;
        Ok(())
    }

    /// Adds text to the line as it is, and counts a column for each byte.
    #[inline(always)]
    fn hold(&mut self, text: &[u8]) -> fmt::Result {
        self.column += text.len();
        self.held.try_extend_from_slice(text).or_else(|_| self.pass_on(text))
    }

    /// Writes out a word that is too long to hold, which is too long to move to the next line too.
    #[cold]
    fn pass_on(&mut self, text: &[u8]) -> fmt::Result {
        self.finish()?;
        self.out.write_str(bytes::text(text))
    }

    /// Adds text as runs that are plain and fit, and the characters between them.
    #[inline(never)]
    fn break_up(&mut self, text: &[u8]) -> fmt::Result {
        let mut text = bytes::text(text);
        while let [first, ..] = text.as_bytes() {
            if self.column == 0 && *first != b'\n' {
                self.hold(self.margins.0.as_bytes())?;
            }
            let room = text.len().min(self.width.saturating_sub(self.column));
            let (plain, rest) = text.split_at(plain_len(&text.as_bytes()[..room]));
            self.hold(plain.as_bytes())?;
            let mut rest = rest.chars();
            let Some(next) = rest.next() else { break };
            self.add(next)?;
            text = rest.as_str();
        }
        Ok(())
    }

    /// Adds a character that is not printable ASCII, or is past the end of the line.
    #[inline(never)]
    fn add(&mut self, character: char) -> fmt::Result {
        let mut bytes = [0; 4];
        let text = character.encode_utf8(&mut bytes).as_bytes();
        match character {
            '\n' => return self.end_line(),
            '\t' => return self.break_up(b" "),
            _ if is_invisible(character) => return write!(self, "{}", Escaped(text)),
            _ => {}
        }
        let columns = character.width().unwrap_or(0);
        if self.column + columns > self.width {
            // Wide scripts have no blanks, so a line may break anywhere in them.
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
        let line = &self.held[self.line_start..];
        let blank = if here { Some(line.len()) } else { line.iter().rposition(|&b| b == b' ') };
        let (kept, moved) = line.split_at(blank.unwrap_or(0));
        let kept_len = kept.trim_ascii_end().len();
        if !here && kept_len == 0 {
            return Ok(());
        }
        let moved = Held::try_from(moved.trim_ascii_start()).map_err(|_| fmt::Error)?;
        self.held.truncate(self.line_start + kept_len);
        self.end_line()?;
        self.hold(self.margins.1.as_bytes())?;
        self.break_up(&moved)
    }
}

impl Write for Flow<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes())
    }
}

/// Whether all of `text` is printable ASCII.
#[inline(always)]
pub(super) fn is_plain(text: &[u8]) -> bool {
    match text.len() {
        16.. => are_blocks_plain::<16>(text),
        8.. => are_blocks_plain::<8>(text),
        _ => text.iter().all(is_printable),
    }
}

/// Without an early exit, a block takes a few vector instructions. The last block may overlap the
/// one before it.
#[inline(always)]
fn are_blocks_plain<const LEN: usize>(text: &[u8]) -> bool {
    let is_plain = |block: &[u8; LEN]| block.iter().fold(true, |all, b| all & is_printable(b));
    for block in text.as_chunks().0 {
        if !is_plain(block) {
            return false;
        }
    }
    text.last_chunk().is_some_and(is_plain)
}

fn is_printable(byte: &u8) -> bool {
    matches!(byte, b' '..=b'~')
}

/// How many bytes at the start of `text` are printable ASCII.
fn plain_len(text: &[u8]) -> usize {
    if is_plain(text) { text.len() } else { text.iter().take_while(|b| is_printable(b)).count() }
}

/// `text` within `width` columns, with no control character but line breaks.
#[cfg(feature = "std")]
pub(crate) fn wrapped(text: impl fmt::Display, width: usize) -> std::string::String {
    use std::string::ToString;
    let flowed = crate::base::display(|f| {
        let mut flow = Flow::new(f, width);
        write!(flow, "{text}")?;
        flow.finish()
    });
    flowed.to_string()
}

/// `text` with no control character but line breaks, for a reader that does its own wrapping.
#[cfg(feature = "std")]
pub(crate) fn printable(text: impl fmt::Display) -> std::string::String {
    wrapped(text, usize::MAX)
}
