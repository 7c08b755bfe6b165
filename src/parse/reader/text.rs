//! From the tokens of a string or a file to words.

use super::Reader;
use crate::Error;
use crate::base::buffer::{Buffer, Full};
use crate::base::{bytes, escape::Quoted};
use crate::parse::dialect::Shape;
use crate::parse::tokens::{Token, Tokens};
use crate::rule::entry::Medium;
use crate::settings::{error::error, log::no_room};

impl Reader<'_, '_> {
    /// Reads a whole string or file.
    pub(in crate::parse) fn text(mut self, text: &[u8]) -> Result<(), Error> {
        let mut result = Ok(());
        (self.parser.log.lend)(self.table, &mut |scratch| result = self.tokens(text, scratch.text));
        result
    }

    fn tokens(&mut self, text: &[u8], scratch: &mut dyn Buffer<u8>) -> Result<(), Error> {
        let is_file = self.mark.medium == Medium::File;
        let mut tokens = Tokens::new(text, is_file);
        while let Some(token) = tokens.next() {
            if is_file && token.line != self.mark.position {
                self.finish()?;
                (self.mark.position, self.last) = (token.line, None);
            }
            let parts = if is_file {
                self.join_around_equals(token, &mut tokens)
            } else {
                Ok([Some(token), None, None])
            };
            match parts.and_then(|parts| self.spell_out(&parts, scratch)) {
                Ok(word) => self.word(word.unwrap_or(scratch.items()))?,
                Err(error) => {
                    self.pending = None;
                    self.parser.recover(error)?;
                }
            }
        }
        self.finish()
    }

    /// The tokens that make one word, where a file has blanks around an `=`.
    fn join_around_equals<'t>(
        &self,
        first: Token<'t>,
        tokens: &mut Tokens<'t>,
    ) -> Result<[Option<Token<'t>>; 3], Error> {
        let is_name = self.pending.is_none() && !first.text.contains(&b'=');
        let equals = if is_name {
            tokens.next_if(first.line, |next| next.text.starts_with(b"="))
        } else {
            None
        };
        let lacks_value = self.pending.is_none()
            && bytes::split_once(equals.unwrap_or(first).text, b'=').1 == Some(b"");
        let (dialect, mut is_ambiguous) = (self.parser.dialect, false);
        let is_value = |next: &Token<'_>| match dialect.split(next.text, self.style) {
            _ if next.text.starts_with(b"--") => false,
            // `a= b=1` is two options, and `a= b` cannot be told from them; `a = b` is one.
            Shape::Option(option)
                if equals.is_none() && self.look_further(option.name, dialect).is_some() =>
            {
                is_ambiguous = next.text == option.name;
                false
            }
            _ => true,
        };
        let value = if lacks_value { tokens.next_if(first.line, is_value) } else { None };
        match is_ambiguous {
            true => Err(error!(
                BadFile,
                None,
                "{} ({}) is followed by a blank and the name of a flag; remove the blank, or write \"\" for an empty value",
                Quoted(first.text),
                self.source(self.mark)
            )),
            false => Ok([Some(first), equals, value]),
        }
    }

    /// The word that some tokens make, or `None` once it is in `scratch`.
    fn spell_out<'t>(
        &self,
        parts: &[Option<Token<'t>>; 3],
        scratch: &mut dyn Buffer<u8>,
    ) -> Result<Option<&'t [u8]>, Error> {
        for (index, token) in parts.iter().flatten().enumerate() {
            let value = match bytes::split_once(token.text, b'=') {
                (_, Some(value)) => value,
                (whole, None) if index > 0 || self.pending.is_some() => whole,
                _ => &[],
            };
            let problem = match value {
                _ if token.is_open => "a quote is not closed",
                [0xe2, 0x80, 0x98..=0x9f, ..] if self.mark.medium == Medium::File => {
                    "a value starts with a typographic quote; use \" or ', around it if it is meant"
                }
                _ => continue,
            };
            return Err(error!(BadFile, None, "{}: {problem}", self.source(self.mark)));
        }
        if let [Some(Token { text, is_quoted: false, .. }), None, None] = parts {
            return Ok(Some(text));
        }
        scratch.cut_to(0);
        parts
            .iter()
            .flatten()
            .try_for_each(|token| token.unquote(scratch))
            .map_err(|Full| no_room("TEXT"))?;
        Ok(None)
    }
}
