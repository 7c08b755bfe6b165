//! What a registry remembers of its start-up, for origins and for live writes. No frozen value is
//! ever read from here.

use crate::cell::{Draft, Latch, Twin, TwinRef, Warm, Writer};
use crate::resolve::ergonomics::KeptErgonomics;
use crate::resolve::work::{Spare, Work};
use crate::resolve::{Policy, View};
use crate::settings::{HasTable, Resolved};
use crate::table::Table;
use spin::Once;

/// The half of a registry that remembers its start-up.
#[doc(hidden)]
pub trait HasState: HasTable {
    fn running() -> &'static Running<Self>;
}

/// A registry's installed set, and room to make the next one.
#[doc(hidden)]
#[repr(C)]
pub struct Running<R: HasState> {
    /// The registry that was installed after this one.
    successor: Successor,
    sets: Twin<KeptResult<Resolved<R>>>,
    #[cfg(feature = "operate")]
    pub(super) snapshots: super::operate::Snapshots<R>,
}

/// A set that is installed, or is about to be.
pub(crate) struct KeptResult<T: ?Sized = dyn AnyResolved> {
    /// Whether this registry has frozen. Another may have frozen some of its groups besides.
    pub(crate) is_frozen: bool,
    pub(crate) resolved: T,
}

impl<R: HasState> Running<R> {
    #[expect(clippy::new_without_default, reason = "it must be a `const fn`")]
    pub const fn new() -> Self {
        let first = KeptResult { is_frozen: false, resolved: Resolved::blank() };
        let second = KeptResult { is_frozen: false, resolved: Resolved::blank() };
        Self {
            sets: Twin::new(first, second),
            successor: Once::new(),
            #[cfg(feature = "operate")]
            snapshots: super::operate::Snapshots::new(),
        }
    }
}

/// The state of `R`. It does not compile if `R` keeps none.
#[inline]
pub(crate) fn running<R: HasState>() -> &'static dyn AnyRunning {
    const {
        assert!(
            R::TABLE.get().keeps_state(),
            "without `std`, only a registry with live flags remembers its start-up; keep the `Resolved`"
        )
    };
    R::running()
}

/// A [`Running`] for code that is compiled once, in this crate.
pub(crate) trait AnyRunning: Send + Sync {
    fn standing(&self) -> Standing<'_>;
}

impl dyn AnyRunning + '_ {
    /// The installed set.
    #[inline(never)]
    pub(crate) fn read<'a>(&'a self, latch: &'a Latch) -> Option<&'a KeptResult> {
        self.standing().sets.read(latch)
    }

    /// Once the registry is installed, only the holder of the [`Writer`] may keep a draft.
    #[inline(never)]
    pub(crate) fn draft(&self) -> Draft<'_, KeptResult> {
        self.standing().sets.draft()
    }

    /// It changes only once, while both the [`Writer`] and the registry's draft are held.
    pub(crate) fn is_installed(&self) -> bool {
        self.standing().sets.was_committed()
    }
}

/// What can be known of a registry without a lock.
pub(crate) struct Standing<'a> {
    pub(crate) table: &'static Table,
    pub(crate) spare: Spare,
    sets: TwinRef<'a, KeptResult>,
    successor: &'a Successor,
}

impl<R: HasState> AnyRunning for Running<R> {
    fn standing(&self) -> Standing<'_> {
        Standing {
            table: R::TABLE,
            spare: Resolved::<R>::spare,
            sets: self.sets.seen_as::<KeptResult>(|set| set),
            successor: &self.successor,
        }
    }
}

/// A [`Resolved`] for code that is compiled once, in this crate.
pub(crate) trait AnyResolved: Send + Sync {
    fn view(&self) -> View<'_>;
    /// What the program has chosen about how its settings are resolved.
    fn choices(&self) -> (Policy, &KeptErgonomics);
    fn parts_mut(&mut self) -> (Work<'_>, &mut KeptErgonomics);
    fn free_store(&mut self);
}

impl dyn AnyResolved + '_ {
    /// Gives the set to be changed. It keeps these choices from now on.
    pub(crate) fn work(&mut self, (policy, ergonomics): (Policy, &KeptErgonomics)) -> Work<'_> {
        let (work, kept) = self.parts_mut();
        (*work.policy, *kept) = (policy, ergonomics.clone());
        work
    }

    /// Makes it blank, and frees what it holds.
    pub(crate) fn clear(&mut self) {
        /// A store that holds less has nothing on the heap, and is quicker to empty than to
        /// replace.
        const LARGE: usize = 2048;
        let View { entries, text, .. } = self.view();
        let is_large = size_of_val(entries) + text.len() > LARGE;
        self.parts_mut().0.clear();
        if is_large {
            self.free_store();
        }
    }
}

impl<R: HasTable> AnyResolved for Resolved<R> {
    fn view(&self) -> View<'_> {
        self.view()
    }

    fn choices(&self) -> (Policy, &KeptErgonomics) {
        (self.policy(), &self.ergonomics)
    }

    fn parts_mut(&mut self) -> (Work<'_>, &mut KeptErgonomics) {
        self.parts_mut()
    }

    fn free_store(&mut self) {
        self.settings = Default::default();
    }
}

/// A place in the list of installed registries. The list only grows, so it is read without a lock.
type Successor = Once<&'static dyn AnyRunning>;

static FIRST: Warm<Successor> = Warm::new(Once::new());

/// Every registry that is installed and keeps its state, the earliest first.
#[inline]
pub(super) fn installed() -> Installed {
    Installed(&FIRST)
}

/// The rest of the list, from one link on.
pub(super) struct Installed(&'static Successor);

impl Iterator for Installed {
    type Item = &'static dyn AnyRunning;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let running = *self.0.get()?;
        self.0 = running.standing().successor;
        Some(running)
    }
}

/// Adds a registry that has just been installed for the first time.
#[cfg_attr(feature = "std", inline(never))]
pub(super) fn enlist(running: &'static dyn AnyRunning, _: &Writer) {
    let mut rest = installed();
    while rest.next().is_some() {}
    rest.0.call_once(|| running);
}
