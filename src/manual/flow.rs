//! Wraps and indents text without a heap, and escapes whatever could drive a terminal.

use crate::base::bytes;
use crate::base::escape::{Escaped, is_all_printable, is_invisible, is_printable};
use arrayvec::{ArrayString, ArrayVec};
use core::fmt::{self, Write};
use unicode_width::UnicodeWidthChar;

/// The most columns that text can be wrapped to. Longer lines are hard to read anyway.
pub(super) const MAX_WIDTH: usize = 160;

/// The bytes that are kept free for a line. A column seldom takes more than three.
const MAX_LINE: usize = 3 * MAX_WIDTH;

/// Text is held back so that a line can still be broken, and so that it is written in bulk.
const MAX_HELD: usize = 3 * MAX_LINE;

/// No margin is wider than this.
const BLANKS: &[u8; 8] = b"        ";

/// A writer that breaks lines at blanks. A word that is longer than a line stays whole.
pub(super) struct Flow<'a> {
    out: &'a mut dyn Write,
    /// Whether `out` has failed. It is kept for the end, so that each step need not ask.
    result: fmt::Result,
    width: usize,
    /// How many blanks are in front of a line, and in front of what is wrapped from it.
    margins: (usize, usize),
    /// Finished lines, and from `line_start` to `len` the line at hand. It is always whole UTF-8.
    held: [u8; MAX_HELD],
    line_start: usize,
    len: usize,
    column: usize,
}

impl<'a> Flow<'a> {
    pub(super) fn new(out: &'a mut dyn Write, width: usize) -> Self {
        let (result, margins, held) = (Ok(()), (0, 0), [0; MAX_HELD]);
        Self { out, result, width, margins, held, line_start: 0, len: 0, column: 0 }
    }

    /// Starts a line after the margin `first`. What is wrapped from it has the margin `wrapped`.
    #[inline]
    pub(super) fn start_line(&mut self, first: usize, wrapped: usize) {
        self.margins = (first, wrapped);
        self.indent(first);
    }

    /// Puts `margin` blanks on an empty line, which has room for more. One store writes them all.
    #[inline]
    fn indent(&mut self, margin: usize) {
        if let Some(room) = self.held.get_mut(self.len..).and_then(<[u8]>::first_chunk_mut) {
            (*room, self.len, self.column) = (*BLANKS, self.len + margin, margin);
        }
    }

    /// Adds bytes that are a whole `str`.
    #[inline]
    pub(super) fn push(&mut self, text: &[u8]) {
        if self.column > 0 && is_all_printable(text) {
            self.push_plain(text)
        } else {
            self.break_up(text)
        }
    }

    /// Adds printable ASCII to a line that has been started. If it fits, that is only a copy.
    #[inline]
    pub(super) fn push_plain(&mut self, text: &[u8]) {
        if self.column + text.len() <= self.width { self.hold(text) } else { self.break_up(text) }
    }

    /// Adds `text` and ends the line.
    #[inline(never)]
    pub(super) fn end_with(&mut self, text: fmt::Arguments<'_>) {
        // One look at the whole of a short text is cheaper than one at each of its pieces.
        let mut whole = ArrayString::<MAX_LINE>::new();
        match whole.write_fmt(text) {
            Ok(()) => self.push(whole.as_bytes()),
            Err(_) => self.result = self.write_fmt(text).and(self.result),
        }
        self.end_line();
    }

    #[inline(never)]
    pub(super) fn end_line(&mut self) {
        match self.held.get_mut(self.len) {
            Some(place) if self.len < MAX_HELD - MAX_LINE => {
                (*place, self.len) = (b'\n', self.len + 1)
            }
            _ => self.pass_on(b"\n"),
        }
        (self.line_start, self.column) = (self.len, 0);
    }

    /// Writes a whole line without a margin.
    #[inline(never)]
    pub(super) fn heading(&mut self, text: fmt::Arguments<'_>) {
        self.margins = (0, 0);
        self.end_with(text);
    }

    /// Writes out all that is held.
    pub(super) fn finish(&mut self) -> fmt::Result {
        self.pass_on(b"");
        self.result
    }

