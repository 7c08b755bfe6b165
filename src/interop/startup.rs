//! A serde document as a source of a [`Startup`].
//!
//! Only the format knows lines, and it tells one only with an error, which ends its reading. So
//! after each error the document is read again: to put the line in the message, and to go on
//! without the faulty key.

use super::document::{position, unreadable};
use super::loader::Loader;
use crate::parse::Parser;
use crate::parse::file;
use crate::rule::Origin;
use crate::rule::entry::{Mark, Medium};
use crate::{Attributes, Error, Location, Registry, Settings, Startup, Word};
use core::{cell::RefCell, fmt};
use serde::de::{Deserialize, Deserializer, Error as _};
use std::path::Path;
use std::string::{String, ToString};
use std::{boxed::Box, vec::Vec};

/// The most keys of one document that may be wrong or unknown.
const MAX_FAULTS: usize = 200;

/// What a format makes of a file for [`Startup::document`], which has an example.
#[derive(Debug)]
pub struct Document<R: Registry>(Settings<R>);

/// One reading of a document. `Deserialize` takes no arguments, so it is kept for the thread.
#[derive(Default)]
struct Attempt {
    name: Vec<u8>,
    line: u32,
    passed_over: Vec<Vec<u8>>,
    /// The loader's own error, and its key.
    fault: Option<Box<(Error, Vec<u8>)>>,
}

std::thread_local!(static ATTEMPT: RefCell<Attempt> = RefCell::default());

impl<'de, R: Registry> Deserialize<'de> for Document<R> {
    fn deserialize<D: Deserializer<'de>>(document: D) -> Result<Self, D::Error> {
        let (mut attempt, mut settings) = (ATTEMPT.take(), Settings::new());
        let mut log = settings.log();
        let source = log.keep_source(&attempt.name).map_err(D::Error::custom)?;
        let mark =
            Mark { origin: Origin::File, medium: Medium::File, source, position: attempt.line };
        let is_passed_over = |key: &[u8]| attempt.passed_over.iter().any(|other| other == key);
        let mut loader = Loader::new(log, mark).passing_over(&is_passed_over);
        let result = document.deserialize_any(&mut loader);
        let key = loader.key().to_vec();
        attempt.fault = loader.into_error().map(|error| Box::new((error, key)));
        ATTEMPT.set(attempt);
        result.map(|()| Self(settings))
    }
}

impl<R: Registry> Startup<R> {
    /// Reads a file in any serde format, as [`Settings::load`] does. An error gives the line, if the
    /// format's own errors do.
    ///
    /// ```
    /// use flagstone::Registry;
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// Connections at once.
    ///     pub Limit: u32 = 100, range(1..=1000);
    /// }
    ///
    /// let file = tempfile::NamedTempFile::new()?;
    /// std::fs::write(&file, "# Too few.\nlimit = 0\n")?;
    /// let startup = Server::startup().document(file.path(), |text| toml::from_str(text));
    /// let error = startup.arguments([""; 0]).try_init().unwrap_err();
    /// assert!(error.to_string().contains(", line 2) is out of range"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn document<E: fmt::Display>(
        self,
        location: impl Into<Location>,
        format: impl Fn(&str) -> Result<Document<R>, E> + Send + Sync + 'static,
    ) -> Self {
        self.read_from(location.into(), move |parser, path| {
            let format = |text: &str| format(text).map(|it| it.0).map_err(|why| why.to_string());
            parser.source(|parser| read(parser, path, &format))
        })
    }
}

fn read<R: Registry>(
    parser: &mut Parser<'_>,
    path: &Path,
    format: &dyn Fn(&str) -> Result<Settings<R>, String>,
) -> Result<(), Error> {
    let bytes = parser.whole_file(path)?;
    let (text, _, has_replacements) = encoding_rs::UTF_8.decode(&bytes);
    if has_replacements {
        return Err(file::unreadable(path, "it is not UTF-8"));
    }
    let mut passed_over = Vec::new();
    while passed_over.len() <= MAX_FAULTS {
        let attempt = |line| {
            let (name, passed_over) = (path.as_word().into(), passed_over.clone());
            ATTEMPT.set(Attempt { name, line, passed_over, fault: None });
            format(&text).map_err(|failure| (failure, ATTEMPT.take().fault))
        };
        let (failure, fault) = match attempt(0) {
            Ok(settings) => return parser.log().copy_all(&settings.written()),
            Err(failed) => failed,
        };
        let with_line = || attempt(position(&failure)?.0).err()?.1;
        let Some((error, key)) = fault.map(|fault| *with_line().unwrap_or(fault)) else {
            let has_secrets = R::TABLE.any_has(Attributes::SECRET);
            return Err(unreadable(&path.to_string_lossy(), &failure, has_secrets));
        };
        if key.is_empty() || passed_over.contains(&key) {
            return Err(error);
        }
        parser.source(|_| Err(error))?;
        passed_over.push(key);
    }
    Err(file::unreadable(path, format_args!("more than {MAX_FAULTS} of its keys are wrong")))
}
