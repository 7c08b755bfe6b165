//! Flags in a shared library.

mod damage;
#[path = "../../../../freeze/forked.rs"]
mod forked;
mod unloading;

use flagstone::{ErrorKind, Freeze, Protection};
use libloading::Library;
use plugin::Seen;
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::{NamedTempFile, TempPath};

/// A copy of the library's file, so that a test has the library to itself.
struct File {
    path: TempPath,
    /// One test must not fork while another holds the loader's lock.
    _turn: MutexGuard<'static, ()>,
}

impl File {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let path = NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap().into_temp_path();
        let built = std::env::current_exe().unwrap().with_file_name("libplugin.so");
        std::fs::copy(built, &path).unwrap();
        Self { path, _turn }
    }

    fn load(&self) -> Plugin {
        // SAFETY: the library is this package, where the symbols have these types.
        unsafe {
            let library = Library::new(&*self.path).unwrap();
            Plugin {
                start: *library.get(b"start").unwrap(),
                set: *library.get(b"set").unwrap(),
                seen: *library.get(b"seen").unwrap(),
                level: *library.get(b"level").unwrap(),
                _library: library,
            }
        }
    }
}

/// The library's functions. Dropping it unloads the library.
struct Plugin {
    start: fn(&str, Freeze) -> Result<Protection, ErrorKind>,
    set: fn(&str, &str) -> Result<(), ErrorKind>,
    seen: fn() -> Seen,
    level: fn() -> u32,
    _library: Library,
}
