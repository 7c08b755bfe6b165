//! Flag files on disk, and the files that they include.

mod disk;
mod whole;

pub(crate) use disk::Disk;
pub(crate) use whole::{locate, unreadable};

use super::Parser;
use super::dialect::Style;
use super::reader::{Include, Reader};
use super::split::Quoting;
use crate::base::display;
use crate::base::escape::Escaped;
use crate::error::error;
use crate::rule::Origin;
use crate::rule::entry::{Mark, Medium};
use crate::value::path::expand_tilde;
use crate::value::{Raw, Value};
use crate::{Error, Word};
use std::path::{Path, PathBuf};
use std::{fmt, fs, vec::Vec};

/// The most that one parser reads from files, all together.
const MAX_BYTES: u64 = 16 << 20;
/// The most files that one parser reads. Each time that a file is included counts.
const MAX_FILES: usize = 1024;
/// How deep files may include each other.
const MAX_DEPTH: usize = 32;

/// What a parser has read so far.
#[derive(Default)]
pub(super) struct Budget {
    bytes: u64,
    files: usize,
    /// The files that are being read, as they were named and as they really are.
    open: Vec<(PathBuf, PathBuf)>,
}

impl Parser<'_> {
    /// Lets any source name flag files: `--flagfile=PATH`, or in HotSpot's dialect `-XX:Flags=PATH`
    /// and `-XX:VMOptionsFile=PATH`.
    pub fn flag_files(self) -> Self {
        Self { includer: Some(include), ..self }
    }

    /// Reads a flag file, and the files that it includes.
    ///
    /// A parser reads at most 16 MiB in at most 1,024 files, nested at most 32 deep.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is not UTF-8 or UTF-16, is past a limit or includes itself, and on
    /// the first word that is wrong.
    pub fn file(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let outer = self.includer.replace(include);
        let origin = self.mark(Origin::File, Medium::File).origin;
        let result = self
            .all_or_nothing(|parser| parser.read_file(path.as_ref(), origin, Style::Bare, None));
        self.includer = outer;
        result
    }

    fn read_file(
        &mut self,
        path: &Path,
        origin: Origin,
        style: Style,
        named_at: Option<Mark>,
    ) -> Result<(), Error> {
        let bytes = self.files.open(path).map_err(|problem| {
            let place = display(|f| {
                named_at.map_or(Ok(()), |mark| write!(f, " ({})", self.log.written().source(mark)))
            });
            error!(
                BadFile,
                None,
                "cannot read flag file `{}`{place}: {problem}",
                Escaped(path.as_word())
            )
        })?;
        let (text, _, has_replacements) = encoding_rs::UTF_8.decode(&bytes);
        let result = self.named_mark(origin, Medium::File, path.as_word()).and_then(|mark| {
            Reader::new(self, Mark { origin, ..mark }, style).file(&text, has_replacements)
        });
        self.files.open.pop();
        result
    }
}

fn include(
    parser: &mut Parser<'_>,
    include: Include,
    path: &[u8],
    quoting: Quoting,
    named_at: Mark,
) -> Result<(), Error> {
    let path = if quoting == Quoting::Literal { Ok(path.into()) } else { expand_tilde(path) };
    let path = path.map_err(|why| {
        let source = parser.log.written().source(named_at);
        error!(BadFile, None, "cannot read a flag file ({source}): {why}")
    })?;
    let path = <&Path>::decode(Raw::Bytes(&path));
    let folder = parser.files.open.last().and_then(|(including, _)| including.parent());
    let path = match folder {
        Some(folder) if include == Include::Beside && !path.as_os_str().is_empty() => {
            folder.join(path)
        }
        _ => path.into(),
    };
    let (origin, style) = match include {
        Include::Options => (named_at.origin, Style::Options),
        Include::Beside if named_at.medium == Medium::File => (named_at.origin, Style::Bare),
        Include::Beside | Include::Flags => (named_at.origin.min(Origin::File), Style::Bare),
    };
    parser.read_file(&path, origin, style, Some(named_at))
}

impl Budget {
    /// Reads a file within the limits, and notes that it is open.
    fn open(&mut self, path: &Path) -> Result<Vec<u8>, Problem> {
        self.files += 1;
        if self.files > MAX_FILES {
            return Err(Problem::TooMany);
        }
        let disk = Disk::in_use();
        let located = disk.as_ref().map_or_else(|| path.into(), |disk| disk.locate(path));
        // A pipe, such as a shell's `<(...)`, has no other name.
        let real = fs::canonicalize(&located).unwrap_or_else(|_| located.clone());
        if self.open.iter().any(|(_, open)| *open == real) {
            return Err(Problem::Cycle);
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Problem::TooDeep);
        }
        let limit = MAX_BYTES.saturating_sub(self.bytes) + 1;
        let bytes = match &disk {
            Some(disk) => disk.read(&located, limit),
            None => disk::read(&located, limit),
        };
        let bytes = bytes.map_err(Problem::Io)?;
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_BYTES {
            return Err(Problem::TooLarge);
        }
        self.open.push((path.into(), real));
        Ok(bytes)
    }
}

enum Problem {
    Io(std::io::Error),
    Cycle,
    TooDeep,
    TooMany,
    TooLarge,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Cycle => f.write_str("it includes itself"),
            Self::TooDeep => write!(f, "files are nested more than {MAX_DEPTH} deep"),
            Self::TooMany => write!(f, "more than {MAX_FILES} files are included"),
            Self::TooLarge => write!(f, "the flag files hold more than {} MiB", MAX_BYTES >> 20),
        }
    }
}
