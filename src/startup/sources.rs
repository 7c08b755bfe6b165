//! The part of a start-up that needs no generics: reading its sources, and resolving them.

use super::arguments;
use crate::error::error;
use crate::meta::Role;
use crate::parse::{Grammar, Parser, Rest, RestKind};
use crate::resolve::ergonomics::KeptErgonomics;
use crate::resolve::log::Log;
use crate::resolve::work::{Spare, Work};
use crate::value::{Raw, Value};
use crate::{Error, ProcessingMode, Source};
use std::boxed::Box;
use std::ffi::{OsStr, OsString};
use std::string::String;
use std::vec::Vec;
#[cfg(feature = "files")]
use {
    crate::meta::FlagIndex,
    crate::parse::file::Disk,
    core::cell::{Cell, RefCell},
    std::sync::Arc,
};

/// More errors than this are counted, but not kept.
const MAX_ERRORS: usize = 20;

/// More unknown names in files than this are errors, whatever the program has chosen.
#[cfg(feature = "files")]
const MAX_FORGIVEN: usize = 1000;

/// The words that are handed back.
pub(super) type Words = Vec<(RestKind, OsString)>;

/// Reads one source.
type ReadSource = Box<dyn Fn(Parser<'_>, &Reading<'_>) -> Result<(), Error> + Send + Sync>;

/// The words of the command line.
pub(super) enum Arguments {
    /// The process's, as they were when it started.
    Lasting,
    Given(Vec<OsString>),
}

