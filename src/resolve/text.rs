//! How text becomes an entry of the log, whichever source it came from.

use super::log::Log;
use crate::base::escape::escaped;
use crate::base::{display, need};
use crate::error::{EXPLAINS, Error, discreetly, error, expected, range, too_small};
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::FlagInfo;
use crate::value::{Invalid, Syntax};
use core::fmt;

impl Log<'_> {
    /// Adds `entry` with the value that `text` stands for, if that passes the flag's checks.
    /// [`Table::syntax`](crate::table::Table::syntax) gives the `syntax`.
    #[inline]
    pub(crate) fn add_text(
        &mut self,
        entry: Entry,
        text: &[u8],
        syntax: Syntax,
    ) -> Result<(), Error> {
        let before = self.checkpoint();
        let alias = entry.alias.filter(|_| need::ALIASES.arises());
        let bits = match self.table.old_name(alias).and_then(|old| old.conversion) {
            Some(conversion) => {
                (conversion.read)(text, conversion.factor, self.table.kind(entry.flag))
                    .map_err(|invalid| self.rejection(entry.flag, entry.mark, Some(text), invalid))
            }
            None => self.parse_text(entry.flag, entry.mark, text, syntax),
        };
        bits.and_then(|bits| self.admit(Entry { bits, ..entry }))
            .inspect_err(|_| self.roll_back(before))
    }

    /// The first half of [`add_text`](Self::add_text): the bits of the value, whose bytes if any
    /// have been added to the store.
    #[inline]
    pub(crate) fn parse_text(
        &mut self,
        flag: FlagIndex,
        mark: Mark,
        text: &[u8],
        syntax: Syntax,
    ) -> Result<u64, Error> {
        let object = self.table.object(flag);
        let parsed = self.encode(|out| object.parse(text, syntax, out));
        parsed.map_err(|invalid| self.bad_text(flag, mark, text, syntax, invalid))
    }

    /// Of a list that has a separator, only the item that is wrong is shown. The items after a
    /// secret's name may be that secret, so then the whole text is, up to the name.
    #[cfg_attr(feature = "messages", cold)]
    fn bad_text(
        &mut self,
        flag: FlagIndex,
        mark: Mark,
        text: &[u8],
        syntax: Syntax,
        invalid: Invalid,
    ) -> Error {
        let table = self.table;
        let shows_item =
            EXPLAINS && syntax.separator.is_some() && table.end_of_secret_name(text).is_none();
        let is_culprit = |item: &&[u8]| {
            let before = self.checkpoint();
            let parsed = table.object(flag).parse(item, syntax, self.text);
            self.roll_back(before);
            parsed.err() == Some(invalid)
        };
        let item = if shows_item { syntax.items(text).find(is_culprit) } else { None };
        self.rejection(flag, mark, item.or(Some(text)), invalid)
    }

    /// Notes a name that nobody declared, in a registry that has a switch to ignore those. `resolve`
    /// makes it an error or a warning. A name that must not be shown is given as empty.
    pub(crate) fn add_unknown(&mut self, name: &[u8], mark: Mark) -> Result<(), Error> {
        let bits = self.keep(name)?;
        self.push(Entry::note(Action::Unknown, bits, mark))
    }

    /// Removes the last entry, if it is about `flag` and from the source of `mark`.
    pub(crate) fn take_back(&mut self, flag: FlagIndex, mark: Mark) {
        if let [earlier @ .., last] = self.entries.items()
            && (last.flag, last.mark.source) == (flag, mark.source)
        {
            self.entries.cut_to(earlier.len());
        }
    }

    /// The error for `text`, or for a typed value, that a flag's type has refused.
    #[cold]
    pub(crate) fn rejection(
        &self,
        flag: FlagIndex,
        mark: Mark,
        text: Option<&[u8]>,
        invalid: Invalid,
    ) -> Error {
        let flag = self.table.flag(flag);
        let text = text.filter(|_| EXPLAINS && !flag.has(Attributes::SECRET));
        let subject = display(|f| {
            match text {
                Some(text) => write!(f, "{}", discreetly(self.table, text)),
                None => f.write_str("the value"),
            }?;
            write!(f, " for {flag} ({})", self.written().source(mark))
        });
        match invalid {
            Invalid::NoRoom => error!(NoRoom, flag, "{}", too_small("TEXT")),
            Invalid::OutOfRange => error!(
                OutOfRange,
                flag,
                "{subject} is out of range: expected {}",
                range(flag, flag.kind().limits)
            ),
            Invalid::Because(reason) => {
                error!(BadValue, flag, "{subject} is not valid: {}", escaped(reason))
            }
            Invalid::Malformed => error!(
                BadValue,
                flag,
                "{subject} is not valid: {}",
                display(|f| write_malformed(f, flag, text))
            ),
        }
    }
}

/// Says what is wrong with `text`. A type that is only `FromStr` cannot describe itself, but its
/// error may say why.
fn write_malformed(f: &mut fmt::Formatter<'_>, flag: FlagInfo, text: Option<&[u8]>) -> fmt::Result {
    // The type's message may quote any of the text.
    let text = text.filter(|text| flag.table.end_of_secret_name(text).is_none());
    let text = text.and_then(|text| str::from_utf8(text).ok());
    if let (Some(explain), Some(text)) = (flag.table.extra(flag.index).options.explain, text) {
        explain(text, &mut |why| write!(f, "{}; ", escaped(why)))?;
    }
    write!(f, "expected {}", expected(flag))
}
