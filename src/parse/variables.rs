//! Environment variables: one that holds a string of options, or one for each flag.

use super::dialect::Style;
use super::links::{Links, is_link};
use super::reader::Reader;
use super::split::{Quoting, without_line_ending};
use super::{Parser, Word, with_scratch};
use crate::Error;
use crate::base::{bytes, escape::Escaped, name::MAX_LEN};
use crate::error::error;
use crate::meta::FlagIndex;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::table::{Named, Naming, Spelling, Table};

impl Parser<'_> {
    /// Reads the string of options in the environment variable `name`, if it is set.
    ///
    /// A set-user-ID or set-group-ID program ignores the variable, with a warning.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    #[cfg(feature = "std")]
    pub fn variable(&mut self, name: &str) -> Result<(), Error> {
        match std::env::var_os(name).filter(|options| !options.is_empty()) {
            None => Ok(()),
            Some(_) if crate::cell::is_privileged() => {
                self.all_or_nothing(|parser| parser.skip(Action::Untrusted, name.as_bytes(), &[]))
            }
            Some(options) => self.variable_text(name, options),
        }
    }

    /// Reads a string of options that the program has taken from the variable `name` itself.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    pub fn variable_text(&mut self, name: impl Word, options: impl Word) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            let mark = parser.variable_mark(name.as_word())?;
            Reader::new(parser, mark, Style::Options).text(options.as_word())
        })
    }

    /// Reads one environment variable for each flag: with the prefix `VM_`, `VM_HEAP_SIZE` sets
    /// `heap-size`. Any other name under the prefix draws a warning, unless it is in `except`.
    ///
    /// A variable's text is the value, less one line ending and any quotes around the whole. An
    /// empty variable counts as unset. What Kubernetes sets for a service, such as
    /// `VM_PORT=tcp://10.0.0.1:80`, sets no flag. A set-user-ID or set-group-ID program ignores
    /// every variable, with a warning.
    ///
    /// # Errors
    ///
    /// On the first value that is wrong, or a variable whose name fits two flags.
    #[cfg(feature = "std")]
    pub fn variables(&mut self, prefix: &str, except: &[&str]) -> Result<(), Error> {
        let mut pairs =
            std::env::vars_os().filter(|(name, _)| !except.iter().any(|other| name == other));
        if !crate::cell::is_privileged() {
            return self.variable_pairs(prefix, pairs);
        }
        self.all_or_nothing(|parser| {
            pairs.try_for_each(|(variable, value)| {
                match Variable::under(prefix, variable.as_word(), value.as_word()) {
                    Some(pair) => parser.skip(Action::Untrusted, pair.variable, &[]),
                    None => Ok(()),
                }
            })
        })
    }

    /// As `variables`, from names and values that the program supplies and trusts.
    ///
    /// # Errors
    ///
    /// On the first value that is wrong, or a variable whose name fits two flags.
    pub fn variable_pairs(
        &mut self,
        prefix: &str,
        pairs: impl IntoIterator<Item = (impl Word, impl Word)>,
    ) -> Result<(), Error> {
        let mut pairs = pairs.into_iter();
        self.all_or_nothing(|parser| {
            with_scratch(parser.log.lend, |scratch| {
                let mut links = Links::new(scratch);
                for (variable, value) in &mut pairs {
                    if let Some(pair) = Variable::under(prefix, variable.as_word(), value.as_word())
                        && !links.hold_back(pair)?
                    {
                        parser.pair(pair).or_else(|error| parser.recover(error))?;
                    }
                }
                parser.held_back(prefix, &links)
            })
        })
    }

    /// Reads the variables that Kubernetes may have set, now that all of them have been seen.
    fn held_back(&mut self, prefix: &str, links: &Links<'_>) -> Result<(), Error> {
        for pair in links.pairs().filter_map(|(name, value)| Variable::under(prefix, name, value)) {
            let read = match look_up(self.log.table, pair.name) {
                Fits::Nothing if links.has_any() => Ok(()),
                Fits::One(_) if links.is_injected(pair) => self.skip_link(pair),
                // No user gives a link to a flag that cannot take one, whatever the others say.
                _ => self.pair(pair).or_else(|error| match is_link(pair.value) {
                    true => self.skip_link(pair),
                    false => Err(error),
                }),
            };
            read.or_else(|error| self.recover(error))?;
        }
        Ok(())
    }

    fn skip_link(&mut self, pair: Variable<'_>) -> Result<(), Error> {
        self.skip(Action::Injected, pair.variable, &[])
    }

    fn pair(&mut self, pair: Variable<'_>) -> Result<(), Error> {
        let named = match look_up(self.log.table, pair.name) {
            Fits::Nothing => return self.skip(Action::Misspelt, pair.variable, pair.name),
            Fits::Both(first, second) => return Err(self.ambiguous(pair, [first, second])),
            Fits::One(named) => named,
        };
        let (value, quoting) = unquoted(without_line_ending(pair.value));
        let mark = self.variable_mark(pair.variable)?;
        Reader::new(self, mark, Style::Bare).by_flag(named, None, Some(value), quoting)
    }

    #[cold]
    fn ambiguous(&self, pair: Variable<'_>, flags: [FlagIndex; 2]) -> Error {
        let [first, second] = flags.map(|flag| self.dialect.name(self.log.table.flag(flag)));
        error!(
            UnknownFlag,
            None,
            "variable {} could name {first} or {second}; set the flag in an option or a file",
            Escaped(pair.variable)
        )
    }

    /// Notes why `variable` sets nothing, for a warning. An empty `name` says that it is cut short.
    fn skip(&mut self, why: Action, variable: &[u8], name: &[u8]) -> Result<(), Error> {
        // `VM_PASSWORD_FILE` is only a name, but in `VM_PASSWORD x=y` a secret has run into one.
        let is_in_name = |byte: &u8| matches!(byte, b'A'..=b'Z' | b'_');
        let (variable, name) = match self.log.table.end_of_secret_name(name).map(|end| &name[end..])
        {
            None | Some([] | [_]) => (variable, name),
            Some(more @ [b'_', ..]) if more.iter().all(is_in_name) => (variable, name),
            Some(more) => (&variable[..variable.len() - more.len()], &[][..]),
        };
        let (mark, bits) = (self.variable_mark(variable)?, self.log.keep(name)?);
        self.log.push(Entry::note(why, bits, mark))
    }

    fn variable_mark(&mut self, variable: &[u8]) -> Result<Mark, Error> {
        self.named_mark(Origin::Environment, Medium::Variable, variable)
    }
}

