//! From the tokens of a string or a file to words.

use super::Reader;
use crate::Error;
use crate::base::buffer::{Buffer, Full};
use crate::base::bytes;
use crate::base::escape::Quoted;
use crate::error::{error, no_room};
use crate::parse::dialect::Shape;
use crate::parse::tokens::{Token, Tokens, last_line};
use crate::rule::entry::Mark;

/// What a word in a file is, after an `=` and a blank.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Value,
    Option,
    Either,
}

impl Reader<'_, '_> {
    /// Reads a file, unless it has a NUL or bytes that its decoder replaced.
    pub(in crate::parse) fn file(self, text: &str, has_replacements: bool) -> Result<(), Error> {
        let is_damaged = |found| found == '\0' || (has_replacements && found == '\u{fffd}');
        let Some(at) = text.find(is_damaged) else {
            return self
                .with_scratch(|reader, scratch| reader.tokens(text.as_bytes(), true, scratch));
        };
        let source = self.source(Mark { position: last_line(&text.as_bytes()[..at]), ..self.mark });
        Err(error!(BadFile, None, "{source}: this is not text; save the file as UTF-8"))
    }

    /// Reads a string of options.
    pub(in crate::parse) fn text(self, text: &[u8]) -> Result<(), Error> {
        self.with_scratch(|reader, scratch| reader.tokens(text, false, scratch))
    }

    /// Lends a buffer as large as the store's text, for words without their quotes.
    fn with_scratch(
        mut self,
        mut read: impl FnMut(&mut Self, &mut dyn Buffer<u8>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        (self.parser.log.lend)(&mut |scratch| result = read(&mut self, scratch.text));
        result
    }

    fn tokens(
        &mut self,
        text: &[u8],
        is_file: bool,
        scratch: &mut dyn Buffer<u8>,
    ) -> Result<(), Error> {
        let mut tokens = Tokens::new(text, is_file);
        while let Some(token) = tokens.next() {
            if is_file && token.line != self.mark.position {
                self.finish()?;
                (self.mark.position, self.last) = (token.line, None);
            }
            let word = match is_file {
                true => self.join_around_equals(token, &mut tokens).and_then(|(parts, len)| {
                    self.check_quotes(&parts[..len])?;
                    self.spell_out(&parts[..len], scratch)
                }),
                false => self.spell_out(&[token], scratch),
            };
            match word {
                Ok(word) => self.word(word.unwrap_or(scratch.items()))?,
                Err(error) => {
                    // Where its words begin and end is in doubt, and they may be a secret's.
                    while is_file && tokens.next_if(|_| true).is_some() {}
                    self.pending = None;
                    self.parser.recover(error)?;
                }
            }
        }
        self.finish()
    }

    /// The tokens that make one word, where a file has blanks around an `=`, and how many.
    fn join_around_equals<'t>(
        &self,
        first: Token<'t>,
        tokens: &mut Tokens<'t>,
    ) -> Result<([Token<'t>; 3], usize), Error> {
        if self.pending.is_some() && !first.text.starts_with(b"--") {
            return Ok(([first; 3], 1));
        }
        let is_equals = |next: &Token<'_>| matches!(next.text, [b'=', ..] | [b':', b'=', ..]);
        let equals = if first.text.contains(&b'=') { None } else { tokens.next_if(is_equals) };
        let lacks_value = bytes::split_once(equals.unwrap_or(first).text, b'=').1 == Some(b"");
        let mut next = Next::Option;
        let is_value = |token: &Token<'_>| {
            next = self.after_equals(token.text, equals.is_some());
            next == Next::Value
        };
        let value = if lacks_value { tokens.next_if(is_value) } else { None };
        match next {
            Next::Either => Err(error!(
                BadFile,
                None,
                "what follows {} ({}) may be its value or another flag; remove the blank after `=`, or write \"\" for an empty value",
                Quoted(first.text),
                self.source(self.mark)
            )),
            _ => {
                let parts = [first, equals.or(value).unwrap_or(first), value.unwrap_or(first)];
                Ok((parts, 1 + usize::from(equals.is_some()) + usize::from(value.is_some())))
            }
        }
    }

    /// What `word` is in `a= word`, or if `is_spaced` in `a = word`.
    fn after_equals(&self, word: &[u8], is_spaced: bool) -> Next {
        if is_spaced {
            return if word.starts_with(b"--") { Next::Either } else { Next::Value };
        }
        let dialect = self.parser.dialect;
        let is_flag = matches!(
            dialect.split(word, self.style),
            Shape::Option(option) if self.look_up(option.name, dialect).is_some()
        );
        match (word, is_flag, word.contains(&b'=')) {
            ([b'-' | b'+', b'0'..=b'9' | b'.', ..] | [b'-'], ..) => Next::Value,
            ([b'-' | b'+', ..], ..) | (_, true, true) => Next::Option,
            (_, false, false) => Next::Value,
            _ => Next::Either,
        }
    }

    /// Refuses a value that a word processor has put its own quotes around.
    fn check_quotes(&self, parts: &[Token<'_>]) -> Result<(), Error> {
        for (index, token) in parts.iter().enumerate() {
            let value = match bytes::split_once(token.text, b'=') {
                (_, Some(value)) => value,
                (whole, None) if index > 0 || self.pending.is_some() => whole,
                _ => &[],
            };
            if let [0xe2, 0x80, 0x98..=0x9f, ..] = value {
                let advice = "use \" or ', around it if it is meant";
                let source = self.source(self.mark);
                return Err(error!(
                    BadFile,
                    None, "{source}: a value starts with a typographic quote; {advice}"
                ));
            }
        }
        Ok(())
    }

    /// The word that some tokens make, or `None` once it is in `scratch`.
    fn spell_out<'t>(
        &self,
        parts: &[Token<'t>],
        scratch: &mut dyn Buffer<u8>,
    ) -> Result<Option<&'t [u8]>, Error> {
        if let [Token { text, is_quoted: false, .. }] = parts {
            return Ok(Some(text));
        }
        scratch.cut_to(0);
        for token in parts {
            if token.is_open {
                return Err(error!(
                    BadFile,
                    None,
                    "{}: a quote is not closed",
                    self.source(self.mark)
                ));
            }
            token.unquote(scratch).map_err(|Full| no_room("TEXT"))?;
        }
        Ok(None)
    }
}
