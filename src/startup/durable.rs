//! A small file that is replaced whole, so that a crash or a full disk leaves the old or the new.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::string::String;

/// No start-up reads more than this.
const MAX_BYTES: u64 = 16 << 20;

pub(super) struct Durable {
    path: PathBuf,
    /// What it held when it was opened, if it existed.
    text: Option<String>,
    /// The folder, locked against other processes that would write the file.
    folder: Option<File>,
    is_replaced: Cell<bool>,
}

impl Durable {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        // A link stays a link.
        let path = match fs::canonicalize(path) {
            Err(why) if why.kind() == ErrorKind::NotFound && !path.is_symlink() => path.into(),
            real => real?,
        };
        let folder = lock_folder(path.parent().ok_or(ErrorKind::IsADirectory)?)?;
        let text = match fs::metadata(&path) {
            Ok(it) if it.is_file() && it.len() <= MAX_BYTES => {
                let mut text = String::new();
                File::open(&path)?.read_to_string(&mut text)?;
                Some(text)
            }
            Ok(_) => return Err(io::Error::other("it is not a flag file")),
            Err(why) if why.kind() == ErrorKind::NotFound => None,
            Err(why) => return Err(why),
        };
        Ok(Self { path, text, folder, is_replaced: Cell::new(false) })
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Returns when `text` is on the disk. After an error, call [`restore`](Self::restore).
    pub(super) fn replace(&self, text: &str) -> io::Result<()> {
        // The name is hidden from a `conf.d`, and is always the same, so crashes leave one at most.
        let mut name = OsString::from(".");
        name.extend([self.path.file_name().unwrap_or_default(), ".new".as_ref()]);
        let draft = self.path.with_file_name(name);
        let _ = fs::remove_file(&draft);
        let moved = write_privately(&draft, text).and_then(|()| fs::rename(&draft, &self.path));
        moved.inspect_err(|_| _ = fs::remove_file(&draft))?;
        self.is_replaced.set(true);
        self.folder.as_ref().map_or(Ok(()), File::sync_all)
    }

    /// Puts back what the file held, as far as a failing disk allows.
    pub(super) fn restore(&self) {
        if self.is_replaced.get() {
            let _ =
                self.text().map_or_else(|| fs::remove_file(&self.path), |old| self.replace(old));
        }
    }
}

/// Makes a new file. It follows no link that somebody has put in its place.
fn write_privately(path: &Path, text: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

/// A program may keep its data folder locked, so this waits only as long as a write could take.
#[cfg(unix)]
pub(crate) fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    use rustix::fs::{FlockOperation::NonBlockingLockExclusive, flock};
    let folder = File::open(folder)?;
    for _ in 0..200 {
        if flock(&folder, NonBlockingLockExclusive) != Err(rustix::io::Errno::WOULDBLOCK) {
            return Ok(Some(folder));
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Err(io::Error::other("another process keeps its folder locked"))
}

/// Here a folder cannot be opened as a file.
#[cfg(not(unix))]
fn lock_folder(_: &Path) -> io::Result<Option<File>> {
    Ok(None)
}
