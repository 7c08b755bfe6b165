//! Reads the words of one source into the log.

mod errors;
mod shortcut;
mod stray;
mod text;

use super::Parser;
use super::dialect::{Directive, Shape, Style};
use crate::base::name::has_typographic_dash;
use crate::base::{FAST, bytes, name};
use crate::error::suggest::letters;
use crate::error::{EXPLAINS, error, locked};
use crate::meta::Attributes;
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::table::{Dialect, ExtraRow, Named, Spelling, Table};
use crate::value::{Invalid, Repr, Syntax};
use crate::{Error, ErrorKind, Source};

/// The kinds of option that name a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Include {
    /// `--flagfile`: a flag file, relative to the file that names it.
    Beside,
    /// `-XX:Flags`: a flag file, relative to the working directory.
    Flags,
    /// `-XX:VMOptionsFile`: options that count as if they stood in its place.
    Options,
}

/// An option whose value is the next word.
#[derive(Clone, Copy)]
enum Pending {
    Flag(Named),
    Include(Include),
}

/// The reader of words, compiled for one dialect. A program links only those that it names.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Grammar(fn(&mut Reader<'_, '_>, &[u8]) -> Result<(), Error>);

impl Dialect {
    #[doc(hidden)]
    #[inline]
    pub const fn grammar(self) -> Grammar {
        macro_rules! grammar {
            ($dialect:expr) => {{
                #[inline(never)]
                fn word(reader: &mut Reader<'_, '_>, word: &[u8]) -> Result<(), Error> {
                    if FAST && reader.shortcut(word, $dialect).is_some() {
                        return Ok(());
                    }
                    reader.word_in(word, $dialect).or_else(|error| reader.parser.recover(error))
                }
                Grammar(word)
            }};
        }
        match self {
            Self::Gnu => grammar!(Dialect::Gnu),
            Self::HotSpot => grammar!(Dialect::HotSpot),
            Self::Kernel => grammar!(Dialect::Kernel),
        }
    }
}

pub(super) struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    table: &'static Table,
    mark: Mark,
    style: Style,
    words: usize,
    pending: Option<(Pending, u32)>,
    has_ended: bool,
    /// The flag of the word before, since a stray word may be meant for it.
    last: Option<Named>,
}

impl<'p, 'a> Reader<'p, 'a> {
    pub(super) fn new(parser: &'p mut Parser<'a>, mark: Mark, style: Style) -> Self {
        Self {
            table: parser.log.table,
            parser,
            mark,
            style,
            words: 0,
            pending: None,
            has_ended: false,
            last: None,
        }
    }

    #[inline]
    pub(super) fn argument(&mut self, word: &[u8]) -> Result<(), Error> {
        self.mark.position += 1;
        self.word(word)
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        let Some((pending, position)) = self.pending.take() else { return Ok(()) };
        let mark = Mark { position, ..self.mark };
        let error = match pending {
            Pending::Flag(named) => self.missing_value(named.flag, mark),
            Pending::Include(_) => {
                error!(BadFile, None, "--flagfile ({}) needs a path", self.source(mark))
            }
        };
        self.parser.recover(error)
    }

    /// Reads one option whose name and value are already apart.
    pub(super) fn by_name(&mut self, name: &[u8], value: Option<&[u8]>) -> Result<(), Error> {
        let found = self
            .table
            .lookup_any(name)
            .map(|named| (named, None))
            .or_else(|| self.look_up(name, Dialect::Kernel));
        let Some((named, sign)) = found else { return Err(self.unknown(name)) };
        self.set(named, Directive { name, sign, value, replaces: false }, self.parser.dialect)?;
        self.finish()
    }

    #[inline]
    fn word(&mut self, word: &[u8]) -> Result<(), Error> {
        self.words += 1;
        (self.parser.grammar.0)(self, word)
    }

    /// Where a program has one dialect, the optimiser drops what the others need from each
    /// function that takes the `dialect`.
    #[inline(never)]
    fn word_in(&mut self, word: &[u8], dialect: Dialect) -> Result<(), Error> {
        match self.pending.filter(|_| dialect == Dialect::Gnu || cfg!(feature = "files")) {
            None => {}
            Some(_) if word.starts_with(b"--") || has_typographic_dash(word) => self.finish()?,
            Some((pending, _)) => {
                self.pending = None;
                return match pending {
                    Pending::Include(include) => self.include(include, word),
                    Pending::Flag(named) => {
                        let value =
                            Directive { name: &[], sign: None, value: Some(word), replaces: false };
                        self.set(named, value, dialect)
                    }
                };
            }
        }
        if self.has_ended {
            return self.stray(word, Shape::Positional, dialect);
        }
        if cfg!(feature = "std") && self.takes_help(word) {
            return Ok(());
        }
        let shape = dialect.split(word, self.style);
        if let Shape::Option(directive) = shape
            && let Some((named, sign)) = self.look_up(directive.name, dialect)
        {
            return self.set(
                named,
                Directive { sign: sign.or(directive.sign), ..directive },
                dialect,
            );
        }
        self.stray(word, shape, dialect)
    }

    #[inline]
    fn takes_help(&mut self, word: &[u8]) -> bool {
        let word =
            if word == b"-h" && self.table.lookup_any(b"h").is_none() { b"--help" } else { word };
        let ([b'-', b'-', b'h', b'e', b'l', b'p', rest @ ..]
        | [b'-', b'h', b'e', b'l', b'p', rest @ ..]) = word
        else {
            return false;
        };
        match (&mut self.parser.on_help, rest, self.mark.medium) {
            (Some(on_help), topic @ [] | [b'=', topic @ ..], Medium::Argument) => {
                on_help(topic);
                true
            }
            _ => false,
        }
    }

