//! From text to settings. One reader serves every source. A dialect says how text splits into
//! words, and how a word names a flag.

mod dialect;
#[cfg(feature = "files")]
pub(crate) mod file;
mod links;
mod pairs;
mod reader;
pub(crate) mod split;
mod variables;
mod word;

pub use reader::Grammar;
pub use word::{Rest, RestKind, Word};

use crate::base::buffer::Buffer;
use crate::base::{FAST, need};
use crate::error::{EXPLAINS, unknown_flag};
use crate::meta::Role;
use crate::resolve::log::{Checkpoint, Lend, Log};
use crate::rule::Origin;
use crate::rule::entry::{Action, Mark, Medium};
use crate::table::Dialect;
use crate::{Error, Rank};
use core::fmt;
use dialect::Style;
use reader::{Include, Reader};
use split::Quoting;

const ERRORS_WITH_SUGGESTIONS: usize = 20;

/// Reads the file that a word names. It is a pointer so that only programs that ask link it.
type Includer = fn(&mut Parser<'_>, Include, &[u8], Quoting, Mark) -> Result<(), Error>;

/// Looks over what a dry run has read, before that is dropped. A pointer, for the same reason.
type FinalCheck = fn(&mut Parser<'_>, Checkpoint) -> Result<(), Error>;

type OnHelp<'a> = &'a mut dyn FnMut(&[u8]);

/// Adds sources to a [`Settings`](crate::Settings).
///
/// Choose how to read with the methods that return `Self`, and then name any number of sources.
/// A source with an error adds nothing, unless [`on_error`](Self::on_error) says to carry on.
/// Nothing is read from the environment or the disk unless a method here asks for it.
///
/// ```
/// use flagstone::{Dialect, Settings};
///
/// flagstone::flags! {
///     /// The scheduler.
///     pub group Scheduler;
///     /// Cores to bring up.
///     pub Maxcpus: u32 = 64, min(1);
///     /// Use more than one core.
///     pub Smp: bool = true;
/// }
/// flagstone::registry!(pub Kernel: (Scheduler));
///
/// let (mut for_init, mut errors) = (Vec::new(), 0);
/// let mut settings = Settings::<Kernel>::new();
/// settings
///     .parser()
///     .dialect(Dialect::Kernel)
///     .on_rest(&mut |rest| for_init.push(rest.bytes().to_vec()))
///     .on_error(&mut |_| errors += 1)
///     .string("maxcpus=0 nosmp single")?;
///
/// assert!(!settings.resolve()?.get::<Smp>());
/// assert_eq!((for_init, errors), (vec![b"single".to_vec()], 1));
/// # Ok::<(), flagstone::Error>(())
/// ```
#[must_use]
pub struct Parser<'a> {
    log: Log<'a>,
    dialect: Dialect,
    grammar: Grammar,
    rank: Option<Rank>,
    pub(crate) keeps_unknown: bool,
    pub(crate) stops_at_positional: bool,
    dry_run: Option<FinalCheck>,
    /// Takes the topic of an argument `--help`, whatever the registry declares.
    pub(crate) on_help: Option<OnHelp<'a>>,
    on_rest: Option<&'a mut dyn FnMut(Rest<'_>)>,
    on_error: Option<&'a mut dyn FnMut(Error)>,
    errors: usize,
    includer: Option<Includer>,
    #[cfg(feature = "files")]
    files: file::Budget,
}

impl<'a> Parser<'a> {
    /// `grammar` is that of the registry's own dialect. The caller picks it as a constant, so that
    /// the others are not linked.
    pub(crate) fn new(log: Log<'a>, grammar: Grammar) -> Self {
        Self {
            dialect: log.table.dialect,
            grammar,
            log,
            rank: None,
            keeps_unknown: false,
            stops_at_positional: false,
            dry_run: None,
            on_help: None,
            on_rest: None,
            on_error: None,
            errors: 0,
            includer: None,
            #[cfg(feature = "files")]
            files: file::Budget::default(),
        }
    }

