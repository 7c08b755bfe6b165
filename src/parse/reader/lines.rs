//! The lines of a flag file in the GNU dialect, where dashes are optional, blanks may surround `=`,
//! and a value needs no quotes around its blanks.

use super::text::Stop;
use super::{Last, Next, Reader, Target};
use crate::base::{bytes, display};
use crate::error::error;
use crate::parse::RestKind;
use crate::parse::dialect::Style;
use crate::parse::split::{Fault, Quoting, Scanner, after_blanks, first_word, gnu};
use crate::parse::split::{is_quote, later_words};

/// What stands between a name and its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// `name=value`, or `name =value`.
    Equals,
    /// `name= value`.
    EqualsAndBlank,
    /// `name = value`.
    Spaced,
    /// `name value`.
    Blank,
}

/// What gives a line two readings.
#[derive(Clone, Copy)]
enum Doubt {
    /// `password = #x`.
    Hash,
    /// `title= trace` and `title = --trace`.
    ValueOrFlag,
    /// `title = no tls`.
    NamesFlag(Target),
    /// `title = a - b`, and any dash after the start of a command line.
    Dash,
    /// `title = a ; note`, `title : a`, and a `\` that ends a line.
    OtherFormat,
}

impl Reader<'_, '_> {
    /// Reads the flag that `line` stands at, and its value.
    pub(super) fn statement(&mut self, line: &mut Scanner<'_>) -> Result<(), Stop> {
        let word = first_word(line.rest).0;
        if word.first().is_some_and(is_quote) {
            self.split(line).map_err(|fault| self.stop(fault))?;
            self.word(line.word())?;
            return self.value_after_blank(line, None);
        }
        let name = line.skip(bytes::split_once(word, b'=').0.len());
        let Some(value) = after_blanks(line.rest).strip_prefix(b"=") else {
            self.word(name)?;
            return self.value_after_blank(line, Some(name));
        };
        let is_spaced = !line.rest.starts_with(b"=");
        line.rest = value;
        let gap = match (is_spaced, line.skip_blanks()) {
            (_, false) => Gap::Equals,
            (false, true) => Gap::EqualsAndBlank,
            (true, true) => Gap::Spaced,
        };
        line.start_word();
        line.add(name).and_then(|()| line.add(b"=")).map_err(|fault| self.stop(fault))?;
        self.value(line, self.target_of(name, Style::Bare), gap)?;
        Ok(self.word(line.word())?)
    }

    /// Reads the value that follows a name with no `=`, if the name takes one or may do so.
    fn value_after_blank(
        &mut self,
        line: &mut Scanner<'_>,
        name: Option<&[u8]>,
    ) -> Result<(), Stop> {
        line.skip_blanks();
        let word = first_word(line.rest).0;
        if matches!(word, [] | [b'#', ..]) || self.is_option(word) {
            return Ok(self.finish()?);
        }
        let target = match (self.next, self.last) {
            (Next::Value(target, _), _) => Some(target),
            _ if word.starts_with(b"-") && !starts_as_number(word) => return Ok(()),
            (_, Last::Skipped | Last::Foreign) => {
                name.and_then(|name| self.target_of(name, Style::Bare))
            }
            _ => return Ok(()),
        };
        line.start_word();
        self.value(line, target, Gap::Blank)?;
        self.words += 1;
        match (self.next, core::mem::replace(&mut self.last, Last::Other)) {
            (Next::Value(target, _), _) => {
                let taken = self.take_as_value(target, line.word());
                taken.or_else(|error| self.recover(error, line.word()))?;
            }
            (_, Last::Foreign) => _ = self.hand_back(line.word(), RestKind::Positional),
            _ => self.note_secret_in(line.word()),
        }
        Ok(())
    }

