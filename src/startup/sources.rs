//! The part of a start-up that needs no generics: reading its sources, and resolving them.

use crate::error::error;
use crate::meta::Role;
use crate::parse::{Grammar, Parser, Rest, RestKind};
use crate::resolve::work::Work;
use crate::value::{Raw, Value};
use crate::{Ergonomics, Error, ProcessingMode};
use std::boxed::Box;
use std::ffi::{OsStr, OsString};
use std::string::String;
use std::vec::Vec;

/// More errors than this are counted, but not kept.
const MAX_ERRORS: usize = 20;

/// The words that are handed back.
pub(super) type Words = Vec<(RestKind, OsString)>;

/// Reads one source. It is also given the names of the variables that hold option strings.
type Source = Box<dyn Fn(Parser<'_>, &[&str]) -> Result<(), Error> + Send + Sync>;

pub(super) type Adjust = dyn Fn(&mut Ergonomics<'_>) -> Result<(), Error> + Send + Sync;

/// Why a start-up has stopped.
#[derive(Default)]
pub(super) struct Failure {
    /// What followed `--help=`, if help was asked for.
    pub(super) help: Option<String>,
    pub(super) errors: Vec<Error>,
    pub(super) more_errors: usize,
    pub(super) aborts: bool,
}

impl Failure {
    fn add(&mut self, error: Error) {
        if self.errors.len() < MAX_ERRORS { self.errors.push(error) } else { self.more_errors += 1 }
    }

    pub(super) fn into_error(self) -> Error {
        self.errors
            .into_iter()
            .next()
            .unwrap_or_else(|| error!(UnexpectedWord, None, "help was asked for"))
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        Self { errors: std::vec![error], ..Self::default() }
    }
}

pub(super) struct Sources {
    grammar: Grammar,
    pub(super) arguments: Option<Vec<OsString>>,
    pub(super) has_help: bool,
    pub(super) takes_positionals: bool,
    pub(super) stops_at_positional: bool,
    pub(super) keeps_unknown: bool,
    pub(super) option_variables: Vec<&'static str>,
    pub(super) allow_files: fn(Parser<'_>) -> Parser<'_>,
    others: Vec<Source>,
}

impl Sources {
    pub(super) fn new(grammar: Grammar) -> Self {
        Self {
            grammar,
            arguments: None,
            has_help: true,
            takes_positionals: false,
            stops_at_positional: false,
            keeps_unknown: false,
            option_variables: Vec::new(),
            allow_files: |parser| parser,
            others: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        source: impl Fn(Parser<'_>, &[&str]) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        self.others.push(Box::new(source));
    }

    /// Every word is read even after an error, so that `--help` and the processing mode count
    /// wherever they stand.
    pub(super) fn resolve(
        &self,
        work: &mut Work<'_>,
        ergonomics: Option<&Adjust>,
        is_interactive: bool,
    ) -> Result<Words, Failure> {
        let (mut failure, mut help, mut rest) = (Failure::default(), None, Vec::new());
        for source in &self.others {
            let on_error = &mut |error| failure.add(error);
            source(
                (self.allow_files)(Parser::new(work.log.reborrow(), self.grammar))
                    .on_error(on_error),
                &self.option_variables,
            )?;
        }

        let (on_error, on_help) = (&mut |error| failure.add(error), &mut |topic: &[u8]| {
            help = Some(String::from_utf8_lossy(topic).into_owned())
        });
        let on_rest = &mut |word: Rest<'_>| rest.push((word.kind(), word.index()));
        let mut parser =
            (self.allow_files)(Parser::new(work.log.reborrow(), self.grammar)).on_error(on_error);
        if self.has_help && is_interactive {
            parser.on_help = Some(on_help);
        }
        if self.takes_positionals {
            parser = parser.on_rest(on_rest);
        }
        (parser.stops_at_positional, parser.keeps_unknown) =
            (self.stops_at_positional, self.keeps_unknown);
        match &self.arguments {
            Some(own) => parser.args(own),
            None => parser.args(process_arguments()),
        }?;

        if help.is_none() && failure.errors.is_empty() {
            let result = match ergonomics {
                Some(ergonomics) => work.resolve(Some(&mut |first| ergonomics(first))),
                None => work.resolve(None),
            };
            match result {
                Ok(()) => return Ok(self.pick(&rest)),
                Err(error) => failure.add(error),
            }
        }
        let written = work.log.written();
        let mode =
            written.table.role(Role::ProcessingMode).map(|flag| Raw::Bits(written.latest(flag)));
        let aborts =
            mode.and_then(<Option<ProcessingMode>>::decode) == Some(ProcessingMode::AbortOnError);
        Err(Failure { help, aborts, ..failure })
    }

    fn arguments(&self) -> impl Iterator<Item = &OsStr> {
        let (mut own, mut process) =
            (self.arguments.as_ref().map(|own| own.iter()), process_arguments());
        core::iter::from_fn(move || match &mut own {
            Some(own) => own.next().map(OsString::as_os_str),
            None => process.next(),
        })
    }

    /// The arguments at these rising indexes, as the system gave them.
    fn pick(&self, indexes: &[(RestKind, usize)]) -> Words {
        if indexes.is_empty() {
            return Vec::new();
        }
        let mut arguments = self.arguments().enumerate();
        indexes
            .iter()
            .filter_map(|&(kind, index)| {
                Some((kind, arguments.find(|(at, _)| *at == index)?.1.into()))
            })
            .collect()
    }
}

/// The process's arguments, without the program's name.
fn process_arguments() -> argv::Iter {
    let mut arguments = argv::iter();
    arguments.next();
    arguments
}
