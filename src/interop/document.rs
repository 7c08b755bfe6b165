//! Settings from a serde document. Each value becomes the text that a user would have typed, and
//! goes through the same parser and checks. No heap is used.

use crate::base::escape::{Escaped, Quoted};
use crate::base::name;
use crate::error::message::Message;
use crate::error::{error, unknown_flag};
use crate::meta::row::store_span;
use crate::resolve::log::Log;
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::table::Named;
use crate::value::{Form, Invalid, Syntax};
use crate::{Dialect, Error, Rank, Registry, Settings, Size, Store};
use arrayvec::ArrayVec;
use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

impl<R: Registry, S: Store> Settings<R, S> {
    /// Reads a table of flags in any self-describing serde format, at the rank of a file. Errors
    /// and explanations show `name`.
    ///
    /// A nested table is a prefix, an array is a whole list, and null is `None`. A string is read
    /// as on the command line.
    ///
    /// ```
    /// use flagstone::{Settings, Size};
    ///
    /// flagstone::flags! {
    ///     /// The collector.
    ///     pub group Gc;
    ///     /// The size of the whole heap.
    ///     pub MaxHeap: Size = Size::mib(64);
    /// }
    /// flagstone::registry!(pub Vm: (Gc as "gc"));
    ///
    /// let mut settings = Settings::<Vm>::new();
    /// settings.load("vm.toml", toml::Deserializer::parse("[gc]\nmax-heap = '1g'")?)?;
    /// assert_eq!(settings.resolve()?.get::<MaxHeap>(), Size::gib(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On the first key or value that is wrong, or if the format fails. Nothing is added then.
    pub fn load<'de>(&mut self, name: &str, document: impl Deserializer<'de>) -> Result<(), Error> {
        self.load_at(Rank::File, name, document)
    }

    /// As [`load`](Self::load), at any rank.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn load_at<'de>(
        &mut self,
        rank: Rank,
        name: &str,
        document: impl Deserializer<'de>,
    ) -> Result<(), Error> {
        let mut log = self.log();
        let before = log.checkpoint();
        let source = log.keep_source(name.as_bytes())?;
        let mark = Mark { origin: rank.into(), medium: Medium::File, source, position: 0 };
        let mut loader =
            Loader { log, mark, key: ArrayVec::new(), is_in_array: false, error: None };
        let Err(failure) = document.deserialize_map(&mut loader) else { return Ok(()) };
        loader.log.roll_back(before);
        Err(loader.error.unwrap_or_else(|| {
            let why = Message::new(format_args!("{failure}"));
            let why = Escaped(why.as_str().trim_end().as_bytes());
            error!(BadFile, None, "cannot read {}: {why}", Escaped(name.as_bytes()))
        }))
    }
}

/// For a field of the program's own configuration. It reads as [`Settings::load`] does.
impl<'de, R: Registry, S: Store> de::Deserialize<'de> for Settings<R, S> {
    fn deserialize<D: Deserializer<'de>>(document: D) -> Result<Self, D::Error> {
        let mut settings = Self::new();
        settings.load("configuration", document).map_err(de::Error::custom)?;
        Ok(settings)
    }
}

struct Loader<'a> {
    log: Log<'a>,
    mark: Mark,
    /// The keys from the top of the document to the value at hand, joined by dots.
    key: ArrayVec<u8, { name::MAX_LEN }>,
    is_in_array: bool,
    /// Kept here, since a format would turn it into text, and might quote a secret beside it.
    error: Option<Error>,
}

