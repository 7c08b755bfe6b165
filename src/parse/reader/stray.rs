//! Words that set no flag: they name a file, are handed back, or are errors.

use super::{Include, Pending, Reader};
use crate::Error;
use crate::base::bytes;
use crate::base::escape::Quoted;
use crate::base::name::has_typographic_dash;
use crate::error::{EXPLAINS, error};
use crate::meta::{Attributes, Role};
use crate::parse::dialect::{Directive, Shape};
use crate::parse::{Rest, RestKind};
use crate::rule::entry::{Action, Entry, Medium};
use crate::table::{Dialect, Named};
use crate::value::switch;

impl Reader<'_, '_> {
    /// Deals with a word that sets no flag.
    #[inline(never)]
    pub(super) fn stray(
        &mut self,
        word: &[u8],
        shape: Shape<'_>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let last = self.last.take();
        let kind = match shape {
            _ if !self.has_ended && has_typographic_dash(word) => {
                return Err(self.misspelt(without_value(word)));
            }
            Shape::End => RestKind::Separator,
            Shape::Positional => RestKind::Positional,
            Shape::Foreign => RestKind::Unknown,
            Shape::Option(directive) => match self.names_file(directive, dialect) {
                Some(result) => return result,
                None => RestKind::Unknown,
            },
        };
        self.has_ended |= kind == RestKind::Separator
            || (kind == RestKind::Positional && self.parser.stops_at_positional);

        let is_wanted =
            kind != RestKind::Unknown || self.parser.keeps_unknown || dialect == Dialect::Kernel;
        match (&mut self.parser.on_rest, self.mark.medium) {
            (Some(on_rest), Medium::Argument | Medium::Text) if is_wanted => {
                on_rest(Rest { bytes: word, index: self.words - 1, kind });
                Ok(())
            }
            _ if kind == RestKind::Separator => Ok(()),
            _ => match last.filter(|_| !word.starts_with(b"-")) {
                // The `64m` of `--perm-size 64m`.
                Some(Named { is_retired: true, .. })
                    if dialect == Dialect::Gnu && !word.contains(&b'=') =>
                {
                    Ok(())
                }
                before => self.unwanted(word, kind, before.filter(|before| !before.is_retired)),
            },
        }
    }

    /// Reads the file that an option names, or waits for its path. `None` if it is no such option.
    fn names_file(
        &mut self,
        directive: Directive<'_>,
        dialect: Dialect,
    ) -> Option<Result<(), Error>> {
        let Directive { name, sign: None, value, .. } = directive else { return None };
        let include = self
            .parser
            .includer
            .filter(|_| cfg!(feature = "files"))
            .and(dialect.include(name, self.style))?;
        match (value, include) {
            (Some(path), _) => Some(self.include(include, path)),
            (None, Include::Beside) => {
                self.pending = Some((Pending::Include(include), self.mark.position));
                Some(Ok(()))
            }
            (None, _) => None,
        }
    }

    /// Deals with a word that nobody takes. It may have been meant for the flag `before` it.
    #[cold]
    fn unwanted(
        &mut self,
        word: &[u8],
        kind: RestKind,
        before: Option<Named>,
    ) -> Result<(), Error> {
        let name = without_value(word);
        let flag = before.map(|before| self.table.flag(before.flag));
        let source = self.source(self.mark);
        let mut error = match flag {
            Some(flag) if flag.has(Attributes::SECRET) => {
                let error = error!(UnexpectedWord, None, "unexpected word ({source})");
                self.last = before;
                error
            }
            Some(flag) if EXPLAINS && flag.kind().is_switch() && switch::parse(word).is_ok() => {
                let value = bytes::text(word);
                return Err(error!(
                    UnexpectedWord,
                    flag,
                    "unexpected `{value}` ({source}); a switch takes its value after `=`, as in {}={value}",
                    self.parser.dialect.name(flag)
                ));
            }
            _ if kind == RestKind::Positional => error!(
                UnexpectedWord,
                None,
                "unexpected {} ({source}); only flags are taken here",
                Quoted(&word[..word.len().min(name.len() + 1)])
            ),
            _ if self.table.role(Role::IgnoreUnknown).is_some() => {
                let bits = self.parser.log.keep(name)?;
                return self.parser.log.push(Entry::note(Action::Unknown, bits, self.mark));
            }
            _ => self.misspelt(name),
        };
        if let Some(flag) = flag.filter(|flag| EXPLAINS && !flag.kind().is_switch())
            && error.suggestions().next().is_none()
        {
            let flag = self.parser.dialect.name(flag);
            error.message.add(format_args!("; if it belongs to {flag}, quote the whole value"));
        }
        Err(error)
    }

    /// The error for an unknown name. If it is near a secret's, the next word is not shown.
    #[cfg_attr(feature = "messages", cold)]
    fn misspelt(&mut self, name: &[u8]) -> Error {
        let error = self.unknown(name);
        if let Some(secret) = error.suggestions().find(|flag| flag.has(Attributes::SECRET)) {
            self.last = Some(Named::own(secret.index));
        }
        error
    }
}

/// A word up to its `=`. Errors show no more, since the value may be a secret.
fn without_value(word: &[u8]) -> &[u8] {
    bytes::split_once(word, b'=').0
}