    /// Adds text to the line as it is, and counts a column for each byte.
    #[inline(never)]
    fn hold(&mut self, text: &[u8]) {
        self.column += text.len();
        let Some(room) = self.held.get_mut(self.len..self.len + text.len()) else {
            // A word that is too long to hold is too long to move to the next line too.
            return self.pass_on(text);
        };
        self.len += text.len();
        room.copy_from_slice(text);
    }

    /// Writes out all that is held, and then `more`.
    #[cold]
    #[inline(never)]
    fn pass_on(&mut self, more: &[u8]) {
        for text in [self.held.get(..self.len).unwrap_or_default(), more] {
            self.result = self.result.and_then(|()| self.out.write_str(bytes::text(text)));
        }
        (self.line_start, self.len) = (0, 0);
    }

    /// Adds text as runs that are plain and fit, and the characters between them.
    #[inline(never)]
    fn break_up(&mut self, mut text: &[u8]) {
        while let [first, ..] = text {
            if self.column == 0 && *first != b'\n' {
                self.indent(self.margins.0);
            }
            let fitting = text.get(..self.width.saturating_sub(self.column)).unwrap_or(text);
            let Some((plain, rest)) = text.split_at_checked(plain_len(fitting)) else { break };
            self.hold(plain);
            // The first byte of a character gives its length.
            let len = rest.first().map_or(1, |byte| byte.leading_ones().max(1));
            let Some((character, rest)) = rest.split_at_checked(len as usize) else { break };
            self.add(character);
            text = rest;
        }
    }

    /// Adds one character that is not printable ASCII, or is past the end of the line.
    fn add(&mut self, text: &[u8]) {
        let character = match text {
            b"\n" => return self.end_line(),
            b"\t" => return self.break_up(b" "),
            [byte] => char::from(*byte),
            _ => bytes::text(text).chars().next().unwrap_or_default(),
        };
        if is_invisible(character) {
            self.result = write!(self, "{}", Escaped(text));
            return;
        }
        let columns = character.width().unwrap_or(0);
        if self.column + columns > self.width {
            // Wide scripts have no blanks, so a line may break anywhere in them.
            self.wrap(character == ' ' || columns == 2);
            if character == ' ' {
                return;
            }
        }
        let column = self.column + columns;
        self.hold(text);
        self.column = column;
    }

    /// Breaks the line here, or else at its last blank between words.
    fn wrap(&mut self, here: bool) {
        let line = self.held.get(self.line_start..self.len).unwrap_or_default();
        let blank = if here { Some(line.len()) } else { line.iter().rposition(|&b| b == b' ') };
        let (kept, moved) = line.split_at_checked(blank.unwrap_or(0)).unwrap_or_default();
        let kept_len = kept.trim_ascii_end().len();
        if (here || kept_len > 0)
            && let Ok(moved) =
                ArrayVec::<u8, MAX_HELD>::try_from(moved.get(1..).unwrap_or_default())
        {
            self.len = self.line_start + kept_len;
            self.end_line();
            self.indent(self.margins.1);
            self.break_up(&moved);
        }
    }
}

impl Write for Flow<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.break_up(text.as_bytes());
        self.result
    }
}

/// How many bytes at the start of `text` are printable ASCII.
fn plain_len(text: &[u8]) -> usize {
    if is_all_printable(text) {
        text.len()
    } else {
        text.iter().take_while(|b| is_printable(b)).count()
    }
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
#[cfg(any(feature = "clap", feature = "json"))]
pub(crate) fn printable(text: impl fmt::Display) -> std::string::String {
    let mut printable = std::string::String::new();
    make_printable(&text, &mut printable);
    printable
}

/// Puts that text in `out`, whose room is used again.
#[cfg(feature = "std")]
pub(super) fn make_printable(text: &dyn fmt::Display, out: &mut std::string::String) {
    out.clear();
    _ = write!(out, "{text}");
    if !is_all_printable(out.as_bytes()) {
        *out = wrapped(&out, usize::MAX);
    }
}
