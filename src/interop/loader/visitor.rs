//! Walks a serde document, and hands each key and value to the loader.

use super::Loader;
use crate::Attributes;
use crate::interop::number::numeral;
use crate::meta::row::store_span;
use crate::table::Named;
use crate::value::{Invalid, map::MAX_KEY_LEN};
use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Once any crate turns on serde_json's `arbitrary_precision`, a number is a table with this key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// So is a date in TOML.
const DATE_KEY: &str = "$__toml_private_datetime";

impl Loader<'_> {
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
        if self.log.table.kind(named.flag).finish_list(self.log.text, start).is_err() {
            let error = self.log.rejection(named.flag, self.mark, None, Invalid::NoRoom);
            return Err(self.fail(error));
        }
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
    /// Returns to an earlier key, given its length and what it names.
    fn go_back_to(&mut self, (len, named): (usize, Option<Named>)) {
        self.key.truncate(len);
        self.named = named;
    }

    fn enter(&mut self, key: &str) -> Key {
        match (key, self.key.is_empty()) {
            (NUMBER_KEY, _) => Key::Number,
            ("$schema", true) => Key::Schema,
            ("", true) => Key::Empty,
            (_, is_first) => {
                let added = (!is_first).then_some(b'.').into_iter().chain(key.bytes());
                self.key.extend(added.take(self.key.remaining_capacity()));
                self.named = self.log.table.lookup_any(&self.key);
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
        let (outer, only_flag) =
            ((self.key.len(), self.named), self.flag().filter(|_| !self.is_section()));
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
                    self.go_back_to(outer);
                    let reason = "it is a table or a date, where a value is expected";
                    return Err(self.refuse(named, reason));
                }
                (Some(Key::Name), None) => self.member(&mut table)?,
                (Some(Key::Schema), None) => table.next_value().map(|IgnoredAny| ())?,
                (Some(Key::Empty), None) => self.pass_over()?,
                (None, None) => return Ok(()),
            }
            self.go_back_to(outer);
        }
    }
}
