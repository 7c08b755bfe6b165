//! Words that set no flag: they name a file, are handed back, or are errors.

use super::{Include, Pending, Reader};
use crate::Error;
use crate::base::{bytes, escape::Quoted};
use crate::flag::{Attributes, Role};
use crate::parse::dialect::{Directive, Shape, has_typographic_dash};
use crate::parse::{Dialect, Rest, RestKind};
use crate::rule::entry::{Action, Entry, Medium};
use crate::settings::error::error;
use crate::value::switch;

impl Reader<'_, '_> {
    /// Deals with a word that sets no flag.
    #[inline(never)]
    pub(super) fn stray(&mut self, word: &[u8]) -> Result<(), Error> {
        let last = self.last.take();
        let shape = if self.has_ended {
            Shape::Positional
        } else {
            self.parser.dialect.split(word, self.style)
        };
        // An unknown option is shown without its value, which may be a secret.
        let name = bytes::split_once(word, b'=').0;
        let kind = match shape {
            _ if !self.has_ended && has_typographic_dash(word) => {
                let mut error = self.unknown(name);
                error.message.add(format_args!(" (it starts with a typographic dash; type `-`)"));
                return Err(error);
            }
            Shape::End => RestKind::Separator,
            Shape::Positional => RestKind::Positional,
            Shape::Foreign => RestKind::Unknown,
            Shape::Option(Directive { name, sign, value, .. }) => {
                let include = self
                    .parser
                    .dialect
                    .include(name, self.style)
                    .filter(|_| self.parser.includer.is_some() && sign.is_none());
                match (include, value) {
                    (Some(include), Some(path)) => return self.include(include, path),
                    (Some(include @ Include::Beside), None) => {
                        self.pending = Some((Pending::Include(include), self.mark.position));
                        return Ok(());
                    }
                    _ => RestKind::Unknown,
                }
            }
        };
        self.has_ended |= kind == RestKind::Separator
            || (kind == RestKind::Positional && self.parser.stops_at_positional);

        let is_wanted = kind != RestKind::Unknown
            || self.parser.keeps_unknown
            || self.parser.dialect == Dialect::Kernel;
        if let (Some(on_rest), Medium::Argument | Medium::Text, true) =
            (&mut self.parser.on_rest, self.mark.medium, is_wanted)
        {
            on_rest(Rest { bytes: word, index: self.words - 1, kind });
            return Ok(());
        }
        let (source, last) = (self.source(self.mark), last.map(|flag| self.table.flag(flag)));
        match (kind, last) {
            (RestKind::Separator, _) => Ok(()),
            (_, Some(flag)) if flag.has(Attributes::SECRET) && !word.starts_with(b"-") => {
                Err(error!(
                    UnexpectedWord,
                    None,
                    "unexpected word after the value of {flag} ({source}); quote a value that has blanks"
                ))
            }
            (_, Some(flag)) if flag.kind().is_switch() && switch::parse(word).is_ok() => {
                Err(error!(
                    UnexpectedWord,
                    flag,
                    "unexpected {} ({source}); a switch takes its value after `=`, as in {flag}={}",
                    Quoted(word),
                    bytes::text(word)
                ))
            }
            (RestKind::Unknown, _) if self.table.role(Role::IgnoreUnknown).is_some() => {
                let bits = self.parser.log.keep(name)?;
                self.parser.log.push(Entry::new(Action::Unknown, 0, bits, self.mark))
            }
            (RestKind::Unknown, _) => Err(self.unknown(name)),
            _ => Err(error!(
                UnexpectedWord,
                None,
                "unexpected {} ({source}); only flags are taken here",
                Quoted(word)
            )),
        }
    }
}
