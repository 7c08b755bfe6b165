//! One word of an export. The grammar is not repeated here: a word is written in the plain way,
//! and then the real parser says whether it means what it should.

use super::WordSink;
use crate::base::buffer::{Buffer, Full};
use crate::base::bytes;
use crate::base::escape::{is_all_printable, is_invisible};
use crate::error::error;
use crate::parse::Parser;
use crate::parse::split::{kernel::needs_no_quotes, line_break};
use crate::resolve::log::{Checkpoint, Log};
use crate::rule::entry::Action;
use crate::settings::HasTable;
use crate::value::Raw;
use crate::value::list::ItemTexts;
use crate::{Dialect, Error, ErrorKind, FlagInfo, Settings, Store};

/// What the words are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Arguments,
    Options,
    #[cfg(feature = "std")]
    Utf8Options,
    File,
    /// An option string that is printed.
    Line,
}

impl Destination {
    fn name(self) -> &'static str {
        match self {
            Self::Arguments => "as an argument",
            Self::File => "in a flag file",
            Self::Line => "on a printed line",
            _ => "in an option string",
        }
    }

    /// Why `value` would not get as far as the parser.
    fn obstacle(self, value: &[u8]) -> Option<&'static str> {
        let text = || core::str::from_utf8(value);
        match self {
            _ if is_all_printable(value) => None,
            Self::Options => None,
            Self::Arguments | Self::File if value.contains(&0) => Some("it holds a NUL"),
            Self::Arguments => None,
            _ if text().is_err() => Some("it is not UTF-8"),
            Self::File if (0..value.len()).any(|at| line_break(&value[at..]) > 0) => {
                Some("it holds a line break")
            }
            Self::Line if text().is_ok_and(|text| text.contains(is_invisible)) => {
                Some("it holds a control character")
            }
            _ => None,
        }
    }
}

/// What a word is to say about a flag.
#[derive(Clone, Copy)]
pub(super) enum Statement<'a> {
    /// It has this value, and is not a list.
    Set(Raw<'a>),
    Clear,
    Add(&'a [u8]),
    /// Adds all of a list, with the flag's separator.
    AddAll(Raw<'a>),
}

/// How a word gives the value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    /// By a sign, or as the flag's `implicit`.
    Name,
    Value,
    /// Nothing after `=`, which is `None` of HotSpot's strings.
    Empty,
}

/// How a value is kept together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapping {
    /// None: it follows `=` in an argument.
    Attached,
    /// It is the next argument, where it may go on with what looks like options.
    Apart,
    /// Its line ending is written twice, since a kernel drops one.
    Padded,
    /// An argument in `"`, which are removed only from around typographic quotes.
    Guarded,
    /// In `"`, which is all that Linux itself reads.
    DoubleQuotes,
    /// In the quotes that every dialect and a POSIX shell agree on: `'it'"'"'s'`.
    ShellQuotes,
}

/// Stands between the two arguments of [`Wrapping::Apart`]. No argument can hold it.
pub(super) const ARGUMENT_BREAK: u8 = 0;

pub(super) struct Speller<'a> {
    dialect: Dialect,
    medium: Destination,
    value: &'a mut dyn Buffer<u8>,
    word: &'a mut dyn Buffer<u8>,
    trial: Log<'a>,
    /// How many words have not come back as they should, and how many rehearsals have failed.
    misses: usize,
    /// Whether the words at hand have all come back before, and need not be read again.
    is_sure: bool,
}

