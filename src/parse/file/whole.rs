//! Files that hold something else than flags: a document, or the value of one flag.

use super::{Disk, Problem};
use crate::base::escape::Escaped;
use crate::error::error;
use crate::parse::Parser;
use crate::parse::dialect::Style;
use crate::parse::reader::Reader;
use crate::parse::split::{Quoting, without_line_ending};
use crate::parse::variables::{Fits, after_prefix, look_up};
use crate::resolve::log::Log;
use crate::rule::Origin;
use crate::rule::entry::Medium;
use crate::table::Named;
use crate::{Error, Word};
use std::path::{Path, PathBuf};
use std::{env, string::String, vec::Vec};

/// Where a path that was named leads, whatever the working directory has become.
pub(crate) fn locate(path: &Path) -> PathBuf {
    Disk::in_use().map_or_else(|| path.into(), |disk| disk.locate(path))
}

#[cold]
pub(crate) fn unreadable(path: &Path, why: impl core::fmt::Display) -> Error {
    error!(BadFile, None, "cannot read `{}`: {why}", Escaped(path.as_word()))
}

impl<'a> Parser<'a> {
    pub(crate) fn log(&mut self) -> &mut Log<'a> {
        &mut self.log
    }

    /// Reads a source of the caller's own. Its error is dealt with as that of any other.
    pub(crate) fn source(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.all_or_nothing(read)
    }

    /// The bytes of a file, within the same limits and with the same care as a flag file's.
    pub(crate) fn whole_file(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = self.files.open(path).map_err(|problem: Problem| unreadable(path, problem))?;
        self.files.open.pop();
        Ok(bytes)
    }

    /// As `variables`, and `VM_PASSWORD_FILE` names a file that holds the value of `password`.
    pub(crate) fn variables_and_files(
        &mut self,
        prefix: &str,
        except: &[&str],
    ) -> Result<(), Error> {
        // Only a name that fits no flag is taken so, and none in a set-user-ID program.
        let variables = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let mut found: Vec<(String, Named)> = variables
            .filter(|variable| !except.contains(&&**variable) && !crate::cell::is_privileged())
            .filter(|variable| self.named_by_variable(prefix, variable).is_none())
            .filter_map(|variable| {
                let name = self.named_by_variable(prefix, variable.strip_suffix("_FILE")?)?;
                Some((variable, name))
            })
            .collect();
        found.sort_by(|(left, _), (right, _)| left.cmp(right));
        let taken = found.iter().map(|(variable, _)| &**variable);
        self.variables(prefix, &except.iter().copied().chain(taken).collect::<Vec<_>>())?;
        found.iter().try_for_each(|(variable, named)| {
            self.all_or_nothing(|parser| parser.value_from_file(variable, *named))
        })
    }

    /// The flag that `variable` would set, if it fits exactly one.
    fn named_by_variable(&self, prefix: &str, variable: &str) -> Option<Named> {
        match look_up(self.log.table, after_prefix(prefix, variable.as_bytes())?) {
            Fits::One(named) => Some(named),
            Fits::Nothing | Fits::Both(..) => None,
        }
    }

    fn value_from_file(&mut self, variable: &str, named: Named) -> Result<(), Error> {
        let given = |variable| env::var_os(variable).filter(|value| !value.is_empty());
        let Some(path) = given(variable).map(PathBuf::from) else { return Ok(()) };
        let plain = variable.strip_suffix("_FILE").unwrap_or_default();
        let flag = (!named.is_retired).then(|| self.log.table.flag(named.flag));
        if given(plain).is_some() {
            return Err(error!(
                Contradiction,
                flag, "both {plain} and {variable} are set; keep one"
            ));
        }
        let bytes = self.whole_file(&path);
        let bytes = bytes.map_err(|error| error!(BadFile, flag, "variable {variable}: {error}"))?;
        let mark = self.named_mark(Origin::Environment, Medium::File, path.as_word())?;
        let value = without_line_ending(&bytes);
        Reader::new(self, mark, Style::Bare).by_flag(named, None, Some(value), Quoting::Literal)
    }
}
