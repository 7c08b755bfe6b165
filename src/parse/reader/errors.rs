//! What the reader says about a word that it cannot take.

use super::Reader;
use crate::Error;
use crate::error::{EXPLAINS, error, expected, unknown_flag};
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::Mark;
use crate::value::{Form, Invalid, Syntax};

impl Reader<'_, '_> {
    /// Of a list that has a separator, only the item that is wrong is shown.
    #[cold]
    pub(super) fn bad_value(
        &mut self,
        flag: FlagIndex,
        text: &[u8],
        syntax: Syntax,
        invalid: Invalid,
    ) -> Error {
        if !EXPLAINS {
            return self.parser.log.rejection(flag, self.mark, None, invalid);
        }
        let (object, log) = (self.table.object(flag), &mut self.parser.log);
        let before = log.checkpoint();
        let item = syntax.items(text).find(|item| {
            let read = object.parse(item, syntax, log.text);
            log.roll_back(before);
            read.err() == Some(invalid)
        });
        let mut error = log.rejection(flag, self.mark, item.or(Some(text)), invalid);
        // A type that is only `FromStr` cannot describe itself, but its default is an example.
        let flag = self.table.flag(flag);
        if (flag.kind().form, invalid) == (Form::Parsed, Invalid::Malformed)
            && !flag.has(Attributes::SECRET)
            && !flag.kind().list
            && !flag.default().is_none()
        {
            error.message.add(format_args!(", such as `{}`", flag.default()));
        }
        error
    }

    #[cold]
    pub(super) fn unknown(&self, typed: &[u8]) -> Error {
        let suggests = self.parser.suggests();
        unknown_flag(self.table, self.parser.dialect, typed, self.source(self.mark), suggests)
    }

    #[cold]
    pub(super) fn missing_value(&self, flag: FlagIndex, mark: Mark) -> Error {
        let (flag, source, dialect) =
            (self.table.flag(flag), self.source(mark), self.parser.dialect);
        match EXPLAINS && flag.kind().is_switch() {
            true => error!(
                MissingValue,
                flag,
                "{} ({source}) needs `+` or `-` in front of its name",
                dialect.name(flag)
            ),
            false => error!(
                MissingValue,
                flag,
                "{} ({source}) needs a value: {}",
                dialect.name(flag),
                expected(flag)
            ),
        }
    }

    #[cold]
    pub(super) fn wrong_form(&self, flag: FlagIndex) -> Error {
        let (flag, source) = (self.table.flag(flag), self.source(self.mark));
        let name = self.parser.dialect.name(flag);
        match EXPLAINS && flag.kind().is_switch() {
            true => error!(
                BadValue,
                flag, "{name} ({source}) is turned on or off and given a value too; keep one"
            ),
            false => error!(
                BadValue,
                flag,
                "{name} ({source}) is not a switch; after `=`, give it {}",
                expected(flag)
            ),
        }
    }
}
