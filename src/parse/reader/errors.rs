//! What the reader says about a word that it cannot take.

use super::Reader;
use crate::Error;
use crate::error::{EXPLAINS, UnknownName, error, expected};
use crate::meta::FlagIndex;
use crate::rule::entry::Mark;

impl Reader<'_, '_> {
    /// The error for a name that nobody declared, which may be withheld as part of a secret.
    #[cfg_attr(feature = "messages", cold)]
    pub(super) fn unknown(&self, typed: &[u8], is_withheld: bool) -> Error {
        let (table, dialect, source) = (self.table, self.parser.dialect, self.source(self.mark));
        let suggests = self.parser.suggests();
        UnknownName { table, dialect, typed, source, suggests, is_withheld }.into_error()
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
