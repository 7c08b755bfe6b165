//! Environment variables: one that holds a string of options, or one for each flag.

use super::dialect::Style;
use super::reader::Reader;
use super::{Parser, Word};
use crate::Error;
use crate::base::name::MAX_LEN;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Medium};
use crate::table::{Spelling, Table};
use arrayvec::ArrayVec;

impl Parser<'_> {
    /// Reads the string of options in the environment variable `name`, if it is set.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    #[cfg(feature = "std")]
    pub fn variable(&mut self, name: &str) -> Result<(), Error> {
        std::env::var_os(name).map_or(Ok(()), |options| self.variable_text(name, options))
    }

    /// Reads a string of options that the program has taken from the variable `name` itself.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    pub fn variable_text(&mut self, name: impl Word, options: impl Word) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            let mark = parser.named_mark(Origin::Environment, Medium::Variable, name.as_word())?;
            Reader::new(parser, mark, Style::Options).text(options.as_word())
        })
    }

    /// Reads one environment variable for each flag: with the prefix `VM_`, `VM_HEAP_SIZE` sets
    /// `heap-size`. Any other name under the prefix draws a warning, unless it is in `except`.
    ///
    /// # Errors
    ///
    /// On the first value that is wrong.
    #[cfg(feature = "std")]
    pub fn variables(&mut self, prefix: &str, except: &[&str]) -> Result<(), Error> {
        self.variable_pairs(
            prefix,
            std::env::vars_os().filter(|(name, _)| !except.iter().any(|other| name == other)),
        )
    }

    /// As `variables`, from names and values that the program supplies.
    ///
    /// # Errors
    ///
    /// On the first value that is wrong.
    pub fn variable_pairs(
        &mut self,
        prefix: &str,
        pairs: impl IntoIterator<Item = (impl Word, impl Word)>,
    ) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            pairs.into_iter().try_for_each(|(variable, value)| {
                parser
                    .pair(prefix, variable.as_word(), value.as_word())
                    .or_else(|error| parser.recover(error))
            })
        })
    }

    fn pair(&mut self, prefix: &str, variable: &[u8], value: &[u8]) -> Result<(), Error> {
        let Some(name) = variable.strip_prefix(prefix.as_bytes()) else { return Ok(()) };
        // `VM` and `VM_` are the same prefix, and neither claims `VMWARE_HOME`.
        let name = match name {
            _ if prefix.is_empty() || prefix.ends_with('_') => name,
            [b'_', name @ ..] => name,
            _ => return Ok(()),
        };
        let mark = self.named_mark(Origin::Environment, Medium::Variable, variable)?;
        match flag_name(self.log.table, name) {
            Some(name) => Reader::new(self, mark, Style::Bare).by_name(name, Some(value)),
            None => {
                let bits = self.log.keep(name)?;
                self.log.push(Entry::note(Action::Misspelt, bits, mark))
            }
        }
    }
}

/// The name that a variable stands for. Variables have one case, and `_` for both `-` and `.`.
fn flag_name(table: &'static Table, variable: &[u8]) -> Option<&'static [u8]> {
    let fold = |byte: &u8| if *byte == b'.' { b'-' } else { crate::base::bytes::fold(*byte) };
    let mut folded = ArrayVec::<u8, MAX_LEN>::new();
    variable.iter().try_for_each(|byte| folded.try_push(fold(byte))).ok()?;
    let name = |key| table.parts.name(key, Spelling::Dashed);
    let probe = |guess: &[u8]| table.parts.probe(table.buckets, guess).map(name);
    let with_prefix = |dot: usize| {
        let mut guess = folded.clone();
        guess[dot] = b'.';
        probe(&guess)
    };
    let mut dashes = (0..folded.len()).filter(|&at| folded[at] == b'-');
    // Only a name with capitals or with several dots is left to a search of the whole table.
    let mut names = table.parts.names().map(name);
    probe(&folded).or_else(|| dashes.find_map(with_prefix)).or_else(|| {
        names.find(|name| {
            name.len() == folded.len() && name.iter().map(fold).eq(folded.iter().copied())
        })
    })
}