    /// Adds the value that `line` stands at to its word. There is no `target` for an unknown name.
    fn value(
        &mut self,
        line: &mut Scanner<'_>,
        target: Option<Target>,
        gap: Gap,
    ) -> Result<(), Stop> {
        let (word, after) = first_word(line.rest);
        self.quoting = Quoting::Bare;
        if word.first().is_some_and(is_quote) {
            self.quoting = match gnu::quoted(line).map_err(|fault| self.stop(fault))? {
                Quoting::Literal if gap != Gap::Equals => Quoting::Quoted,
                quoting => quoting,
            };
            return Ok(());
        }
        let is_last = after_blanks(after).is_empty();
        let doubt = match (gap, word) {
            (_, []) => return Ok(()),
            (Gap::EqualsAndBlank, _) if self.is_option(word) => return Ok(()),
            (Gap::Equals, [b'=' | b'>']) if !is_last => Some(Doubt::OtherFormat),
            (Gap::Equals, _) => None,
            (_, [b'#', ..]) => Some(Doubt::Hash),
            (Gap::Blank, b":" | b":=" | b"+=" | b"?=") if !is_last => Some(Doubt::OtherFormat),
            _ if is_foreign_mark(word, after) => Some(Doubt::OtherFormat),
            (Gap::Spaced, _) if self.is_option(word) => Some(Doubt::ValueOrFlag),
            (Gap::EqualsAndBlank, _) if self.could_be_flag(word) => Some(Doubt::ValueOrFlag),
            _ => None,
        };
        if let Some(doubt) = doubt {
            return Err(self.doubt(target, doubt));
        }
        let len = self.unquoted_len(line.rest, target)?;
        line.keep(len).map_err(|fault| self.stop(fault))
    }

    fn could_be_flag(&self, word: &[u8]) -> bool {
        word.contains(&b'=')
            || (matches!(word, [b'-', _, ..]) && !starts_as_number(word))
            || self.target_of(word, Style::Bare).is_some()
    }

    /// The length of the value at the start of `text`. It runs to the end of the line, a comment,
    /// or a word with a leading dash.
    fn unquoted_len(&self, text: &[u8], target: Option<Target>) -> Result<usize, Stop> {
        let is_structured = gnu::is_structured(text);
        let is_command = target.is_some_and(|target| self.holds_command_line(target));
        let check_quotes = |word, after| match is_structured {
            true => Ok(()),
            false => gnu::check_quotes_stand_alone(word, after).map_err(|fault| self.stop(fault)),
        };
        let (first, after) = first_word(text);
        check_quotes(first, after)?;
        let mut len = first.len();
        for (word, after) in later_words(text) {
            let doubt = match word {
                [b'#' | b'-', ..] if is_structured && gnu::is_left_open(&text[..len]) => {
                    return Err(self.stop(Fault::OpenBracket));
                }
                [b'#', ..] => break,
                [b'-', ..] if is_command || !word.iter().any(u8::is_ascii_alphabetic) => {
                    Some(Doubt::Dash)
                }
                [b'-', ..] => break,
                _ if is_command || target.is_none() => None,
                _ if is_foreign_mark(word, after) => Some(Doubt::OtherFormat),
                _ => self.target_of(word, Style::Bare).map(Doubt::NamesFlag),
            };
            if let Some(doubt) = doubt {
                return Err(self.doubt(target, doubt));
            }
            check_quotes(word, after)?;
            len = text.len() - after.len();
        }
        Ok(len)
    }

    /// The error for a line with two readings. It shows none of the value, which may be a secret.
    #[cold]
    fn doubt(&self, target: Option<Target>, doubt: Doubt) -> Stop {
        let problem = display(|f| {
            match (doubt, target) {
            (Doubt::Hash, _) => f.write_str(
                "starts with `#`; put it in quotes, or write \"\" for an empty value before a comment",
            ),
            (Doubt::NamesFlag(other), Some(target)) => write!(
                f,
                "has the name of {} in it; put the value in quotes, or that flag on a line of its own",
                self.name_within(target, other)
            ),
            (Doubt::ValueOrFlag | Doubt::NamesFlag(_), _) => f.write_str(
                "may be another flag; put it in quotes, or write \"\" for an empty value",
            ),
            (Doubt::Dash, _) => f.write_str(
                "is followed by a dash; put the whole value in quotes, or the next flag on a line of its own",
            ),
            (Doubt::OtherFormat, _) => f.write_str(
                "has a mark from another format; put it in quotes, or else write `name = value`, \
                 start a comment with `#`, and end a line with no mark",
            ),
        }
        });
        let name = display(|f| match target {
            Some(target) => write!(f, "{}", self.name_of(target)),
            None => f.write_str("an unknown flag"),
        });
        let (flag, source) = (target.and_then(|to| self.flag_of(to)), self.source(self.mark));
        Stop::Unclear(error!(BadFile, flag, "the value of {name} ({source}) {problem}"), None)
    }
}

fn starts_as_number(word: &[u8]) -> bool {
    matches!(word, [b'-', b'0'..=b'9' | b'.', ..])
}

/// Whether other formats would read `word` as the start of a comment, or as carrying a line on.
fn is_foreign_mark(word: &[u8], after: &[u8]) -> bool {
    matches!(word, b";" | b"//")
        || (matches!(word, b"\\" | b"^" | b"`") && after_blanks(after).is_empty())
}
