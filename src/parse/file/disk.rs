//! Reading a flag file's bytes in such a way that a reload reads what start-up read.
//!
//! A running program may change its directory, drain a pipe, close a descriptor, or catch a file
//! while somebody writes it. None of these may look like a file whose lines were deleted.

use crate::cell::Lock;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, fs, thread, vec::Vec};

/// A file counts as finished once it has not changed for this long.
const QUIET: Duration = Duration::from_millis(20);

/// The names under which a process finds its own open descriptors.
const DESCRIPTORS: [&str; 3] = ["/dev/fd", "/dev/stdin", "/proc/self/fd"];

/// What a start-up remembers of its files.
pub(crate) struct Disk(Lock<Memory>);

std::thread_local! {
    static IN_USE: RefCell<Option<Arc<Disk>>> = const { RefCell::new(None) };
    /// A located file, and what it is about to hold.
    static PRETENDED: RefCell<Option<(PathBuf, Vec<u8>)>> = const { RefCell::new(None) };
}

/// Keeps a [`Disk`] in use on this thread.
pub(crate) struct Entered {
    outer: Option<Arc<Disk>>,
}

impl Drop for Entered {
    fn drop(&mut self) {
        IN_USE.set(self.outer.take());
    }
}

struct Memory {
    /// The working directory at the first read.
    folder: Option<PathBuf>,
    seen: BTreeMap<PathBuf, Seen>,
}

struct Seen {
    last_read: LastRead,
    /// Whether it was read when the program started, and has not been written since.
    is_as_at_start: bool,
}

enum LastRead {
    /// That of a pipe or a descriptor, which gives its text only once.
    Stream(Vec<u8>),
    File(Stamp, Ending),
}

/// Changes whenever a file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
}

/// How complete a file looks, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    Empty,
    WithinLine,
    AfterLine,
}

impl Disk {
    pub(crate) fn new() -> Self {
        Self(Lock::new(Memory { folder: None, seen: BTreeMap::new() }))
    }

    /// Makes every parser on this thread read its files through this, until the guard is dropped.
    /// That includes those which the program's own `defaults` makes.
    pub(crate) fn enter(self: &Arc<Self>) -> Entered {
        self.0.lock().folder.get_or_insert_with(|| env::current_dir().unwrap_or_default());
        Entered { outer: IN_USE.replace(Some(Arc::clone(self))) }
    }

    pub(super) fn in_use() -> Option<Arc<Self>> {
        IN_USE.try_with(|disk| disk.borrow().clone()).ok()?
    }

    /// Where a path that was named leads, whatever the working directory has become.
    pub(super) fn locate(&self, path: &Path) -> PathBuf {
        match &self.0.lock().folder {
            Some(folder) if !path.as_os_str().is_empty() => folder.join(path),
            _ => path.into(),
        }
    }

    /// Runs `read` as if the located file held `bytes` already, on this thread.
    #[cfg(feature = "operate")]
    pub(crate) fn pretending<T>(path: &Path, bytes: &[u8], read: impl FnOnce() -> T) -> T {
        struct Pretence;
        impl Drop for Pretence {
            fn drop(&mut self) {
                PRETENDED.set(None);
            }
        }
        PRETENDED.set(Some((path.into(), bytes.into())));
        let _pretence = Pretence;
        read()
    }

    pub(crate) fn pretended(path: &Path) -> Option<Vec<u8>> {
        PRETENDED.with_borrow(|file| Some(file.as_ref().filter(|(own, _)| own == path)?.1.clone()))
    }

    /// Notes that the program has started with the files as they were last read.
    pub(crate) fn note_start(&self) {
        self.0.lock().seen.values_mut().for_each(|seen| seen.is_as_at_start = true);
    }

    /// Whether the file that was named `path` was last read just as the program started with it.
    pub(crate) fn is_as_at_start(&self, path: &Path) -> bool {
        let path = self.locate(path);
        self.0.lock().seen.get(&path).is_some_and(|seen| seen.is_as_at_start)
    }

    /// Up to `limit` bytes of a file that has been located.
    pub(super) fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        if let Some(bytes) = Self::pretended(path) {
            return Ok(bytes);
        }
        let seen = &mut self.0.lock().seen;
        let is_file = !DESCRIPTORS.iter().any(|name| path.starts_with(name)) && path.is_file();
        let (bytes, last_read) = match (is_file, seen.get(path).map(|seen| &seen.last_read)) {
            (false, Some(LastRead::Stream(bytes))) => return Ok(bytes.clone()),
            (false, _) => {
                let bytes = read(path, limit)?;
                (bytes.clone(), LastRead::Stream(bytes))
            }
            (true, before) => {
                let (bytes, stamp) = read_finished(path, limit)?;
                let ending = Ending::of(&bytes);
                match before {
                    Some(&LastRead::File(last, _)) if last == stamp => return Ok(bytes),
                    Some(&LastRead::File(_, last)) if ending < last && stamp.len < limit => {
                        return Err(io::Error::other(ending.complaint()));
                    }
                    _ => (bytes, LastRead::File(stamp, ending)),
                }
            }
        };
        seen.insert(path.into(), Seen { last_read, is_as_at_start: false });
        Ok(bytes)
    }
}

/// Up to `limit` bytes of a file, as it is now.
pub(super) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file, and fails if it changes meanwhile or within [`QUIET`] of its last change.
fn read_finished(path: &Path, limit: u64) -> io::Result<(Vec<u8>, Stamp)> {
    let stamp = Stamp::of(path)?;
    let bytes = read(path, limit)?;
    if let Some(age) = stamp.modified.and_then(|modified| modified.elapsed().ok()) {
        thread::sleep(QUIET.saturating_sub(age));
    }
    if Stamp::of(path)? != stamp {
        return Err(io::Error::other("it is being written; try again"));
    }
    Ok((bytes, stamp))
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        Ok(Self { len: metadata.len(), modified: metadata.modified().ok() })
    }
}

impl Ending {
    fn of(bytes: &[u8]) -> Self {
        // UTF-16 may have a zero after the byte of a line break.
        match bytes {
            [] => Self::Empty,
            [.., b'\n' | b'\r'] | [.., b'\n' | b'\r', 0] => Self::AfterLine,
            _ => Self::WithinLine,
        }
    }

    /// What to say of a file that used to look more complete than this.
    fn complaint(self) -> &'static str {
        match self {
            Self::Empty => "it has become empty, as if half written; leave a line in it",
            _ => "it has lost its last line break, as if half written; end it with one",
        }
    }
}