impl Loader<'_> {
    /// Keeps an error with the key in front, and returns one that only stops the format.
    fn fail<E: de::Error>(&mut self, mut error: Error) -> E {
        if !self.key.is_empty() {
            error.message = Message::new(format_args!("key {}: {error}", Quoted(&self.key)));
        }
        self.stop(error)
    }

    fn stop<E: de::Error>(&mut self, error: Error) -> E {
        self.error = Some(error);
        E::custom("the flags are not valid")
    }

    fn unknown<E: de::Error>(&mut self, key: &[u8]) -> E {
        let source = self.log.written().source(self.mark);
        let error = match key {
            [] => error!(BadFile, None, "{source} must hold a table with the names of flags"),
            _ => unknown_flag(self.log.table, Dialect::Kernel, key, source, true),
        };
        self.stop(error)
    }

    fn reject<E: de::Error>(&mut self, named: Named, text: Option<&[u8]>, invalid: Invalid) -> E {
        let error = self.log.rejection(named.flag, self.mark, text, invalid);
        self.fail(error)
    }

    /// Refuses the shape of the value at hand.
    fn refuse<E: de::Error>(&mut self, named: Named, reason: &'static str) -> E {
        self.reject(named, None, Invalid::Because(reason))
    }

    fn named<E: de::Error>(&mut self) -> Result<Named, E> {
        self.log.table.lookup_any(&self.key).ok_or_else(|| self.unknown(&self.key.clone()))
    }

    fn admit<E: de::Error>(&mut self, named: Named, action: Action, bits: u64) -> Result<(), E> {
        let entry = Entry { alias: named.alias, ..Entry::new(action, named.flag, bits, self.mark) };
        let added = if named.is_retired { self.log.push(entry) } else { self.log.admit(entry) };
        added.map_err(|error| self.fail(error))
    }

    fn text<E: de::Error>(&mut self, text: &[u8]) -> Result<(), E> {
        let (named, table, is_item) = (self.named()?, self.log.table, self.is_in_array);
        if is_item && text.is_empty() {
            return Err(self.refuse(named, "an item of a list cannot be empty"));
        }
        let options = &table.extra(named.flag).options;
        let unit = options.unit.map_or(1, Size::get);
        let separator = options.separator.filter(|_| !is_item);
        let (object, syntax) =
            (table.object(named.flag), Syntax { unit, separator, ..Syntax::PLAIN });
        match self.log.encode(|out| object.parse(text, syntax, out)) {
            Err(invalid) => Err(self.reject(named, Some(text), invalid)),
            // Items lie one after another in the store, which is all that a list is.
            Ok(_) if is_item => Ok(()),
            Ok(bits) => self.admit(named, Action::Set, bits),
        }
    }

    /// A boolean or a number. Text flags take neither: `1.10` would lose its zero.
    fn native<E: de::Error>(&mut self, value: impl fmt::Debug) -> Result<(), E> {
        let named = self.named()?;
        match self.log.table.kind(named.flag).form() {
            Form::Text | Form::Path => Err(self.refuse(named, "it must be a string; quote it")),
            _ => self.text(Message::new(format_args!("{value:?}")).as_str().as_bytes()),
        }
    }

    /// Whether the key at hand is in front of any name.
    fn is_prefix(&self) -> bool {
        let (parts, fold) = (&self.log.table.parts, crate::base::bytes::fold);
        parts.names().any(|index| {
            let name = parts.name(index, Dialect::Gnu.spelling());
            name.get(self.key.len()) == Some(&b'.')
                && name.iter().zip(&self.key).all(|(&a, &b)| fold(a) == fold(b))
        })
    }
}

/// Reads a key, and adds it to those above it.
struct Key<'l, 'a>(&'l mut Loader<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<(), D::Error> {
        key.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a flag")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<(), E> {
        let path = &mut self.0.key;
        let dot = if path.is_empty() { "" } else { "." };
        let fits = dot.bytes().chain(key.bytes()).all(|byte| path.try_push(byte).is_ok());
        if fits && !key.is_empty() { Ok(()) } else { Err(self.0.unknown(key.as_bytes())) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Loader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        match self.log.table.lookup_any(&self.key) {
            Some(named) if named.is_retired => {
                value.deserialize_ignored_any(IgnoredAny)?;
                self.admit(named, Action::Retired, 0)
            }
            _ => value.deserialize_any(self),
        }
    }
}

macro_rules! visit_natives {
    ($($visit:ident($type:ty)),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.native(value)
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Loader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of flags")
    }

    visit_natives!(visit_bool(bool), visit_f32(f32), visit_f64(f64));
    visit_natives!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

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
        let named = self.named()?;
        match self.log.table.row(named.flag) {
            row if row.is_optional => self.admit(named, Action::Set, row.repr.unset()),
            _ => Err(self.refuse(named, "only an optional flag can be null")),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let named = self.named()?;
        if !self.log.table.kind(named.flag).is_list() || self.is_in_array {
            return Err(self.refuse(named, "it is an array, where one value is expected"));
        }
        let start = self.log.text.items().len();
        self.is_in_array = true;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.is_in_array = false;
        self.admit(named, Action::Set, store_span(start, self.log.text.items().len()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        if let Some(named) = self.log.table.lookup_any(&self.key)
            && (self.is_in_array || !self.is_prefix())
        {
            return Err(self.refuse(named, "it is a table or a date, where a value is expected"));
        }
        let (depth, mut is_empty) = (self.key.len(), true);
        while table.next_key_seed(Key(self))?.is_some() {
            table.next_value_seed(&mut *self)?;
            self.key.truncate(depth);
            is_empty = false;
        }
        if is_empty && depth > 0 && !self.is_prefix() { self.named().map(drop) } else { Ok(()) }
    }
}
