//! Cuts one word from a string or a file. Each dialect has its own rules for quotes; in none of
//! them is a backslash special.

pub(super) mod gnu;
pub(super) mod hotspot;
pub(crate) mod kernel;

use crate::base::buffer::{Buffer, Full};
use crate::base::bytes;
use core::mem;

/// Cuts the word that the scanner stands at. The flag says that an option is waiting for it.
pub(super) type Split = fn(&mut Scanner<'_>, bool) -> Result<Quoting, Fault>;

/// How the value in a word was written, which decides how much of it is taken as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    /// It had no quotes of its own, so it may be a mistake: several options, or pasted quotes.
    Bare,
    /// Its writer marked where it starts and ends.
    Quoted,
    /// It stood in single quotes straight after `=`, so every byte counts, as it does for a shell.
    Literal,
}

/// Why text cannot be cut into words.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// This quote opens and does not close.
    Unclosed(u8),
    /// A quote may group, or may be part of the value.
    Misplaced,
    /// A value that looks like JSON stops before its brackets close.
    OpenBracket,
    /// The word does not fit in the scratch buffer.
    NoRoom,
}

/// The text that is left, and the word that is being cut from its start.
pub(super) struct Scanner<'a> {
    pub(super) rest: &'a [u8],
    /// The word, for as long as it is one piece of the text. Such a word can have any length.
    piece: &'a [u8],
    /// The word, once it has several pieces.
    scratch: &'a mut dyn Buffer<u8>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a [u8], scratch: &'a mut dyn Buffer<u8>) -> Self {
        Self { rest: text, piece: &[], scratch }
    }

    pub(super) fn start_word(&mut self) {
        self.piece = &[];
        self.scratch.cut_to(0);
    }

    pub(super) fn word(&self) -> &[u8] {
        if self.piece.is_empty() { self.scratch.items() } else { self.piece }
    }

    /// Passes over `len` bytes, and returns them.
    pub(super) fn skip(&mut self, len: usize) -> &'a [u8] {
        self.rest.split_off(..len).unwrap_or_default()
    }

    /// Takes the next word if it is visible ASCII with no quote or `#`, which every dialect reads as
    /// it stands.
    #[inline]
    pub(super) fn plain_word(&mut self) -> Option<&'a [u8]> {
        let len = self.rest.iter().take_while(|byte| is_word_byte(byte)).count();
        self.rest.get(len).is_none_or(is_space).then(|| self.skip(len))
    }

    /// Passes over white space, and says whether there was any.
    pub(super) fn skip_blanks(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = after_blanks(self.rest);
        self.rest.len() < before
    }

    /// Moves `len` bytes from the text to the word.
    #[inline(never)]
    pub(super) fn keep(&mut self, len: usize) -> Result<(), Fault> {
        let piece = self.skip(len);
        self.add(piece)
    }

    pub(super) fn add(&mut self, piece: &'a [u8]) -> Result<(), Fault> {
        if self.word().is_empty() {
            self.piece = piece;
            return Ok(());
        }
        let first = self.scratch.append(mem::take(&mut self.piece));
        first.and_then(|()| self.scratch.append(piece)).map_err(|Full| Fault::NoRoom)
    }
}

#[inline]
pub(super) fn is_word_byte(byte: &u8) -> bool {
    matches!(byte, b'('..=b'~')
}

pub(super) fn is_quote(byte: &u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

/// C's `isspace`, at which the JVM and the kernel end a word.
pub(super) fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The length of the line ending at the start of `text`, or zero.
pub(crate) fn line_break(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
        _ => 0,
    }
}

/// The lines of `text`, without their endings. There is always at least one.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut left = Some(text);
    core::iter::from_fn(move || {
        let text = left?;
        let ends_line = |&at: &usize| !is_word_byte(&text[at]) && line_break(&text[at..]) > 0;
        let end = (0..text.len()).find(ends_line);
        left = end.map(|end| &text[end + line_break(&text[end..])..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The text without the one line ending that `echo` or an editor leaves after it.
pub(super) fn without_line_ending(text: &[u8]) -> &[u8] {
    match text {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] | text => text,
    }
}

/// The length of the white space character at the start of `text`, or zero. Pasted text brings
/// no-break spaces, and joined files bring byte order marks.
#[inline]
fn blank(text: &[u8]) -> usize {
    match text {
        [b'!'..=b'~', ..] => 0,
        [b' ' | b'\t' | 0x0b | 0x0c, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..]
        | [0xe2, 0x81, 0x9f, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => line_break(text),
    }
}

pub(super) fn after_blanks(mut text: &[u8]) -> &[u8] {
    while let len @ 1.. = blank(text) {
        text = text.get(len..).unwrap_or_default();
    }
    text
}

pub(super) fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && is_space(first)
    {
        text = rest;
    }
    text
}

/// Splits `text` at its first white space.
#[inline(never)]
pub(super) fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let mut rest = text;
    while let [byte, after @ ..] = rest
        && (is_word_byte(byte) || blank(rest) == 0)
    {
        rest = after;
    }
    (bytes::part(text, 0, text.len() - rest.len()), rest)
}

/// Each word of `text` but the first, with all that follows it. Quotes are not looked at.
pub(super) fn later_words(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = first_word(text).1;
    core::iter::from_fn(move || {
        let word;
        (word, rest) = first_word(after_blanks(rest));
        (!word.is_empty()).then_some((word, rest))
    })
}
