//! Walks a serde document. Each value becomes the text that a user would have typed, and goes
//! through the same parser and checks.

use super::number::{as_integer, numeral};
use crate::base::escape::Quoted;
use crate::base::{bytes, name};
use crate::error::message::Message;
use crate::error::{UnknownName, error};
use crate::meta::Role;
use crate::meta::row::store_span;
use crate::resolve::log::Log;
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::{Named, Spelling};
use crate::value::{Form, Invalid, Syntax, map::MAX_KEY_LEN};
use crate::{Attributes, Dialect, Error, FlagInfo};
use arrayvec::ArrayVec;
use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Once any crate turns on serde_json's `arbitrary_precision`, a number is a table with this key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// So is a date in TOML.
const DATE_KEY: &str = "$__toml_private_datetime";

pub(super) struct Loader<'a> {
    log: Log<'a>,
    mark: Mark,
    /// The keys from the top of the document to the value at hand, joined by dots. One that has
    /// been cut short is still too long to be a name.
    key: ArrayVec<u8, { name::MAX_LEN + 1 }>,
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
        error.message = match self.map_key.as_ref().filter(|_| !is_secret) {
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
            error.message = Message::new(format_args!("a key after `{}`: {error}", secret.name()));
        }
        Err(self.stop(error))
    }

    /// The flag or retired name that the key at hand stands for.
    fn named(&self) -> Option<Named> {
        self.log.table.lookup_any(&self.key)
    }

    /// The flag that the key at hand names.
    fn flag(&self) -> Option<Named> {
        self.named().filter(|named| !named.is_retired)
    }

    /// Whether the key at hand is the top of the document, or in front of any name.
    fn is_section(&self) -> bool {
        let parts = &self.log.table.parts;
        let is_in_front = |name: &[u8]| match name.split_at_checked(self.key.len()) {
            Some((front, [b'.', ..])) => bytes::same_name(front, &self.key),
            _ => false,
        };
        let mut names = parts.names().map(|name| parts.name(name, Spelling::Dashed));
        !self.is_item && (self.key.is_empty() || names.any(is_in_front))
    }

    /// Deals with a value whose key names no flag.
    fn pass_over<E: de::Error>(&mut self) -> Result<(), E> {
        if self.key.is_empty() {
            let source = self.log.written().source(self.mark);
            let error = error!(BadFile, None, "{source} must hold a table of flags, by name");
            return Err(self.stop(error));
        }
        let Some(retired) = self.named() else { return self.unknown() };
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

    /// Sets a list or a map to the items that `next` adds, until it finds none.
    fn collect<E: de::Error>(
        &mut self,
        named: Named,
        mut next: impl FnMut(&mut Self) -> Result<bool, E>,
    ) -> Result<(), E> {
        let start = self.log.text.items().len();
        self.is_item = true;
        while next(self)? {}
        (self.is_item, self.map_key) = (false, None);
        let kind = self.log.table.kind(named.flag);
        if let Some(map) = kind.map
            && (map.sort)(self.log.text, start).is_err()
        {
            let error = self.log.rejection(named.flag, self.mark, None, Invalid::NoRoom);
            return Err(self.fail(error));
        }
        kind.finish_list(self.log.text, start);
        self.set(named, store_span(start, self.log.text.items().len()))
    }

    fn entry_of_map<'de, A: MapAccess<'de>>(
        &mut self,
        named: Named,
        table: &mut A,
    ) -> Result<bool, A::Error> {
        let cut_short = |key: &str| key.bytes().take(MAX_KEY_LEN + 1).collect();
        self.map_key = table.next_key_seed(WithText(cut_short))?;
        match &self.map_key {
            None => Ok(false),
            Some(key) if [NUMBER_KEY, DATE_KEY].map(str::as_bytes).contains(&&key[..]) => {
                Err(self.refuse(named, "it is one value, where a table is expected"))
            }
            Some(_) => table.next_value_seed(self).map(|()| true),
        }
    }

    /// Reads the value of a key that has just been added.
    fn member<'de, A: MapAccess<'de>>(&mut self, table: &mut A) -> Result<(), A::Error> {
        if let Some(named) = self.flag() {
            let flag = self.log.table.flag(named.flag);
            self.last_secret = flag.has(Attributes::SECRET).then_some(flag);
        }
        if (self.is_passed_over)(&self.key) {
            table.next_value().map(|IgnoredAny| ())
        } else if self.flag().is_some() || self.is_section() {
            table.next_value_seed(self)
        } else {
            table.next_value_seed(Unnamed(self))
        }
    }
}

