//! What a document's keys and values mean. Each value becomes the text that a user would have
//! typed, and goes through the same parser and checks.

mod visitor;

use super::number::as_integer;
use crate::base::escape::Quoted;
use crate::base::{bytes, name};
use crate::error::message::Message;
use crate::error::{UnknownName, error};
use crate::meta::Role;
use crate::resolve::log::Log;
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::{Named, Naming, Spelling};
use crate::value::{Form, Invalid, Syntax, map::MAX_KEY_LEN};
use crate::{Attributes, Dialect, Error, FlagInfo};
use arrayvec::ArrayVec;
use serde::de::{self};

pub(super) struct Loader<'a> {
    log: Log<'a>,
    mark: Mark,
    /// The keys from the top of the document to the value at hand, joined by dots. One that has
    /// been cut short is still too long to be a name.
    key: ArrayVec<u8, { name::MAX_LEN + 1 }>,
    /// The flag or retired name that `key` stands for.
    named: Option<Named>,
    /// Whether the value at hand is an item of an array, or in the table of a map.
    is_item: bool,
    /// The key of the value at hand, if that is in the table of a map.
    map_key: Option<ArrayVec<u8, { MAX_KEY_LEN + 1 }>>,

    /// The last flag that was given, if it is a secret. An unknown key may be the rest of it.
    last_secret: Option<FlagInfo>,
    /// Kept here, since a format would turn it into text, and might quote a secret beside it.
    error: Option<Error>,
    /// Picks the keys whose errors have been reported already.
    is_passed_over: &'a dyn Fn(&[u8]) -> bool,
}

impl<'a> Loader<'a> {
    pub(super) fn new(log: Log<'a>, mark: Mark) -> Self {
        Self {
            log,
            mark,
            key: ArrayVec::new(),
            named: None,
            is_item: false,
            map_key: None,
            last_secret: None,
            error: None,
            is_passed_over: &|_| false,
        }
    }

    #[cfg(feature = "files")]
    pub(super) fn passing_over(self, is_passed_over: &'a dyn Fn(&[u8]) -> bool) -> Self {
        Self { is_passed_over, ..self }
    }

    /// After an error, the key that has it.
    #[cfg(feature = "files")]
    pub(super) fn key(&self) -> &[u8] {
        &self.key
    }

    /// The error that stopped the format, unless the format failed by itself.
    pub(super) fn into_error(self) -> Option<Error> {
        self.error
    }

    /// Keeps an error, and returns one that only stops the format.
    fn stop<E: de::Error>(&mut self, error: Error) -> E {
        self.error = Some(error);
        E::custom("the flags are not valid")
    }

    /// Stops at an error about the flag at hand, and puts its key in front.
    fn fail<E: de::Error>(&mut self, mut error: Error) -> E {
        let is_secret = error.flag().is_some_and(|flag| flag.has(Attributes::SECRET));
        error.0.message = match self.map_key.as_ref().filter(|_| !is_secret) {
            Some(inner) => Message::new(format_args!(
                "key {} in {}: {error}",
                Quoted(inner),
                Quoted(&self.key)
            )),
            None => Message::new(format_args!("key {}: {error}", Quoted(&self.key))),
        };

        self.stop(error)
    }

    /// Refuses the shape of the value at hand.
    fn refuse<E: de::Error>(&mut self, named: Named, reason: &'static str) -> E {
        let error = self.log.rejection(named.flag, self.mark, None, Invalid::Because(reason));
        self.fail(error)
    }

    /// Refuses the key at hand, or leaves that to `resolve` if a flag can have it ignored.
    fn unknown<E: de::Error>(&mut self) -> Result<(), E> {
        let (table, is_withheld) = (self.log.table, self.last_secret.is_some());
        if table.role(Role::IgnoreUnknown).is_some() {
            let shown = if is_withheld { &[][..] } else { &self.key };
            return self.log.add_unknown(shown, self.mark).map_err(|error| self.stop(error));
        }
        let (typed, source) = (&self.key, self.log.written().source(self.mark));
        let name = UnknownName {
            table,
            dialect: Dialect::Kernel,
            typed,
            source,
            suggests: true,
            is_withheld,
        };
        let mut error = name.into_error();
        if let Some(secret) = self.last_secret {
            error.0.message =
                Message::new(format_args!("a key after `{}`: {error}", secret.name()));
        }
        Err(self.stop(error))
    }

