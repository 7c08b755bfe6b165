//! Which files a source of a start-up stands for.

use super::sources::Reading;
use crate::error::error;
use crate::parse::Parser;
use crate::parse::file::{Disk, locate, unreadable};
use crate::resolve::log::Log;
use crate::value::{FlagId, Raw, Value};
use crate::{Error, Flag};
use core::fmt;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fs, vec, vec::Vec};

/// The most entries that a folder may have.
const MAX_ENTRIES: usize = 4096;

/// How the names end that editors and package managers give their copies of a file.
const LEFTOVERS: [&str; 15] = [
    "~",
    "#",
    ".bak",
    ".disabled",
    ".new",
    ".old",
    ".orig",
    ".rej",
    ".save",
    ".swo",
    ".swp",
    ".tmp",
    ".rpmnew",
    ".rpmorig",
    ".rpmsave",
];
const LEFTOVER_EXTENSIONS: [&str; 4] = ["dpkg-", "ucf-", "pacnew", "pacsave"];

/// Where a [`Startup`](crate::Startup) finds a file, or a folder of them. Any path converts to one.
///
/// ```
/// use flagstone::{Flag, Location, Registry};
/// use std::path::Path;
///
/// flagstone::registry! {
///     pub Server: ();
///     /// A file of more flags.
///     pub Config: Option<&'static Path> = None;
///     /// Connections at once.
///     pub Limit: u32 = 100;
/// }
///
/// let etc = tempfile::tempdir()?;
/// std::fs::write(etc.path().join("10-limit.conf"), "limit = 50")?;
/// std::fs::write(etc.path().join("10-limit.conf~"), "limit = 40")?;
///
/// Server::startup()
///     .file(Location::from(etc.path().join("absent.flags")).optional())
///     .file(Location::named_by::<Config>())
///     .file(Location::from(etc.path()).folder())
///     .arguments([""; 0])
///     .try_init()?;
/// assert_eq!(Limit::get(), 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Location {
    naming: NamedBy,
    absence: Absence,
    is_folder: bool,
    extension: Option<&'static str>,
}

#[derive(Clone)]
enum NamedBy {
    Path(PathBuf),
    Flag(FlagId, &'static str),
}

/// When a missing file is no error.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Absence {
    Refused,
    UnlessGiven,
    #[cfg(feature = "operate")]
    Accepted,
}

impl<P: Into<PathBuf>> From<P> for Location {
    fn from(path: P) -> Self {
        Self::new(NamedBy::Path(path.into()))
    }
}

impl Location {
    fn new(naming: NamedBy) -> Self {
        Self { naming, absence: Absence::Refused, is_folder: false, extension: None }
    }

    /// The path that is the value of `F`, or nothing while that is empty or `None`.
    ///
    /// Any source can give it, except this one and those after it that a flag names.
    pub fn named_by<F: Flag>() -> Self {
        const {
            let kind = &F::Value::TYPE;
            assert!(kind.is_text() && !kind.list, "only a path or a string can name a file");
        }
        Self::new(NamedBy::Flag(F::ID, F::IDENT))
    }

    /// Lets it be missing, unless a user has named it. One that cannot be read is still an error.
    pub fn optional(self) -> Self {
        Self { absence: Absence::UnlessGiven, ..self }
    }

    /// Takes it for a folder like `conf.d`, whose files are read in the byte order of their names.
    ///
    /// Hidden files, inner folders, and the copies that editors and package managers leave, such
    /// as `a~`, `a.bak` and `a.dpkg-old`, are passed over.
    pub fn folder(self) -> Self {
        Self { is_folder: true, ..self }
    }

    /// As [`folder`](Self::folder), for only the files with this extension, such as `"toml"`.
    pub fn folder_of(self, extension: &'static str) -> Self {
        Self { extension: Some(extension.trim_start_matches('.')), ..self.folder() }
    }

    /// The one file that the program itself makes when it first has something to keep.
    #[cfg(feature = "operate")]
    pub(super) fn made_later(self) -> Self {
        assert!(!self.is_folder, "settings are persisted in a file, and not in a folder");
        Self { absence: Absence::Accepted, ..self }
    }

    pub(super) fn is_named_by_flag(&self) -> bool {
        matches!(self.naming, NamedBy::Flag(..))
    }

    /// The path, if there is one, and whether a user has given it.
    pub(super) fn path(
        &self,
        reading: &Reading<'_>,
        log: &Log<'_>,
    ) -> Result<Option<(PathBuf, bool)>, Error> {
        let (id, ident) = match &self.naming {
            NamedBy::Path(path) => return Ok(Some((path.clone(), false))),
            NamedBy::Flag(id, ident) => (id, ident),
        };
        let flag = log.table.position(id).ok_or_else(|| {
            error!(UnknownFlag, None, "a file is named by `{ident}`, which the registry lacks")
        })?;
        let (bytes, is_given) = reading.look_ahead(flag, log)?;
        Ok((!bytes.is_empty()).then(|| (<&Path>::decode(Raw::Bytes(&bytes)).into(), is_given)))
    }

    /// Calls `read` with each file.
    pub(super) fn read_each(
        &self,
        mut parser: Parser<'_>,
        reading: &Reading<'_>,
        read: &dyn Fn(&mut Parser<'_>, &Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        parser.source(|parser| {
            self.files(reading, parser.log())?.iter().try_for_each(|path| read(parser, path))
        })
    }

    fn files(&self, reading: &Reading<'_>, log: &Log<'_>) -> Result<Vec<PathBuf>, Error> {
        let Some((path, is_given)) = self.path(reading, log)? else { return Ok(Vec::new()) };
        let located = locate(&path);
        let is_needed = match self.absence {
            Absence::UnlessGiven => is_given,
            absence => absence == Absence::Refused,
        };
        // A link that leads nowhere is a mistake, and not an absence.
        let is_missing = || fs::symlink_metadata(&located).is_err_and(|why| why.kind() == NotFound);
        if !is_needed && is_missing() && Disk::pretended(&located).is_none() {
            return Ok(Vec::new());
        }
        if !self.is_folder {
            return Ok(vec![path]);
        }
        let mut files = Vec::new();
        for (count, entry) in
            fs::read_dir(located).map_err(|why| unreadable(&path, why))?.enumerate()
        {
            let entry = entry.map_err(|why| unreadable(&path, why))?;
            if count == MAX_ENTRIES {
                return Err(unreadable(
                    &path,
                    format_args!("it has more than {MAX_ENTRIES} entries"),
                ));
            }
            let is_other = || fs::metadata(entry.path()).is_ok_and(|it| !it.is_file());
            if self.takes(&entry.file_name()) && !is_other() {
                files.push(path.join(entry.file_name()));
            }
        }
        files.sort();
        Ok(files)
    }

    fn takes(&self, name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_leftover = LEFTOVERS.iter().any(|end| name.ends_with(end))
            || LEFTOVER_EXTENSIONS.iter().any(|start| extension.starts_with(start));
        !name.starts_with('.') && self.extension.map_or(!is_leftover, |own| own == extension)
    }
}

impl fmt::Debug for NamedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Flag(_, ident) => f.write_str(ident),
        }
    }
}