    /// The flag that a name stands for, and `Some(false)` if the name is negated.
    #[inline(never)]
    fn look_up(&self, name: &[u8], dialect: Dialect) -> Option<(Named, Option<bool>)> {
        if dialect == Dialect::HotSpot {
            return Some((self.table.lookup(name, Spelling::Camel)?, None));
        }
        let find = |name| self.table.lookup(name, Spelling::Dashed);
        let plain = |name| match find(name) {
            Some(named) => Some((named, None)),
            None => {
                Some((find(name::after_no_dash(name).or(name.strip_prefix(b"no"))?)?, Some(false)))
            }
        };
        plain(name).or_else(|| {
            // A kernel names a flag by its module, whether or not the registry gave that a prefix.
            let (group, Some(name)) = bytes::split_once(name, b'.') else { return None };
            let is_group = |named: &Named| {
                letters(self.table.flag(named.flag).group().name().as_bytes()).eq(letters(group))
            };
            plain(name).filter(|(named, _)| {
                dialect == Dialect::Kernel && !named.is_retired && is_group(named)
            })
        })
    }

    /// Gives a flag what a word says.
    fn set(
        &mut self,
        named: Named,
        directive: Directive<'_>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let Directive { sign, value, replaces, .. } = directive;
        let (flag, mut entry) = (named.flag, self.entry(named, 0));
        self.last = Some(named);
        if named.is_retired {
            // The next word may be its value, unless it has one already.
            self.last.take_if(|_| value.is_some() || sign.is_some());
            return self.parser.log.push(Entry { action: Action::Retired, ..entry });
        }
        let (before, is_switch) = (self.parser.log.checkpoint(), self.table.row(flag).is_switch);
        let implicit = self.table.own_extra(flag).and_then(|extra| extra.implicit);
        let bits = match (sign, value, implicit) {
            (_, None, _) if is_switch && (sign.is_some() || !self.is_hotspot(dialect)) => {
                Ok(sign.unwrap_or(true).into())
            }
            (Some(_), ..) => Err(self.wrong_form(flag)),
            (None, Some(text), _) => self.read_value(&mut entry, text, replaces, dialect),
            (None, None, Some(implicit)) => Ok(implicit),
            (None, None, None) if dialect == Dialect::Gnu => {
                self.pending = Some((Pending::Flag(named), self.mark.position));
                return Ok(());
            }
            (None, None, None) => Err(self.missing_value(flag, self.mark)),
        };
        bits.and_then(|bits| self.parser.log.admit(Entry { bits, ..entry })).or_else(|error| {
            self.parser.log.roll_back(before);
            if self.is_hotspot(dialect) {
                self.rank_hotspot_error(entry, error)
            } else {
                Err(error)
            }
        })
    }

    #[inline(always)]
    fn entry(&self, named: Named, bits: u64) -> Entry {
        Entry { alias: named.alias, ..Entry::new(Action::Set, named.flag, bits, self.mark) }
    }

    /// Whether the words are the JVM's. An option that is given by name has no dialect.
    #[inline]
    fn is_hotspot(&self, dialect: Dialect) -> bool {
        dialect == Dialect::HotSpot && self.mark.medium != Medium::Program
    }

    /// The bits of `text` as a value for `entry`, which may turn out to add to a list.
    fn read_value(
        &mut self,
        entry: &mut Entry,
        text: &[u8],
        replaces: bool,
        dialect: Dialect,
    ) -> Result<u64, Error> {
        let (flag, hotspot) = (entry.flag, dialect == Dialect::HotSpot);
        let (object, mut syntax) = (self.table.object(flag), Syntax { hotspot, ..Syntax::PLAIN });
        if let Some(ExtraRow { options, .. }) = self.table.own_extra(flag) {
            syntax.unit = options.unit.map_or(1, crate::Size::get);
            syntax.separator = options.separator;
        }
        // An empty value clears a list, except in HotSpot's dialect, which has `:=` for that.
        if object.kind().list && !replaces && (hotspot || !text.is_empty()) {
            entry.action = Action::Append;
        }
        let read = match hotspot && replaces && self.table.row(flag).repr != Repr::Span {
            true => Err(Invalid::Because("`:=` is only for text and lists")),
            false => self.parser.log.encode(|out| object.parse(text, syntax, out)),
        };
        read.map_err(|invalid| self.bad_value(flag, text, syntax, invalid))
    }

    /// The JVM says that a flag is constant or locked before it looks at the value.
    #[cold]
    fn rank_hotspot_error(&mut self, entry: Entry, error: Error) -> Result<(), Error> {
        let (flag, written) = (entry.flag, self.parser.log.written());
        if error.kind() == ErrorKind::NoRoom || !self.parser.suggests() {
            return Err(error);
        }
        if self.table.row(flag).has(Attributes::CONSTANT) {
            return self.parser.log.push(Entry { action: Action::Misused, ..entry });
        }
        match self.table.gates(flag).find(|&gate| written.latest(gate) == 0) {
            Some(gate) => Err(locked(self.table, flag, gate, written.source(entry.mark))),
            None => Err(error),
        }
    }

    fn include(&mut self, include: Include, path: &[u8]) -> Result<(), Error> {
        self.parser
            .includer
            .map_or(Ok(()), |includer| includer(self.parser, include, path, self.mark))
    }

    /// Where a word was typed, for a message.
    #[inline]
    fn source(&self, mark: Mark) -> Source<'_> {
        if EXPLAINS { Source::new(mark, self.parser.log.text.items()) } else { Source::Text }
    }
}
