//! A closure as something to display, for text that is only worked out if it is shown.

use core::fmt;

/// Displays what `write` writes.
pub(crate) fn display<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result>(write: F) -> Deferred<F> {
    Deferred(write)
}

pub(crate) struct Deferred<F>(F);

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Deferred<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}
