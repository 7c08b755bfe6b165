//! Reads the words of one source into the log.

mod doubts;
mod errors;
mod lines;
mod names;
mod shortcut;
mod stray;
mod text;

use super::Parser;
use super::dialect::{Directive, Style, WordKind};
use super::split::{self, Quoting, Split, after_blanks, after_spaces};
use crate::base::{FAST, need};
use crate::error::{EXPLAINS, error, locked};
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Mark, Medium};
use crate::table::{Dialect, Named, Table};
use crate::value::{Invalid, Repr, Syntax};
use crate::{Error, ErrorKind, Source};
use doubts::CheckValue;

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

/// What an option gives its value to.
#[derive(Clone, Copy)]
enum Target {
    Flag(Named),
    Include(Include),
}

/// What the next word will be taken for.
#[derive(Clone, Copy)]
enum Next {
    Option,
    /// The value of the option at this position.
    Value(Target, u32),
    /// The options have ended.
    Positional,
}

/// What the last word was, since a word that names no flag may belong to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Other,
    /// It turned this flag on or off by its name alone.
    Switch(FlagIndex),
    /// It gave this flag a value.
    Value(FlagIndex),
    /// It was an unknown or a retired name with no value, and was refused or left out.
    Skipped,
    /// It was another program's option with no value, and was handed back.
    Foreign,
}

/// The code that reads one dialect. It is reached through pointers, so that a program links only
/// the dialects that it names.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Grammar {
    word: fn(&mut Reader<'_, '_>, &[u8]) -> Result<(), Error>,
    look_up: fn(&Reader<'_, '_>, &[u8]) -> names::Found,
    split: Split,
    after_blanks: fn(&[u8]) -> &[u8],
    /// The check for the words of a string or a file.
    check_value: CheckValue,
    /// Puts another error, or none, in the place of one about an entry's value.
    rank_error: Option<RankError>,
}

type RankError = fn(&mut Reader<'_, '_>, Entry, Error) -> Result<(), Error>;

impl Grammar {
    /// Without the code that splits text, for a parser that is given only arguments.
    #[cfg(feature = "std")]
    pub(crate) const fn for_arguments(self) -> Self {
        Self { split: |_, _| Err(split::Fault::Misplaced), after_blanks: |text| text, ..self }
    }
}

impl Dialect {
    #[doc(hidden)]
    #[inline]
    pub const fn grammar(self) -> Grammar {
        macro_rules! grammar {
            ($dialect:expr, $look_up:ident, $split:expr, $after_blanks:expr, $check_value:expr) => {{
                #[inline(never)]
                fn word(reader: &mut Reader<'_, '_>, word: &[u8]) -> Result<(), Error> {
                    if FAST && reader.shortcut(word, $dialect).is_some() {
                        return Ok(());
                    }
                    reader.word_or_error(word, $dialect)
                }
                Grammar {
                    word,
                    look_up: |reader, name| reader.$look_up(name),
                    split: $split,
                    after_blanks: $after_blanks,
                    check_value: $check_value,
                    rank_error: None,
                }
            }};
        }
        match self {
            Self::Gnu => grammar!(
                Dialect::Gnu,
                plain_or_negated,
                split::gnu::word,
                after_blanks,
                doubts::in_word
            ),
            Self::HotSpot => Grammar {
                rank_error: Some(|reader, entry, error| reader.rank_hotspot_error(entry, error)),
                ..grammar!(
                    Dialect::HotSpot,
                    by_identifier,
                    split::hotspot::word,
                    after_blanks,
                    doubts::in_word
                )
            },
            Self::Kernel => {
                grammar!(
                    Dialect::Kernel,
                    as_a_kernel_would,
                    split::kernel::word,
                    after_spaces,
                    doubts::in_kernel
                )
            }
        }
    }
}

pub(super) struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    table: &'static Table,
    mark: Mark,
    style: Style,
    check_value: CheckValue,
    /// How many words have been read, the one at hand included.
    words: usize,
    /// How the value in the word at hand was written.
    quoting: Quoting,
    next: Next,
    last: Last,
    /// Whether a secret has been named, and no word since then was unmistakably another flag.
    /// Until one is, any word may be more of the secret, and no message shows it.
    follows_secret: bool,
}

impl<'p, 'a> Reader<'p, 'a> {
    #[inline]
    pub(super) fn new(parser: &'p mut Parser<'a>, mark: Mark, style: Style) -> Self {
        if style == Style::Bare {
            need::BARE_NAMES.announce();
        }
        Self {
            table: parser.log.table,
            check_value: parser.grammar.check_value,
            parser,
            mark,
            style,
            words: 0,
            quoting: Quoting::Bare,
            next: Next::Option,
            last: Last::Other,
            follows_secret: false,
        }
    }

    /// A reader for words that a shell or a launcher has split already.
    pub(super) fn for_arguments(parser: &'p mut Parser<'a>, mark: Mark) -> Self {
        Self { check_value: doubts::in_word, ..Self::new(parser, mark, Style::Options) }
    }

