//! From a string or a file to words.

use super::{Last, Next, Reader};
use crate::Error;
use crate::base::{FAST, buffer::Buffer};
use crate::error::{error, no_room};
use crate::parse::dialect::Style;
use crate::parse::split::{Fault, Quoting, Scanner, is_word_byte, lines};
use crate::parse::with_scratch;
use crate::rule::entry::Mark;
use crate::table::Dialect;

impl Reader<'_, '_> {
    /// Reads a string of options.
    pub(in crate::parse) fn text(mut self, text: &[u8]) -> Result<(), Error> {
        with_scratch(self.parser.log.lend, |scratch| {
            let mut text = Scanner::new(text, scratch);
            while self.skip_to_word(&mut text) {
                if FAST && let Some(word) = text.plain_word() {
                    self.plain(word)?;
                    continue;
                }
                if let Err(fault) = self.split(&mut text) {
                    // Where the words after it begin and end is in doubt, so none of them counts.
                    return self.parser.recover(self.refuse(fault));
                }
                self.word(text.word())?;
            }
            self.finish()
        })
    }

    /// Reads a file, unless it has a NUL or bytes that its decoder replaced.
    pub(in crate::parse) fn file(
        mut self,
        text: &str,
        has_replacements: bool,
    ) -> Result<(), Error> {
        let replaced = has_replacements.then(|| text.find('\u{fffd}')).flatten();
        if let Some(at) = text.find('\0').into_iter().chain(replaced).min() {
            let position = 1 + line_breaks(&text.as_bytes()[..at]);
            let source = self.source(Mark { position, ..self.mark });
            return Err(error!(
                BadFile,
                None, "{source}: this is not text; save the file as UTF-8"
            ));
        }
        with_scratch(self.parser.log.lend, |scratch| match self.style {
            Style::Bare => self.flag_file(text.as_bytes(), scratch),
            Style::Options => self.options_file(text.as_bytes(), scratch),
        })
    }

    /// Passes over white space, and says whether a word follows.
    fn skip_to_word(&self, text: &mut Scanner<'_>) -> bool {
        text.rest = (self.parser.grammar.after_blanks)(text.rest);
        !text.rest.is_empty()
    }

    /// Reads a word that needs no splitting. Finding such words first saves about half of the
    /// instructions that a usual string or file takes.
    #[inline]
    fn plain(&mut self, word: &[u8]) -> Result<(), Error> {
        self.quoting = Quoting::Bare;
        self.word(word)
    }

    /// Cuts the next word from `text`.
    pub(super) fn split(&mut self, text: &mut Scanner<'_>) -> Result<(), Fault> {
        text.start_word();
        self.quoting = (self.parser.grammar.split)(text, matches!(self.next, Next::Value(..)))?;
        Ok(())
    }

    /// Reads a file in which a flag, its value and its quotes stay on one line.
    fn flag_file(&mut self, text: &[u8], scratch: &mut dyn Buffer<u8>) -> Result<(), Error> {
        let mut secret_quote = None;
        for line in lines(text) {
            self.mark.position = self.mark.position.saturating_add(1);
            // The later lines of a key are not flags, and no message may show them.
            if let Some(quote) = secret_quote {
                secret_quote.take_if(|_| line.contains(&quote));
                continue;
            }
            self.last = Last::Other;
            match self.line(&mut Scanner::new(line, scratch)) {
                Ok(()) => self.finish()?,
                Err(Stop::Refused(error)) => return Err(error),
                Err(Stop::Unclear(error, fault)) => {
                    self.next = Next::Option;
                    self.note_secret_in(line);
                    if let (Some(Fault::Unclosed(quote)), true) = (fault, self.follows_secret) {
                        secret_quote = Some(quote);
                    }
                    self.parser.recover(error)?;
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &mut Scanner<'_>) -> Result<(), Stop> {
        if FAST && !line.rest.is_empty() && line.rest.iter().all(is_word_byte) {
            return Ok(self.plain(line.rest)?);
        }
        loop {
            line.skip_blanks();
            match (line.rest, self.parser.dialect) {
                ([] | [b'#', ..], _) => return Ok(()),
                (_, Dialect::Gnu) => self.statement(line)?,
                _ => {
                    self.split(line).map_err(|fault| self.stop(fault))?;
                    self.word(line.word())?;
                }
            }
        }
    }

    /// Reads the JVM's options file: a string with comments, whose quotes may span lines.
    fn options_file(&mut self, text: &[u8], scratch: &mut dyn Buffer<u8>) -> Result<(), Error> {
        let (mut text, mut uncounted) = (Scanner::new(text, scratch), text);
        self.mark.position = 1;
        loop {
            text.skip_blanks();
            let passed = uncounted.split_off(..uncounted.len() - text.rest.len());
            let passed = line_breaks(passed.unwrap_or_default());
            self.mark.position = self.mark.position.saturating_add(passed);
            match text.rest {
                [] => return Ok(()),
                [b'#', ..] => _ = text.skip(lines(text.rest).next().map_or(0, <[u8]>::len)),
                _ => match self.split(&mut text) {
                    Ok(()) => self.word(text.word())?,
                    Err(fault) => return self.parser.recover(self.refuse(fault)),
                },
            }
        }
    }

    pub(super) fn stop(&self, fault: Fault) -> Stop {
        Stop::Unclear(self.refuse(fault), Some(fault))
    }

    /// The error for text that cannot be split. It shows none of the text, which may hold a secret.
    #[cfg_attr(feature = "messages", cold)]
    fn refuse(&self, fault: Fault) -> Error {
        let problem = match fault {
            Fault::NoRoom => return no_room("TEXT"),
            Fault::Unclosed(_) => {
                "a quote is not closed; close it, or to keep it put the value in the other kind"
            }
            Fault::Misplaced => {
                "a quote may group or may be part of a value; put quotes around the whole value, \
                 and keep any inside it by using the other kind, as in 'say \"hi\"'"
            }
            Fault::OpenBracket => {
                "a value ends before its brackets close; put quotes around the whole value"
            }
        };
        error!(BadFile, None, "{}: {problem}", self.source(self.mark))
    }
}

/// Why the rest of a line is not read.
pub(super) enum Stop {
    /// A word was wrong, and the parser does not carry on.
    Refused(Error),
    /// Where its words begin and end is in doubt. The parser has yet to be told.
    Unclear(Error, Option<Fault>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

fn line_breaks(text: &[u8]) -> u32 {
    (lines(text).count() - 1).try_into().unwrap_or(u32::MAX)
}