/// The value of a key that names no flag. A format gives the place of an error in a value.
struct Unnamed<'l, 'a>(&'l mut Loader<'a>);

impl<'de> DeserializeSeed<'de> for Unnamed<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.pass_over()?;
        value.deserialize_ignored_any(IgnoredAny).map(drop)
    }
}

/// Hands a string to a closure, whether the format lends it or not.
struct WithText<F>(F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for WithText<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, text: D) -> Result<T, D::Error> {
        text.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for WithText<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a flag")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }
}

/// What a key of a table is for.
enum Key {
    /// A part of a name, which has been added to the loader's.
    Name,
    Number,
    /// It tells an editor where the document's schema is.
    Schema,
    Empty,
}

impl Loader<'_> {
    fn enter(&mut self, key: &str) -> Key {
        match (key, self.key.is_empty()) {
            (NUMBER_KEY, _) => Key::Number,
            ("$schema", true) => Key::Schema,
            ("", true) => Key::Empty,
            (_, is_first) => {
                let added = (!is_first).then_some(b'.').into_iter().chain(key.bytes());
                self.key.extend(added.take(self.key.remaining_capacity()));
                Key::Name
            }
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Loader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

macro_rules! visit_exact {
    ($($visit:ident($type:ty)),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.native(&numeral(value), false)
        }
    )*};
}

macro_rules! visit_floats {
    ($($visit:ident($type:ident)),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<(), E> {
            // A float holds somewhat longer integers, but a format may be wrong in their last bit.
            let longest = 10_u64.pow($type::DIGITS) as $type;
            self.native(&numeral(value), value.is_finite() && value.abs() > longest)
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Loader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of flags")
    }

    visit_exact!(visit_bool(bool), visit_i64(i64), visit_u64(u64));
    visit_exact!(visit_i128(i128), visit_u128(u128));
    visit_floats!(visit_f32(f32), visit_f64(f64));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.text(text.as_bytes())
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        self.text(bytes)
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        // In YAML, a section whose every line is commented out is null.
        let Some(named) = self.flag() else { return Ok(()) };
        match self.log.table.row(named.flag) {
            row if row.is_optional => self.set(named, row.repr.unset()),
            _ if self.is_section() => Ok(()),
            _ => Err(self.refuse(named, "only an optional flag can be null")),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Some(named) = self.flag() else {
            self.pass_over()?;
            return IgnoredAny.visit_seq(items).map(drop);
        };
        if !self.log.table.kind(named.flag).is_list() || self.is_item {
            return Err(self.refuse(named, "it is an array, where one value is expected"));
        }
        self.collect(named, |loader| Ok(items.next_element_seed(loader)?.is_some()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        let (depth, only_flag) = (self.key.len(), self.flag().filter(|_| !self.is_section()));
        let is_map = |named: &Named| self.log.table.kind(named.flag).is_map() && !self.is_item;
        if let Some(named) = only_flag.filter(is_map) {
            return self.collect(named, |loader| loader.entry_of_map(named, &mut table));
        }
        loop {
            let key = table.next_key_seed(WithText(|key: &str| self.enter(key)))?;
            match (key, only_flag) {
                (Some(Key::Number), _) => {
                    return table
                        .next_value_seed(WithText(|text: &str| self.native(text, false)))?;
                }
                (_, Some(named)) => {
                    self.key.truncate(depth);
                    let reason = "it is a table or a date, where a value is expected";
                    return Err(self.refuse(named, reason));
                }
                (Some(Key::Name), None) => self.member(&mut table)?,
                (Some(Key::Schema), None) => table.next_value().map(|IgnoredAny| ())?,
                (Some(Key::Empty), None) => self.pass_over()?,
                (None, None) => return Ok(()),
            }
            self.key.truncate(depth);
        }
    }
}
