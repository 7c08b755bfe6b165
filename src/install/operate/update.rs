//! What has changed, as owned values that can be kept or sent to another thread.

use crate::cell::kept::Kept;
use crate::flag::{Flag, Ref};
use crate::meta::FlagIndex;
use crate::resolve::View;
use crate::rule::Origin;
use crate::table::{FlagInfo, Shown};
use crate::value::{Raw, Value};
use core::fmt;
use std::{sync::Arc, vec::Vec};

/// A value that borrows from no set.
#[derive(Clone)]
pub(super) enum OwnedRaw {
    Bits(u64),
    Unset,
    Bytes(Arc<[u8]>),
    Kept(Arc<Kept>),
}

impl OwnedRaw {
    pub(super) fn new(raw: Raw<'_>) -> Self {
        match raw {
            Raw::Bits(bits) => Self::Bits(bits),
            Raw::Kept(kept) => Self::Kept(kept.share()),
            raw => raw.bytes().map_or(Self::Unset, |bytes| Self::Bytes(bytes.into())),
        }
    }

    pub(super) fn raw(&self) -> Raw<'_> {
        match self {
            Self::Bits(bits) => Raw::Bits(*bits),
            Self::Unset => Raw::Unset,
            Self::Bytes(bytes) => Raw::Bytes(bytes),
            Self::Kept(kept) => Raw::Kept(kept.lend()),
        }
    }
}

/// One flag's way from one value to another. It displays as `limit: 100 -> 200`, with secrets
/// redacted. [`Update`] has an example.
#[derive(Clone)]
pub struct Transition {
    pub(super) flag: FlagInfo,
    pub(super) before: OwnedRaw,
    pub(super) after: OwnedRaw,
    pub(super) origin: Origin,
}

impl Transition {
    /// From `before` to the value that `flag` has in `after`.
    pub(super) fn to(after: &View<'_>, flag: FlagIndex, before: Raw<'_>) -> Self {
        Self {
            flag: after.table.flag(flag),
            before: OwnedRaw::new(before),
            after: OwnedRaw::new(after.raw(flag)),
            origin: after.origin_at(flag),
        }
    }

    /// Those of all flags that differ, in the order of declaration.
    pub(super) fn between(before: &View<'_>, after: &View<'_>) -> Vec<Self> {
        let flags = before.differing(*after).map(|flag| flag.index);
        flags.map(|flag| Self::to(after, flag, before.raw(flag))).collect()
    }

    /// The flag.
    pub fn flag(&self) -> FlagInfo {
        self.flag
    }

    /// The old value.
    pub fn before(&self) -> Shown<'_> {
        self.flag.show(self.before.raw())
    }

    /// The new value.
    pub fn after(&self) -> Shown<'_> {
        self.flag.show(self.after.raw())
    }

    /// What sort of thing gives the new value: a live write, a file or a rule, say.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The old value and the new one, if the flag is `F`.
    pub fn of<F: Flag>(&self) -> Option<(Ref<'_, F>, Ref<'_, F>)> {
        let values = || (F::Value::decode(self.before.raw()), F::Value::decode(self.after.raw()));
        self.is_of::<F>().then(values)
    }

    pub(super) fn is_of<F: Flag>(&self) -> bool {
        self.flag.table.position(const { &F::ID }) == Some(self.flag.index)
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = (self.before().as_one_word(), self.after().as_one_word());
        write!(f, "{}: {before} -> {after}", self.flag.name())
    }
}

impl fmt::Debug for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What has made an [`Update`], which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A start-up, or an install of a whole set.
    Install,
    /// A live write, a reset or a batch of them.
    Write,
    /// The sources were read again.
    Reload,
    /// A change that was also written to the program's file.
    Persist,
}

/// All that one committed write has changed, by its own words and through rules.
///
/// ```
/// use flagstone::operating::Cause;
/// use flagstone::{Origin, Registry};
///
/// flagstone::registry! {
///     pub Server: ();
///     /// Log everything.
///     pub Debugging: bool = false, live;
///     /// Take one sample in this many.
///     pub SampleRate: u32 = 100, live;
///
///     rules {
///         weak Debugging => SampleRate = 1;
///     }
/// }
/// Server::startup().arguments([""; 0]).try_init()?;
///
/// let (sender, updates) = std::sync::mpsc::channel();
/// let _listener = Server::listen(move |update| _ = sender.send(update.clone()));
/// Server::set::<Debugging>(true)?;
///
/// let update = updates.recv().unwrap();
/// assert_eq!((update.cause(), update.of::<SampleRate>()), (Cause::Write, Some((100, 1))));
/// assert_eq!(update.transitions()[1].origin(), Origin::Weak);
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Update {
    pub(super) transitions: Arc<[Transition]>,
    pub(super) cause: Cause,
    pub(super) sender: Option<&'static str>,
}

impl Update {
    /// Each flag that has another value now, in the order of declaration. There is at least one.
    pub fn transitions(&self) -> &[Transition] {
        &self.transitions
    }

    /// The old value and the new one of `F`, if it has changed.
    pub fn of<F: Flag>(&self) -> Option<(Ref<'_, F>, Ref<'_, F>)> {
        self.transitions.iter().find_map(Transition::of::<F>)
    }

    /// What sort of change it was.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// Who has asked for it: `"console"`, or the name in [`Batch::sent_by`](super::Batch::sent_by).
    pub fn sender(&self) -> Option<&'static str> {
        self.sender
    }
}