/// Gives a parser the command line. It is a pointer so that `init()` links only the plain way.
pub(super) type ReadArguments = fn(&Sources, &mut Parser<'_>) -> Result<(), Error>;

/// Reads the process's arguments, for a start-up that will never read them again.
pub(super) fn read_once(_: &Sources, parser: &mut Parser<'_>) -> Result<(), Error> {
    match arguments::now() {
        Some(arguments) => parser.args(arguments),
        None => parser.args(arguments::in_a_constructor()?),
    }
}

/// Reads the [`Arguments`], which are the same each time.
pub(super) fn read_lasting(sources: &Sources, parser: &mut Parser<'_>) -> Result<(), Error> {
    parser.args(sources.lasting_arguments()?)
}

/// Why a start-up has stopped.
pub(super) struct Failure {
    /// What followed `--help=`, if help was asked for.
    pub(super) help: Option<String>,
    pub(super) errors: Vec<Error>,
    pub(super) more_errors: usize,
    /// How many errors are kept.
    pub(super) most_errors: usize,
    pub(super) aborts: bool,
}

impl Default for Failure {
    #[inline]
    fn default() -> Self {
        Self {
            help: None,
            errors: Vec::new(),
            more_errors: 0,
            most_errors: MAX_ERRORS,
            aborts: false,
        }
    }
}

impl Failure {
    #[inline(never)]
    pub(super) fn add(&mut self, error: Error) {
        if self.errors.len() < self.most_errors {
            self.errors.push(error)
        } else {
            self.more_errors += 1
        }
    }

    pub(super) fn into_error(self) -> Error {
        self.errors
            .into_iter()
            .next()
            .unwrap_or_else(|| error!(UnexpectedWord, None, "help was asked for"))
    }
}

impl From<Error> for Box<Failure> {
    #[cold]
    fn from(error: Error) -> Self {
        let mut failure = Self::default();
        failure.add(error);
        failure
    }
}

pub(super) struct Sources {
    grammar: Grammar,
    pub(super) arguments: Arguments,
    read_arguments: ReadArguments,
    pub(super) has_help: bool,
    pub(super) takes_positionals: bool,
    pub(super) stops_at_positional: bool,
    pub(super) keeps_unknown: bool,
    pub(super) option_variables: Vec<&'static str>,
    pub(super) allow_files: fn(Parser<'_>) -> Parser<'_>,
    others: Vec<ReadSource>,
    /// Is present once a source can be a file.
    #[cfg(feature = "files")]
    disk: Option<Arc<Disk>>,
    /// The positions of the sources whose files a flag names.
    #[cfg(feature = "files")]
    pub(super) named_by_flags: Vec<usize>,
    /// Whether an unknown name in a file is only a warning.
    #[cfg(feature = "files")]
    pub(super) forgives_files: bool,
    /// The position of the source that `persist` writes, and its file.
    #[cfg(feature = "operate")]
    pub(super) persisted: Option<(usize, super::Location)>,
    /// Is held from reading the sources to applying them, so that no older reading comes last.
    #[cfg(feature = "operate")]
    pub(super) turn: crate::cell::Lock<()>,
}

impl Sources {
    pub(super) fn new(grammar: Grammar, read_arguments: ReadArguments) -> Self {
        Self {
            grammar,
            arguments: Arguments::Lasting,
            read_arguments,
            has_help: true,
            takes_positionals: false,
            stops_at_positional: false,
            keeps_unknown: false,
            option_variables: Vec::new(),
            allow_files: |parser| parser,
            others: Vec::new(),
            #[cfg(feature = "files")]
            disk: None,
            #[cfg(feature = "files")]
            named_by_flags: Vec::new(),
            #[cfg(feature = "files")]
            forgives_files: false,
            #[cfg(feature = "operate")]
            persisted: None,
            #[cfg(feature = "operate")]
            turn: crate::cell::Lock::new(()),
        }
    }

    pub(super) fn add(
        &mut self,
        source: impl Fn(Parser<'_>, &Reading<'_>) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        self.others.push(Box::new(source));
    }

    /// How many sources there are beside the arguments.
    #[cfg(feature = "files")]
    pub(super) fn count(&self) -> usize {
        self.others.len()
    }

    /// Makes a reload find the files that start-up found.
    pub(super) fn remember_files(&mut self) {
        #[cfg(feature = "files")]
        self.disk.get_or_insert_with(|| Arc::new(Disk::new()));
    }

    /// Runs `read`, and remembers the files that it reads, or finds those that are remembered.
    #[inline]
    pub(super) fn with_files<T>(&self, read: impl FnOnce() -> T) -> T {
        #[cfg(feature = "files")]
        let _entered = self.disk.as_ref().map(Disk::enter);
        read()
    }

    /// Notes that the program has started with what was last read.
    pub(super) fn note_start(&self) {
        #[cfg(feature = "files")]
        if let Some(disk) = &self.disk {
            disk.note_start();
        }
    }

    /// Whether nobody outside the process can have changed `source` since the start.
    pub(super) fn is_as_at_start(&self, source: Source<'_>) -> bool {
        match source {
            Source::Argument(_) | Source::Variable(_) => true,
            #[cfg(feature = "files")]
            Source::File { path, .. } => {
                let path = <&std::path::Path>::decode(Raw::Bytes(path));
                self.disk.as_ref().is_some_and(|disk| disk.is_as_at_start(path))
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn parser<'a>(&self, log: Log<'a>, on_error: &'a mut dyn FnMut(Error)) -> Parser<'a> {
        let mut parser = (self.allow_files)(Parser::new(log, self.grammar)).on_error(on_error);
        parser.keeps_unknown = self.keeps_unknown;
        parser
    }

    /// Every word is read even after a `failure`, so that `--help` and the processing mode count
    /// wherever they stand.
    pub(super) fn resolve(
        &self,
        work: &mut Work<'_>,
        ergonomics: &KeptErgonomics,
        mut failure: Failure,
        is_interactive: bool,
    ) -> Result<Words, Box<Failure>> {
        let reading = Reading::new(self, work.spare);
        let rest = reading.read(work, &|_| true, &mut failure, is_interactive)?;
        if failure.help.is_none() && failure.errors.is_empty() {
            match reading.resolve(work, ergonomics) {
                Ok(()) => return Ok(rest),
                Err(error) => failure.add(error),
            }
        }
        let written = work.log.written();
        let mode =
            written.table.role(Role::ProcessingMode).map(|flag| Raw::Bits(written.latest(flag)));
        let aborts =
            mode.and_then(<Option<ProcessingMode>>::decode) == Some(ProcessingMode::AbortOnError);
        Err(Box::new(Failure { aborts, ..failure }))
    }

    fn lasting_arguments(&self) -> Result<impl Iterator<Item = &OsStr>, Error> {
        let (given, process) = match &self.arguments {
            Arguments::Given(given) => (&given[..], None),
            Arguments::Lasting => (&[][..], Some(arguments::as_at_start()?)),
        };
        let process = process.into_iter().flatten().map(|word| -> &OsStr { word });
        Ok(given.iter().map(OsString::as_os_str).chain(process))
    }

    /// A word that is handed back, with its bytes intact.
    fn handed_back(&self, word: &[u8]) -> OsString {
        #[cfg(unix)]
        return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(word).into();
        // Elsewhere only Unicode can be made from bytes, but an argument can be looked up.
        #[cfg(not(unix))]
        return str::from_utf8(word).map(OsString::from).unwrap_or_else(|_| {
            let mut arguments = self.lasting_arguments().into_iter().flatten();
            let same = arguments.find(|argument| argument.as_encoded_bytes() == word);
            same.map_or_else(|| String::from_utf8_lossy(word).into_owned().into(), OsString::from)
        });
    }
}

/// One pass over the sources.
pub(super) struct Reading<'a> {
    pub(super) sources: &'a Sources,
    #[cfg(feature = "files")]
    pub(super) spare: Spare,
    /// That of the source at hand.
    #[cfg(feature = "files")]
    pub(super) position: Cell<usize>,
    /// The flags that have named files, and the text that each was taken to have.
    #[cfg(feature = "files")]
    pub(super) foreseen: RefCell<Vec<(FlagIndex, Vec<u8>)>>,
}

impl<'a> Reading<'a> {
    #[inline]
    #[cfg_attr(not(feature = "files"), expect(unused_variables))]
    pub(super) fn new(sources: &'a Sources, spare: Spare) -> Self {
        Self {
            sources,
            #[cfg(feature = "files")]
            spare,
            #[cfg(feature = "files")]
            position: Cell::new(0),
            #[cfg(feature = "files")]
            foreseen: RefCell::default(),
        }
    }

    /// Reads the `chosen` sources, by their positions, and then the arguments, which come after the
    /// last position. Bad words go to `failure`.
    #[inline(always)]
    pub(super) fn read(
        &self,
        work: &mut Work<'_>,
        chosen: &dyn Fn(usize) -> bool,
        failure: &mut Failure,
        is_interactive: bool,
    ) -> Result<Words, Error> {
        let (sources, mut help, mut rest) = (self.sources, None, Vec::new());
        #[cfg(feature = "files")]
        let mut forgiven = Vec::new();
        let on_error = &mut |error: Error| {
            #[cfg(feature = "files")]
            if sources.forgives_files && error.0.is_unknown_in_file && forgiven.len() < MAX_FORGIVEN
            {
                return forgiven.push(error);
            }
            failure.add(error)
        };
        let on_rest =
            &mut |word: Rest<'_>| rest.push((word.kind(), sources.handed_back(word.bytes())));
        for (position, source) in sources.others.iter().enumerate() {
            #[cfg(feature = "files")]
            self.position.set(position);
            if chosen(position) {
                let parser = sources.parser(work.log.reborrow(), on_error);
                source(if sources.keeps_unknown { parser.on_rest(on_rest) } else { parser }, self)?;
            }
        }
        if !chosen(sources.others.len()) {
            return Ok(rest);
        }

        let on_help = &mut |topic: &[u8]| help = Some(String::from_utf8_lossy(topic).into_owned());
        let mut parser = sources.parser(work.log.reborrow(), on_error);
        if sources.has_help && is_interactive {
            parser.on_help = Some(on_help);
        }
        if sources.takes_positionals {
            parser = parser.on_rest(on_rest);
        }
        parser.stops_at_positional = sources.stops_at_positional;
        (sources.read_arguments)(sources, &mut parser)?;
        drop(parser);
        failure.help = help;
        #[cfg(feature = "files")]
        if sources.forgives_files {
            super::files::forgive(&mut work.log, forgiven)?;
        }
        Ok(rest)
    }

    /// Resolves what has been read.
    #[inline]
    pub(super) fn resolve(
        &self,
        work: &mut Work<'_>,
        ergonomics: &KeptErgonomics,
    ) -> Result<(), Error> {
        ergonomics.resolve(work)?;
        #[cfg(feature = "files")]
        self.check_foreseen(&work.view())?;
        Ok(())
    }
}
