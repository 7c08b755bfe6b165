//! A flag's value for programs to use, where [`Shown`] displays it for people.

use super::{Dialect, FlagInfo, Shown};
use crate::base::{bytes, display};
use crate::meta::Attributes;
use crate::value::list::Texts;
use crate::value::{Datum, Form, choice, without_mark};
use arrayvec::{ArrayString, ArrayVec};
use core::fmt::{self, Write};

impl<'a> Shown<'a> {
    /// The value by its sort. [`Datum`] has an example.
    pub fn typed(&self) -> Datum<'a> {
        match self.flag.has(Attributes::SECRET) {
            true => Datum::Secret,
            false => Datum::new(self.flag.kind(), self.raw),
        }
    }

    /// Text that [`Parser::option`](crate::Parser::option) reads back as this value, with no quotes
    /// and no escapes.
    ///
    /// There is none for a secret, nor where no one text would do: for a list of several items that
    /// has no separator, the `None` of a switch or a string, or a path that is not UTF-8.
    ///
    /// ```
    /// use flagstone::{List, Registry};
    ///
    /// flagstone::registry! {
    ///     pub Vm: ();
    ///     /// The cores to run on.
    ///     pub Cores: List<u16> = &["0", "2"], separator(':');
    /// }
    /// let cores = Vm::info::<Cores>().default();
    /// assert_eq!(cores.to_string(), "[0, 2]");
    /// assert_eq!(cores.text().unwrap().to_string(), "0:2");
    /// ```
    pub fn text(&self) -> Option<impl fmt::Display + use<'a>> {
        let (value, kind) = (*self, self.flag.kind());
        let (separator, own_none) = (self.flag.separator(), self.flag.words_for_none().first());
        let reads_back = match self.raw.bytes() {
            _ if self.flag.has(Attributes::SECRET) => false,
            _ if self.is_none() && own_none.is_some() => true,
            _ if self.is_none() => {
                !(kind.is_switch() || kind.is_text() || choice::find(kind.choices, b"none").is_ok())
            }
            _ if kind.list => Texts(self.raw).enumerate().all(|(index, item)| {
                let stays_whole = match separator {
                    Some(separator) => {
                        item.trim_ascii() == item && !item.contains(&(separator as u8))
                    }
                    None => index == 0,
                };
                stays_whole && !item.is_empty() && self.is_plain(item)
            }),
            Some(text) if kind.is_text() => {
                self.is_plain(text) && !self.flag.words_for_none().contains(&bytes::text(text))
            }
            None if own_none.is_some() => self.is_read_as_itself(),
            _ => true,
        };
        reads_back.then_some(display(move |f| match value.raw {
            raw if kind.list => Texts(raw).enumerate().try_for_each(|(index, item)| {
                separator.filter(|_| index > 0).map_or(Ok(()), |it| f.write_char(it))?;
                f.write_str(bytes::text(value.as_spelt(item)))
            }),
            _ if value.is_none() => f.write_str(own_none.unwrap_or(&"none")),
            raw if kind.is_text() => f.write_str(raw.text()),
            _ => write!(f, "{}", value.revealed()),
        }))
    }

    /// Whether a number is not one that users write for `None`.
    fn is_read_as_itself(&self) -> bool {
        let (FlagInfo { table, index }, mut text) = (self.flag, ArrayString::<64>::new());
        let (syntax, mut no_bytes) = (table.syntax(index, Dialect::Gnu), ArrayVec::<u8, 0>::new());
        write!(text, "{}", self.revealed()).is_err()
            || (table.object(index).parse(text.as_bytes(), syntax, &mut no_bytes))
                .is_ok_and(|read| read.bits() == self.raw.bits())
    }

    /// Whether the parser would take `text` as it is, and it gives no secret away.
    fn is_plain(&self, text: &[u8]) -> bool {
        let is_special = match self.flag.kind().form {
            Form::Path => text.starts_with(b"~"),
            Form::Parsed => without_mark(text) != text,
            _ => false,
        };
        !is_special
            && str::from_utf8(text).is_ok()
            && self.flag.table.start_of_secret(text).is_none()
    }
}
