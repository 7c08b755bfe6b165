//! What a start-up gives back.

use super::sources::Words;
use crate::install::HasState;
use crate::{Frozen, RestKind};
use std::ffi::OsStr;
use std::{fmt, mem::ManuallyDrop};

/// The words that start-up did not use, and the token of its freeze.
/// See [`Startup`](crate::Startup) for an example.
pub struct Started<R> {
    pub(super) words: OwnedWords,
    pub(super) frozen: Option<Frozen<R>>,
}

/// The words with a destructor of their own, which a user's crate need not compile.
pub(super) struct OwnedWords(pub(super) ManuallyDrop<Words>);

impl Drop for OwnedWords {
    #[inline(never)]
    fn drop(&mut self) {
        *self.0 = Words::new();
    }
}

impl<R: HasState> Started<R> {
    /// The positional words, in order and intact.
    pub fn positionals(&self) -> impl Iterator<Item = &OsStr> {
        self.words
            .0
            .iter()
            .filter(|(kind, _)| *kind == RestKind::Positional)
            .map(|(_, word)| &**word)
    }

    /// What a second parser should be handed: positional words, unknown options, and `--`.
    /// Options from variables and option files come before those of the command line.
    pub fn rest(&self) -> impl Iterator<Item = &OsStr> {
        self.words.0.iter().map(|(_, word)| &**word)
    }

    /// The token for plain reads, unless the freeze was turned off.
    pub fn frozen(&self) -> Option<Frozen<R>> {
        self.frozen
    }
}

impl<R> fmt::Debug for Started<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Started").field("frozen", &self.frozen).finish_non_exhaustive()
    }
}
