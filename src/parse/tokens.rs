//! Splits strings and files into words. A backslash is an ordinary character.

use crate::base::buffer::{Buffer, Full};

/// The length of the line ending at the start of `text`, or zero.
pub(crate) fn line_break(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
        _ => 0,
    }
}

/// The length of the white space at the start of `text`, or zero. Pasted text brings no-break
/// spaces, and joined files bring byte order marks.
pub(crate) fn blank(text: &[u8]) -> usize {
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

/// The number of the line that `text` ends on.
pub(super) fn last_line(mut text: &[u8]) -> u32 {
    let mut line = 1_u32;
    while !text.is_empty() {
        let len = line_break(text);
        (line, text) = (line.saturating_add(u32::from(len > 0)), &text[len.max(1)..]);
    }
    line
}

/// A word as it was typed, quotes and all.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a [u8],
    pub(super) line: u32,
    pub(super) is_quoted: bool,
    /// Whether it ends inside a quote.
    pub(super) is_open: bool,
}

impl Token<'_> {
    /// Adds the word without its quotes.
    pub(super) fn unquote(&self, out: &mut dyn Buffer<u8>) -> Result<(), Full> {
        let (mut rest, mut quote) = (self.text, None);
        let ends_run = |byte: u8, quote: Option<u8>| {
            quote.map_or(matches!(byte, b'"' | b'\''), |quote| byte == quote)
        };
        while let Some(len) = rest.iter().position(|&byte| ends_run(byte, quote)) {
            out.append(&rest[..len])?;
            (quote, rest) = (quote.xor(Some(rest[len])), &rest[len + 1..]);
        }
        out.append(rest)
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a [u8],
    line: u32,
    /// A file has comments, and its quotes stay on one line.
    is_file: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a [u8], is_file: bool) -> Self {
        Self { rest: text, line: 1, is_file }
    }

    /// Takes the next word if it is on the same line and `wanted`.
    pub(super) fn next_if(&mut self, wanted: impl FnOnce(&Token<'a>) -> bool) -> Option<Token<'a>> {
        while let (len @ 1.., 0) = (blank(self.rest), line_break(self.rest)) {
            self.rest = &self.rest[len..];
        }
        if line_break(self.rest) > 0 || self.rest.starts_with(b"#") {
            return None;
        }
        let mut ahead = self.clone();
        let token = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(token)
    }

    fn skip_to_word(&mut self) {
        let mut in_comment = false;
        while let [first, ..] = self.rest {
            let (breaks, blanks) = (line_break(self.rest), blank(self.rest));
            in_comment = breaks == 0 && (in_comment || (self.is_file && *first == b'#'));
            if blanks == 0 && !in_comment {
                return;
            }
            self.line = self.line.saturating_add(u32::from(breaks > 0));
            self.rest = &self.rest[blanks.max(1)..];
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_to_word();
        let (mut rest, mut quote, mut is_quoted) = (self.rest, None, false);
        while let [byte, after @ ..] = rest {
            match (*byte, quote) {
                (b'('..=b'~', _) => {}
                (b'"' | b'\'', None) => (quote, is_quoted) = (Some(*byte), true),
                (_, Some(open)) if *byte == open => quote = None,
                (_, None) if blank(rest) > 0 => break,
                (_, Some(_)) if self.is_file && line_break(rest) > 0 => break,
                _ => {}
            }
            rest = after;
        }
        let text = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        (!text.is_empty()).then_some(Token {
            text,
            line: self.line,
            is_quoted,
            is_open: quote.is_some(),
        })
    }
}
