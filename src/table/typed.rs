//! A flag's value for programs to use, where [`Shown`] displays it for people.

use super::{FlagInfo, FlagObject, Shown};
use crate::base::buffer::{Buffer, Full};
use crate::base::{bytes, display};
use crate::meta::Attributes;
use crate::value::list::{self, ItemTexts};
use crate::value::{Datum, Encoded, Invalid, Raw, Syntax};
use core::fmt::{self, Write};

#[cfg(feature = "alloc")]
type TextRoom = smallvec::SmallVec<[u8; 64]>;
#[cfg(not(feature = "alloc"))]
type TextRoom = arrayvec::ArrayVec<u8, 256>;

impl<'a> Shown<'a> {
    /// The value by its sort. [`Datum`] has an example.
    #[inline]
    pub fn typed(&self) -> Datum<'a> {
        match self.flag.has(Attributes::SECRET) {
            true => Datum::Secret,
            false => Datum::new(self.flag.kind(), self.raw),
        }
    }

    /// Text that [`Parser::option`](crate::Parser::option) reads back as this value. It has no
    /// escapes, and quotes only around an item that holds its list's separator.
    ///
    /// There is none for a secret, nor where no one text would do: for a list of several items that
    /// has no separator, the `None` of a switch or a string, or a path that is not UTF-8. Without
    /// the `alloc` feature there is none for a value that takes more than 256 bytes.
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
    #[inline]
    pub fn text(&self) -> Option<impl fmt::Display + use<'a>> {
        let (FlagInfo { table, index }, mut text) = (self.flag, TextRoom::new());
        let syntax = table.syntax(index, table.dialect);
        match self.flag.kind().list {
            true => {
                syntax.write_items(ItemTexts(self.raw).map(|item| self.as_spelt(item)), &mut text)
            }
            false => self.write_as_typed(&mut text),
        }
        .ok()?;
        let is_secret = self.flag.has(Attributes::SECRET) || table.start_of_secret(&text).is_some();
        let is_usable =
            !is_secret && str::from_utf8(&text).is_ok() && self.is_read_from(&text, syntax);
        is_usable.then(|| display(move |f| f.write_str(bytes::text(&text))))
    }

    /// Writes a value that is not a list as a user would type it, even if it is a secret.
    #[inline]
    pub(crate) fn write_as_typed(&self, out: &mut dyn Buffer<u8>) -> Result<(), Full> {
        match self.raw.bytes() {
            _ if self.is_none() => {
                out.append(self.flag.words_for_none().first().unwrap_or(&"none").as_bytes())
            }
            Some(text) if self.flag.kind().is_text() => out.append(text),
            _ => write!(out, "{}", self.revealed()).map_err(|_| Full),
        }
    }

    #[inline]
    fn is_read_from(&self, text: &[u8], syntax: Syntax) -> bool {
        let object = self.flag.table.object(self.flag.index);
        let (mut read, mut own) = (TextRoom::new(), TextRoom::new());
        match object.parse(text, syntax, &mut read) {
            Ok(_) if object.kind().list => {
                object.pack_list(self.raw, &mut own).is_ok() && own == read
            }
            Ok(Encoded::Bits(bits)) => self.raw == Raw::Bits(bits),
            Ok(Encoded::Appended) => self.raw == Raw::Bytes(&read),
            Ok(Encoded::Unset) => self.is_none(),
            Err(_) => false,
        }
    }
}

impl dyn FlagObject {
    /// Fills an empty buffer with the one form that all lists which are equal to `list` have. A
    /// declaration may spell an item in any way.
    #[inline]
    pub(crate) fn pack_list(&self, list: Raw<'_>, out: &mut dyn Buffer<u8>) -> Result<(), Invalid> {
        let kind = self.kind();
        for item in ItemTexts(list) {
            let start = out.items().len();
            if (kind.is_text() && !kind.is_map()) || self.parse(item, Syntax::PLAIN, out).is_err() {
                out.cut_to(start);
                list::pack(out, |out| Ok(out.append(item)?))?;
            }
        }
        Ok(kind.finish_list(out, 0)?)
    }
}