    /// The flag that the key at hand names.
    fn flag(&self) -> Option<Named> {
        self.named.filter(|named| !named.is_retired)
    }

    /// Whether the key at hand is the top of the document, or in front of any name.
    fn is_section(&self) -> bool {
        let parts = &self.log.table.parts;
        let is_in_front = |name: &[u8]| match name.split_at_checked(self.key.len()) {
            Some((front, [b'.', ..])) => bytes::same_name(front, &self.key),
            _ => false,
        };
        // A section is nearly always the prefix of a whole group, so their first flags are tried first.
        let firsts =
            parts.groups.iter().map(|group| parts.own_name(group.flag(0), Spelling::Dashed));
        let mut names = firsts.chain(parts.names().map(|name| parts.name(name, Spelling::Dashed)));
        let has_dots = parts.summary.naming != Naming::Plain;
        !self.is_item && (self.key.is_empty() || (has_dots && names.any(is_in_front)))
    }

    /// Deals with a value whose key names no flag.
    fn pass_over<E: de::Error>(&mut self) -> Result<(), E> {
        if self.key.is_empty() {
            let source = self.log.written().source(self.mark);
            let error = error!(BadFile, None, "{source} must hold a table of flags, by name");
            return Err(self.stop(error));
        }
        let Some(retired) = self.named else { return self.unknown() };
        let entry = Entry { action: Action::Retired, ..self.entry(retired, 0) };
        self.log.push(entry).map_err(|error| self.fail(error))
    }

    fn entry(&self, named: Named, bits: u64) -> Entry {
        Entry { alias: named.alias, ..Entry::new(Action::Set, named.flag, bits, self.mark) }
    }

    fn set<E: de::Error>(&mut self, named: Named, bits: u64) -> Result<(), E> {
        self.log.admit(self.entry(named, bits)).map_err(|error| self.fail(error))
    }

    /// Adds `text` as the value of a flag, or as the next item of its array.
    fn add(&mut self, named: Named, text: &[u8]) -> Result<(), Error> {
        let syntax = self.log.table.syntax(named.flag, Dialect::Gnu);
        if !self.is_item {
            return self.log.add_text(self.entry(named, 0), text, syntax);
        }
        // Items lie one after another in the store, which is all that a list is.
        let (before, syntax) = (self.log.checkpoint(), Syntax { separator: None, ..syntax });
        let parsed = match (&self.map_key, self.log.table.kind(named.flag).map) {
            (Some(key), Some(map)) => (map.add)(key, text, syntax, self.log.text)
                .map_err(|invalid| self.log.rejection(named.flag, self.mark, Some(text), invalid)),
            _ => self.log.parse_text(named.flag, self.mark, text, syntax).map(drop),
        };

        parsed.inspect_err(|_| self.log.roll_back(before))
    }

    fn text<E: de::Error>(&mut self, text: &[u8]) -> Result<(), E> {
        let Some(named) = self.flag() else { return self.pass_over() };
        if self.is_item && self.map_key.is_none() && text.is_empty() {
            return Err(self.refuse(named, "an item of a list cannot be empty"));
        }
        self.add(named, text).map_err(|error| self.fail(error))
    }

    /// Reads a boolean or a number, whose `text` may not be the digits that were written.
    fn native<E: de::Error>(&mut self, text: &str, may_be_rounded: bool) -> Result<(), E> {
        let Some(named) = self.flag() else { return self.pass_over() };
        match self.log.table.kind(named.flag).form() {
            // `1.10` would lose its zero.
            // Nor can it be known whether a mode's 416 was written `0o640`.
            Form::Text | Form::Path | Form::FileMode => {
                Err(self.refuse(named, "it must be a string; quote it"))
            }
            Form::Float => self.text(text.as_bytes()),
            // Whether a program's own type wants `2.0` or `2` is not known.
            Form::Parsed | Form::Custom if self.add(named, text.as_bytes()).is_ok() => Ok(()),
            _ if may_be_rounded => Err(self.refuse(
                named,
                "a float this large may have been rounded; write all of its digits, in quotes",
            )),
            _ => self.text(as_integer(text).as_deref().unwrap_or(text).as_bytes()),
        }
    }
}