/// Lends a [`Speller`], so that nothing else depends on the type of its stores.
pub(super) type LendSpeller = fn(Dialect, Destination, &mut dyn FnMut(&mut Speller<'_>));

pub(super) fn lend<R: HasTable, S: Store>(
    dialect: Dialect,
    medium: Destination,
    user: &mut dyn FnMut(&mut Speller<'_>),
) {
    let (mut value, mut word, mut trial) = (S::empty(), S::empty(), Settings::<R, S>::new());
    let (value, word, trial) = (value.parts_mut().1, word.parts_mut().1, trial.log());
    user(&mut Speller { dialect, medium, value, word, trial, misses: 0, is_sure: false });
}

impl Speller<'_> {
    /// Rehearses `write`, so that `sink` gets all of its words or none.
    pub(super) fn all_or_nothing(
        &mut self,
        sink: WordSink<'_>,
        write: &dyn Fn(&mut Self, WordSink<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (misses, was_sure) = (self.misses, self.is_sure);
        if !was_sure {
            write(self, &mut |_| {}).inspect_err(|_| self.misses += 1)?;
        }
        self.is_sure = self.misses == misses;
        let result = write(self, sink);
        self.is_sure = was_sure;
        result
    }

    /// A word that makes `statement` about `flag`, or two with an [`ARGUMENT_BREAK`] between them.
    pub(super) fn spell(
        &mut self,
        flag: FlagInfo,
        statement: Statement<'_>,
    ) -> Result<&[u8], Error> {
        let shapes: &[Wording] = match statement {
            Statement::Set(_) if flag.kind().is_switch() => &[Wording::Name, Wording::Value],
            Statement::Set(Raw::Unset) => &[Wording::Value, Wording::Empty, Wording::Name],
            Statement::Set(_) | Statement::AddAll(_) => &[Wording::Value, Wording::Name],
            Statement::Clear | Statement::Add(_) => &[Wording::Value],
        };
        let no_room = |Full| {
            error!(
                NoRoom,
                flag, "{flag} is too long to export; raise TEXT in `export_in::<Inline<TEXT>>()`"
            )
        };
        let mut obstacle = None;
        for &shape in shapes {
            self.write_value(flag, statement, shape).map_err(no_room)?;
            if let Some(found) = self.medium.obstacle(self.value.items()) {
                obstacle = obstacle.or(Some(found));
                continue;
            }
            // A name alone has nothing to wrap.
            let ways = if shape == Wording::Name { 1 } else { usize::MAX };
            for &wrapping in self.wrappings().iter().take(ways) {
                self.write_word(flag, statement, shape, wrapping).map_err(no_room)?;
                if self.is_sure || self.reads_back(flag, statement).map_err(no_room)? {
                    return Ok(self.word.items());
                }
                self.misses += 1;
            }
            obstacle = obstacle.or(self.argument_obstacle(flag, statement));
        }
        Err(error!(
            Inexpressible,
            flag,
            "the value of {flag} cannot be written {}: {}",
            self.medium.name(),
            obstacle.unwrap_or(match (statement, self.dialect) {
                (Statement::Add(_), _) => "one of its items would not be read back as it is",
                (_, Dialect::Gnu) => "the GNU dialect has no word for it",
                (_, Dialect::HotSpot) => "HotSpot's dialect has no word for it",
                (_, Dialect::Kernel) => "the kernel dialect has no word for it",
            })
        ))
    }

    /// The ways to write a value, the plainest first.
    fn wrappings(&self) -> &'static [Wrapping] {
        use Wrapping::*;
        match (self.medium, self.dialect) {
            (Destination::Arguments, Dialect::Gnu) => &[Attached, Apart, Guarded],
            (Destination::Arguments, Dialect::HotSpot) => &[Attached, Guarded],
            (Destination::Arguments, Dialect::Kernel) => &[Attached, Padded, Guarded],
            (_, Dialect::Kernel) => &[DoubleQuotes, ShellQuotes],
            _ => &[ShellQuotes],
        }
    }

    /// Why text that did not come back from an argument would from a string.
    fn argument_obstacle(&self, flag: FlagInfo, statement: Statement<'_>) -> Option<&'static str> {
        let is_one_text = match statement {
            Statement::Set(raw) => raw.bytes().is_some() && flag.kind().is_text(),
            Statement::Add(item) => {
                flag.table.syntax(flag.index, self.dialect).items(item).eq([item])
            }
            Statement::Clear | Statement::AddAll(_) => false,
        };
        (self.medium == Destination::Arguments && is_one_text && !self.value.items().is_empty())
            .then_some(
                "without quotes it would be taken for several options, or for the home directory",
            )
    }

    fn write_value(
        &mut self,
        flag: FlagInfo,
        statement: Statement<'_>,
        shape: Wording,
    ) -> Result<(), Full> {
        let syntax = || flag.table.syntax(flag.index, self.dialect);
        self.value.cut_to(0);
        match statement {
            _ if shape != Wording::Value => Ok(()),
            Statement::Set(raw) => flag.show(raw).write_as_typed(self.value),
            Statement::Clear => Ok(()),
            Statement::Add(item) => syntax().write_items([item], self.value),
            Statement::AddAll(list) => syntax().write_items(ItemTexts(list), self.value),
        }
    }

    fn write_word(
        &mut self,
        flag: FlagInfo,
        statement: Statement<'_>,
        shape: Wording,
        wrapping: Wrapping,
    ) -> Result<(), Full> {
        let is_hotspot = self.dialect == Dialect::HotSpot;
        let is_bare = is_hotspot && self.medium == Destination::File;
        let sign = match (statement, is_hotspot) {
            _ if shape != Wording::Name || !flag.kind().is_switch() => "",
            (Statement::Set(Raw::Bits(0)), true) => "-",
            (Statement::Set(Raw::Bits(0)), false) => "no-",
            (_, true) => "+",
            (_, false) => "",
        };
        let prefix = if is_bare { "" } else { self.dialect.prefix() };
        let equals = match statement {
            _ if shape == Wording::Name || wrapping == Wrapping::Apart => "",
            Statement::Clear if is_hotspot => ":=",
            _ => "=",
        };
        self.word.cut_to(0);
        let name = flag.table.parts.own_name(flag.index, self.dialect.spelling());
        append(self.word, &[prefix.as_bytes(), sign.as_bytes(), name, equals.as_bytes()])?;
        wrapping.write(self.value.items(), self.word)
    }

    /// Whether the parser takes the word to mean `statement`, and nothing else.
    fn reads_back(&mut self, flag: FlagInfo, statement: Statement<'_>) -> Result<bool, Full> {
        self.trial.roll_back(Checkpoint::START);
        let mut parser = Parser::new(self.trial.reborrow(), self.dialect.grammar())
            .dialect(self.dialect)
            .knowing_files();
        let word = self.word.items();
        let parsed = match self.medium {
            Destination::Arguments => parser.args(word.split(|&byte| byte == ARGUMENT_BREAK)),
            Destination::File => parser.file_text("", bytes::text(word)),
            _ => parser.string(word),
        };
        drop(parser);
        if parsed.is_err_and(|error| error.kind() == ErrorKind::NoRoom) {
            return Err(Full);
        }
        let written = self.trial.written();
        Ok(match written.entries {
            [entry] if entry.is_value() && entry.flag == flag.index => {
                let (read, adds) = (written.show(entry).raw, entry.action == Action::Append);
                match statement {
                    Statement::Set(raw) | Statement::AddAll(raw) => read == raw,
                    Statement::Clear => !adds && ItemTexts(read).next().is_none(),
                    Statement::Add(item) => adds && ItemTexts(read).eq([item]),
                }
            }
            _ => false,
        })
    }
}

#[inline]
fn append(out: &mut dyn Buffer<u8>, parts: &[&[u8]]) -> Result<(), Full> {
    parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| out.append(part))
}

impl Wrapping {
    fn write(self, value: &[u8], out: &mut dyn Buffer<u8>) -> Result<(), Full> {
        let mut write = |parts: &[&[u8]]| append(out, parts);
        match self {
            Self::Attached => write(&[value]),
            Self::Apart => write(&[&[ARGUMENT_BREAK], value]),
            Self::Padded => write(&[value, &value[value.len().saturating_sub(1)..]]),
            Self::Guarded => write(&[b"\"", value, b"\""]),
            _ if value.iter().all(needs_no_quotes) => write(&[value]),
            // Inside `"` a shell would expand these, and a quote would end the value.
            Self::DoubleQuotes if !value.iter().any(|byte| b"\"$`\\".contains(byte)) => {
                write(&[b"\"", value, b"\""])
            }
            _ => value.chunk_by(|a, b| (*a == b'\'') == (*b == b'\'')).try_for_each(|run| {
                let quote: &[u8] = if run[0] == b'\'' { b"\"" } else { b"'" };
                write(&[quote, run, quote])
            }),
        }
    }
}
