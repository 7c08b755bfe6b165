//! The methods of [`Settings`] that read text.

use crate::error::Error;
use crate::parse::{Parser, Word};
use crate::resolve::Store;
use crate::settings::{HasTable, Settings};

impl<R: HasTable, S: Store> Settings<R, S> {
    /// Reads arguments, without the program's name. Any word that is not a flag is an error.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    pub fn parse_args(&mut self, arguments: impl IntoIterator<Item: Word>) -> Result<(), Error> {
        self.parser().args(arguments)
    }

    /// Reads options from one string, in which white space splits and quotes group.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    pub fn parse_str(&mut self, options: &str) -> Result<(), Error> {
        self.parser().string(options)
    }

    /// Reads any source, in any dialect, at any rank.
    pub fn parser(&mut self) -> Parser<'_> {
        Parser::new(self.log(), const { R::TABLE.get().dialect.grammar() })
    }
}