/// A variable under the program's prefix.
#[derive(Clone, Copy)]
pub(super) struct Variable<'a> {
    pub(super) variable: &'a [u8],
    /// What follows the prefix.
    name: &'a [u8],
    pub(super) value: &'a [u8],
}

impl<'a> Variable<'a> {
    /// `None` for another program's variable, and for the empty one that a deployment tool leaves
    /// when it has nothing to fill in.
    fn under(prefix: &str, variable: &'a [u8], value: &'a [u8]) -> Option<Self> {
        let name = after_prefix(prefix, variable)?;

        (!without_line_ending(value).is_empty()).then_some(Self { variable, name, value })
    }
}

/// `VM` and `VM_` are the same prefix, and neither claims `VMWARE_HOME`.
pub(super) fn after_prefix<'a>(prefix: &str, variable: &'a [u8]) -> Option<&'a [u8]> {
    match variable.strip_prefix(prefix.as_bytes())? {
        name if prefix.is_empty() || prefix.ends_with('_') => Some(name),
        name => name.strip_prefix(b"_"),
    }
}

/// The flags that the name of a variable fits.
#[derive(Clone, Copy)]
pub(super) enum Fits {
    Nothing,
    One(Named),
    Both(FlagIndex, FlagIndex),
}

impl Fits {
    /// A retired name, or another name of the same flag, is no rival.
    fn and(self, other: Named) -> Self {
        match self {
            Self::Nothing | Self::One(Named { is_retired: true, .. }) => Self::One(other),
            Self::One(one) if !other.is_retired && one.flag != other.flag => {
                Self::Both(one.flag, other.flag)
            }
            _ => self,
        }
    }
}

/// Finds what a variable stands for. Variables have one case, and `_` for both `-` and `.`.
pub(super) fn look_up(table: &Table, variable: &[u8]) -> Fits {
    let fold = |byte: &u8| if *byte == b'.' { b'-' } else { bytes::fold(*byte) };
    let mut buffer = [0; MAX_LEN];
    let Some(folded) = buffer.get_mut(..variable.len()) else { return Fits::Nothing };
    folded.iter_mut().zip(variable).for_each(|(folded, byte)| *folded = fold(byte));

    let (parts, naming) = (&table.parts, table.parts.summary.naming);
    if naming == Naming::Irregular {
        let fits = |&name: &_| {
            let name = parts.name(name, Spelling::Dashed);
            name.len() == folded.len() && name.iter().map(fold).eq(folded.iter().copied())
        };
        return parts
            .names()
            .filter(fits)
            .map(|name| parts.named(name))
            .fold(Fits::Nothing, Fits::and);
    }
    let mut fits = table.lookup(folded, Spelling::Dashed).map_or(Fits::Nothing, Fits::One);
    let Naming::Prefixed(longest) = naming else { return fits };
    for at in 0..folded.len().min(usize::from(longest) + 1) {
        if folded[at] == b'-' {
            folded[at] = b'.';
            fits = table.lookup(folded, Spelling::Dashed).map_or(fits, |other| fits.and(other));
            folded[at] = b'-';
        }
    }
    fits
}

/// A variable's text without quotes around the whole, which Docker's `--env-file` leaves on.
fn unquoted(text: &[u8]) -> (&[u8], Quoting) {
    let [open @ (b'"' | b'\''), inner @ .., close] = text else { return (text, Quoting::Bare) };
    // In `"a b" "c"` the first quote closes early, and so is not around the whole.
    let closes_early =
        matches!(bytes::split_once(inner, *open).1, Some([b' ' | b',' | b';' | b':', ..]));
    if open == close && !closes_early { (inner, Quoting::Quoted) } else { (text, Quoting::Bare) }
}