    /// Reads in another dialect than the registry's.
    #[inline]
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, grammar: dialect.grammar(), ..self }
    }

    /// Gives every source this rank. Otherwise files and variables have their own, and the rest
    /// is the command line. A flag file that an argument names never ranks above other files.
    pub fn rank(self, rank: Rank) -> Self {
        Self { rank: Some(rank), ..self }
    }

    /// Hands positional words and `--` to `rest`, in order. Without this they are errors.
    ///
    /// Only arguments and strings have positional words: in a file or a variable, one is an error.
    pub fn on_rest(self, rest: &'a mut dyn FnMut(Rest<'_>)) -> Self {
        need::REST.announce();
        Self { on_rest: Some(rest), ..self }
    }

    /// Hands unknown options to [`on_rest`](Self::on_rest) too, from every source, each with the
    /// word after it that may be its value. The kernel dialect needs this only for files.
    ///
    /// In a flag file, a name with no dash in front is the registry's own, and must be known.
    pub fn keep_unknown(self) -> Self {
        Self { keeps_unknown: true, ..self }
    }

    /// Takes all words from the first positional one on as positional: `vm --trace main.js --x`.
    pub fn stop_at_positional(self) -> Self {
        need::REST.announce();
        Self { stops_at_positional: true, ..self }
    }

    /// Carries on after a bad word: each error goes to `errors`, and the good words count.
    pub fn on_error(self, errors: &'a mut dyn FnMut(Error)) -> Self {
        need::CHECKING.announce();
        Self { on_error: Some(errors), ..self }
    }

    /// Checks each source's words without keeping them. To check the rules as well, parse into a
    /// clone of the settings and resolve that.
    pub fn dry_run(self) -> Self {
        need::CHECKING.announce();
        Self { dry_run: Some(|parser, since| parser.report_waiting_names(since)), ..self }
    }

    /// Knows the options that name files, as the strictest reader of an export would, but reads none.
    pub(crate) fn knowing_files(self) -> Self {
        Self { includer: Some(|_, _, _, _, _| Ok(())), ..self }
    }

    /// Reads arguments, without the program's name.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong.
    pub fn args(&mut self, arguments: impl IntoIterator<Item: Word>) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            let mark = parser.mark(Origin::CommandLine, Medium::Argument);
            let mut reader = Reader::for_arguments(parser, mark);
            for argument in arguments {
                reader.argument(argument.as_word())?;
            }
            reader.finish()
        })
    }

    /// Reads options from one string. White space splits it, and quotes group as the dialect says.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong, or a quote that is not closed or has two readings.
    pub fn string(&mut self, options: impl Word) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            let mark = parser.mark(Origin::CommandLine, Medium::Text);
            Reader::new(parser, mark, Style::Options).text(options.as_word())
        })
    }

    /// Reads the text of a flag file that the program has loaded itself. Errors show `name`.
    ///
    /// # Errors
    ///
    /// On the first word that is wrong, or a NUL.
    pub fn file_text(&mut self, name: impl Word, text: &str) -> Result<(), Error> {
        self.all_or_nothing(|parser| {
            let mark = parser.named_mark(Origin::File, Medium::File, name.as_word())?;
            Reader::new(parser, mark, Style::Bare).file(text, false)
        })
    }

    /// Reads one option by name, for a host that splits its own arguments.
    ///
    /// The name has no dashes in front, may be negated, and may be in either spelling.
    ///
    /// # Errors
    ///
    /// If the name or the value is wrong.
    pub fn option(&mut self, name: impl Word, value: Option<&str>) -> Result<(), Error> {
        self.option_bytes(name, value.map(str::as_bytes))
    }

    /// As [`option`](Self::option), with a value that need not be UTF-8, such as a path.
    ///
    /// # Errors
    ///
    /// If the name or the value is wrong.
    pub fn option_bytes(&mut self, name: impl Word, value: Option<&[u8]>) -> Result<(), Error> {
        let mark = self.mark(Origin::CommandLine, Medium::Program);
        let before = self.log.entries.items().len();
        if !FAST || self.option_shortcut(mark, name.as_word(), value).is_none() {
            self.option_at(mark, name.as_word(), value)?;
        }
        self.log.drop_replaced(before);
        Ok(())
    }

    pub(crate) fn option_at(
        &mut self,
        mark: Mark,
        name: &[u8],
        value: Option<&[u8]>,
    ) -> Result<(), Error> {
        let quoting = if mark.medium == Medium::Program { Quoting::Quoted } else { Quoting::Bare };
        let value = value.map(|value| self.dialect.trim(value));
        self.all_or_nothing(|parser| {
            Reader::new(parser, mark, Style::Bare).by_name(name, value, quoting)
        })
    }

    #[inline]
    fn mark(&self, origin: Origin, medium: Medium) -> Mark {
        Mark { origin: self.rank.map_or(origin, Origin::from), medium, source: 0, position: 0 }
    }

    fn named_mark(&mut self, origin: Origin, medium: Medium, name: &[u8]) -> Result<Mark, Error> {
        Ok(Mark { source: self.log.keep_source(name)?, ..self.mark(origin, medium) })
    }

    fn all_or_nothing(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.log.checkpoint();
        let result = read(self);
        self.conclude(before, result)
    }

    #[cfg_attr(feature = "fast", inline(never))]
    fn conclude(&mut self, before: Checkpoint, read: Result<(), Error>) -> Result<(), Error> {
        let mut result = read.or_else(|error| self.recover(error));
        let dry_run = self.dry_run.filter(|_| need::CHECKING.arises());
        if let (Some(check), Ok(())) = (dry_run, &result) {
            result = check(self, before);
        }
        if result.is_err() || dry_run.is_some() {
            self.log.roll_back(before);
        }
        result
    }

    /// Where a flag can silence unknown names, they wait for `resolve`. A dry run has none.
    fn report_waiting_names(&mut self, since: Checkpoint) -> Result<(), Error> {
        let table = self.log.table;
        if table.role(Role::IgnoreUnknown).is_none_or(|flag| self.log.written().latest(flag) != 0) {
            return Ok(());
        }
        for index in since.entries..self.log.entries.items().len() {
            let written = self.log.written();
            let entry = &written.entries[index];
            if entry.action == Action::Unknown {
                let (name, source) = (written.name(entry), written.source(entry.mark));
                self.recover(unknown_flag(table, self.dialect, name, source, self.suggests()))?;
            }
        }
        Ok(())
    }

    /// Each search for near names reads the whole table, so only the first errors get one.
    fn suggests(&self) -> bool {
        self.errors < ERRORS_WITH_SUGGESTIONS
    }

    /// Hands `error` over if the caller wants to carry on, and otherwise fails with it.
    #[cold]
    #[cfg_attr(feature = "messages", inline(never))]
    fn recover(&mut self, error: Error) -> Result<(), Error> {
        if EXPLAINS || need::CHECKING.arises() {
            self.errors += 1;
        }
        match &mut self.on_error {
            Some(on_error) if need::CHECKING.arises() => {
                on_error(error);
                Ok(())
            }
            _ => Err(error),
        }
    }
}

impl fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser")
            .field("dialect", &self.dialect)
            .field("rank", &self.rank)
            .field("errors", &self.errors)
            .finish_non_exhaustive()
    }
}

/// Lends `read` an empty buffer as large as the store's text.
fn with_scratch(
    lend: Lend,
    mut read: impl FnMut(&mut dyn Buffer<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut result = Ok(());
    lend(&mut |scratch| result = read(scratch.text));
    result
}
