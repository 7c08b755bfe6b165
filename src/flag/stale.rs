//! Catches reads that get a default which is, or will soon be, out of date. Debug builds only.

use crate::cell::Lock;
use crate::meta::storage::Storage;
use crate::value::FlagId;
use core::fmt;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

static STARTED: AtomicBool = AtomicBool::new(false);
static REPORTER: Lock<fn(StaleRead)> = Lock::new(print);

/// A read that got a declared default in place of what the user asked for, or an unchecked value.
///
/// A debug build prints these to standard error, once for each flag. A release build does not
/// look for them.
///
/// ```
/// flagstone::StaleRead::report_with(|read| panic!("{read}"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StaleRead {
    /// The flag was read, and start-up then installed another value.
    BeforeInstall {
        /// The name of the flag's type, or the `name` that it declares.
        flag: &'static str,
    },
    /// The flag was read after start-up, but no registry has installed its group. A library
    /// whose flags may be left out declares its group `optional`.
    NeverInstalled {
        /// The name of the flag's type.
        flag: &'static str,
        /// The name of its group.
        group: &'static str,
    },
    /// The program is ending, and has read the flag all along without its constraint: it never
    /// reached that one's [`Phase`](crate::Phase). This needs `std`.
    NeverChecked {
        /// The name of the flag's type, or the `name` that it declares.
        flag: &'static str,
    },
}

impl StaleRead {
    /// Sends later reports to `reporter`, which must not install or set flags. Without `std`
    /// this is the only way to see them.
    pub fn report_with(reporter: fn(StaleRead)) {
        *REPORTER.lock() = reporter;
    }

    pub(crate) fn report(self) {
        let reporter = *REPORTER.lock();
        reporter(self);
    }
}

impl fmt::Display for StaleRead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BeforeInstall { flag } => {
                write!(f, "flag `{flag}` was read before start-up gave it another value")
            }
            Self::NeverChecked { flag } => write!(
                f,
                "the constraint of flag `{flag}` was never checked: the program did not reach its phase"
            ),
            Self::NeverInstalled { flag, group } => {
                write!(
                    f,
                    "flag `{flag}` was read after start-up, but no registry has installed its group `{group}`"
                )
            }
        }
    }
}

fn print(_read: StaleRead) {
    #[cfg(feature = "std")]
    crate::base::stderr::warn(&_read);
}

pub(crate) fn note_start() {
    STARTED.store(true, Relaxed);
}

pub(super) fn note_read(storage: &Storage, flag: FlagId, group: &'static str, is_optional: bool) {
    let was_read = &storage.early_reads[flag.index];
    if storage.region.is_installed() {
        return;
    }
    let is_first_read = !was_read.load(Relaxed);
    was_read.store(true, Relaxed);
    // A flag's first read may have come before start-up, so the group is looked at too.
    if STARTED.load(Relaxed) && !is_optional && (note_missing(storage) || is_first_read) {
        StaleRead::NeverInstalled { flag: flag.ident, group }.report();
    }
}

/// Remembers a group that was left out, and returns whether that is news. A race only repeats it.
fn note_missing(storage: &Storage) -> bool {
    static MISSING: [AtomicUsize; 16] = [const { AtomicUsize::new(0) }; 16];
    let group = core::ptr::from_ref(storage).addr();
    let place = MISSING.iter().find(|place| [0, group].contains(&place.load(Relaxed)));
    place.filter(|place| place.load(Relaxed) == 0).map(|free| free.store(group, Relaxed)).is_some()
}