    #[inline]
    pub(super) fn argument(&mut self, word: &[u8]) -> Result<(), Error> {
        self.mark.position += 1;
        self.word(word)
    }

    /// Refuses an option that is still waiting for its value.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        let (Next::Value(target, position), true) = (self.next, need::DETACHED_VALUES.arises())
        else {
            return Ok(());
        };
        self.next = Next::Option;
        let mark = Mark { position, ..self.mark };
        let error = match target {
            Target::Flag(named) => self.missing_value(named.flag, mark),
            Target::Include(_) => {
                error!(BadFile, None, "--flagfile ({}) needs a path", self.source(mark))
            }
        };
        self.parser.recover(error)
    }

    /// Reads one option whose name and value are already apart.
    pub(super) fn by_name(
        self,
        name: &[u8],
        value: Option<&[u8]>,
        quoting: Quoting,
    ) -> Result<(), Error> {
        let exact = self.table.lookup_any(name).map(|named| (named, None));
        let found = exact.or_else(|| self.as_a_kernel_would(name));
        let Some((named, sign)) = found else { return Err(self.unknown(name, false)) };
        self.by_flag(named, sign, value, quoting)
    }

    /// Hands back a `pair` whose `name` nobody declared, or refuses it now or when it is resolved.
    pub(super) fn unknown_pair(
        &mut self,
        pair: &[u8],
        name: &[u8],
        number: usize,
        is_withheld: bool,
    ) -> Result<(), Error> {
        self.words = number;
        if self.parser.keeps_unknown && self.hand_back(pair, super::RestKind::Unknown) {
            Ok(())
        } else if self.table.role(crate::meta::Role::IgnoreUnknown).is_some() {
            self.parser.log.add_unknown(if is_withheld { &[] } else { name }, self.mark)
        } else {
            Err(self.unknown(name, is_withheld))
        }
    }

    /// As [`by_name`](Self::by_name), once the name has been looked up.
    #[inline]
    pub(super) fn by_flag(
        mut self,
        named: Named,
        sign: Option<bool>,
        value: Option<&[u8]>,
        quoting: Quoting,
    ) -> Result<(), Error> {
        (self.quoting, self.check_value) = (quoting, doubts::alone);
        self.set(
            named,
            Directive { name: &[], sign, value, replaces: false },
            self.parser.dialect,
        )?;
        self.finish()
    }

    #[inline]
    fn word(&mut self, word: &[u8]) -> Result<(), Error> {
        self.words += 1;
        (self.parser.grammar.word)(self, word)
    }

    #[cfg_attr(feature = "fast", inline(never))]
    fn word_or_error(&mut self, word: &[u8], dialect: Dialect) -> Result<(), Error> {
        self.word_in(word, dialect).or_else(|error| self.recover(error, word))
    }

    /// Where a program has one dialect, the optimiser drops what the others need from each
    /// function that takes the `dialect`.
    fn word_in(&mut self, word: &[u8], dialect: Dialect) -> Result<(), Error> {
        match self.next {
            Next::Positional => return self.stray(word, WordKind::Positional, dialect),
            Next::Value(target, _) if dialect == Dialect::Gnu => match self.is_option(word) {
                true => self.finish()?,
                false => return self.take_as_value(target, word),
            },
            _ => {}
        }
        if cfg!(feature = "std") && self.takes_help(word) {
            return Ok(());
        }
        let is_literal = self.quoting == Quoting::Literal;
        let style = if need::BARE_NAMES.arises() { self.style } else { Style::Options };
        let shape = dialect.split(if is_literal { word } else { dialect.trim(word) }, style);
        let WordKind::Option(directive) = shape else { return self.stray(word, shape, dialect) };
        let Some((named, sign)) = self.look_up(directive.name) else {
            return self.stray(word, shape, dialect);
        };
        if EXPLAINS {
            // A bare name could as well be a word of a passphrase.
            self.follows_secret &= directive.name.len() == word.len();
            self.follows_secret |= self.is_secret(named);
        }
        self.set(named, Directive { sign: sign.or(directive.sign), ..directive }, dialect)
    }

    /// Reports the error in `word`, and fails unless the parser carries on.
    #[inline]
    fn recover(&mut self, error: Error, word: &[u8]) -> Result<(), Error> {
        self.note_secret_in(word);
        self.parser.recover(error)
    }

    /// Takes the next word as the value of the option at hand.
    #[inline]
    fn await_value(&mut self, target: Target) {
        need::DETACHED_VALUES.announce();
        self.next = Next::Value(target, self.mark.position);
    }

    /// Gives `word` to the option before it.
    fn take_as_value(&mut self, target: Target, word: &[u8]) -> Result<(), Error> {
        self.next = Next::Option;
        let attached = self.check_value;
        // An argument of its own is how a user says that all of it is the value.
        if self.mark.medium == Medium::Argument {
            self.check_value = doubts::alone;
        }
        let result = match target {
            Target::Include(include) => self.include(include, word),
            Target::Flag(named) => {
                let value = Directive { name: &[], sign: None, value: Some(word), replaces: false };
                self.set(named, value, Dialect::Gnu)
            }
        };
        self.check_value = attached;
        result
    }

    #[inline]
    fn takes_help(&mut self, word: &[u8]) -> bool {
        match (self.help_topic(word), &mut self.parser.on_help) {
            (Some(topic), Some(on_help)) => {
                on_help(topic);
                true
            }
            _ => false,
        }
    }

    /// Gives a flag what a word says.
    fn set(
        &mut self,
        named: Named,
        directive: Directive<'_>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let Directive { sign, value, replaces, .. } = directive;
        let (flag, entry) = (named.flag, self.entry(named, 0));
        if need::ALIASES.arises() && named.is_retired {
            self.last = if value.is_none() && sign.is_none() { Last::Skipped } else { Last::Other };
            self.checked(Target::Flag(named), value.unwrap_or_default())?;
            return self.parser.log.push(Entry { action: Action::Retired, ..entry });
        }
        self.last = Last::Value(flag);
        let is_switch = self.table.row(flag).is_switch;
        let implicit =
            need::EXTRAS.arises().then(|| self.table.own_extra(flag)?.implicit).flatten();
        let added = match (sign, value, implicit) {
            (_, None, _) if is_switch && (sign.is_some() || !self.is_hotspot(dialect)) => {
                self.last = Last::Switch(flag);
                self.parser.log.admit(Entry { bits: sign.unwrap_or(true).into(), ..entry })
            }
            (Some(_), ..) => Err(self.wrong_form(flag)),
            (None, Some(text), _) => self.set_to(named, text, replaces, dialect),
            (None, None, Some(bits)) => self.parser.log.admit(Entry { bits, ..entry }),
            (None, None, None) if dialect == Dialect::Gnu => {
                self.await_value(Target::Flag(named));
                Ok(())
            }
            (None, None, None) => Err(self.missing_value(flag, self.mark)),
        };
        match (added, self.parser.grammar.rank_error) {
            (Err(error), Some(rank)) if self.is_hotspot(dialect) => rank(self, entry, error),
            (added, _) => added,
        }
    }

    /// Gives a flag the value that `text` stands for, or adds that to a list.
    fn set_to(
        &mut self,
        named: Named,
        text: &[u8],
        replaces: bool,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let (flag, hotspot) = (named.flag, dialect == Dialect::HotSpot);
        let text = self.checked(Target::Flag(named), text)?;
        if EXPLAINS && self.quoting == Quoting::Bare && self.table.start_of_secret(text).is_some() {
            self.follows_secret = true;
        }
        if hotspot && replaces && self.table.row(flag).repr != Repr::Span {
            let invalid = Invalid::Because("`:=` is only for text and lists");
            return Err(self.parser.log.rejection(flag, self.mark, Some(text), invalid));
        }
        let mut entry = self.entry(named, 0);
        // An empty value clears a list, except in HotSpot's dialect, which has `:=` for that.
        let is_list = need::LISTS.arises() && self.table.kind(flag).list;
        if is_list && !replaces && (hotspot || !text.is_empty()) {
            (entry.action, entry.gathers) = (Action::Append, self.is_hotspot(dialect));
        }
        let tilde = self.quoting != Quoting::Literal;
        let syntax = match need::EXTRAS.arises() {
            true => self.table.syntax(flag, dialect),
            false => dialect.syntax(),
        };
        self.parser.log.add_text(entry, text, Syntax { tilde, ..syntax })
    }

    #[inline(always)]
    fn entry(&self, named: Named, bits: u64) -> Entry {
        Entry { alias: named.alias, ..Entry::new(Action::Set, named.flag, bits, self.mark) }
    }

    fn is_secret(&self, named: Named) -> bool {
        !named.is_retired && self.table.row(named.flag).has(Attributes::SECRET)
    }

    /// Whether the words are the JVM's. An option that is given by name has no dialect.
    #[inline]
    fn is_hotspot(&self, dialect: Dialect) -> bool {
        dialect == Dialect::HotSpot && self.mark.medium != Medium::Program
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

    /// Reads the file at `path`.
    fn include(&mut self, include: Include, path: &[u8]) -> Result<(), Error> {
        let Some(includer) = self.parser.includer else { return Ok(()) };
        self.last = Last::Other;
        let path = self.checked(Target::Include(include), path)?;
        includer(self.parser, include, path, self.quoting, self.mark)
    }

    /// Where a word was typed, for a message.
    #[inline]
    fn source(&self, mark: Mark) -> Source<'_> {
        if EXPLAINS { Source::new(mark, self.parser.log.text.items()) } else { Source::Text }
    }
}
