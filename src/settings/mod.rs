//! Owned sets of values: [`Settings`] as they were typed, and [`Resolved`] once they are checked.

mod has_table;
mod needs;
pub(crate) mod resolved;
pub(crate) mod values;

pub use has_table::HasTable;
pub use resolved::Resolved;
pub use values::shape::HasValues;
pub use values::{ValueVisitor, Values};

use crate::base::{FAST, need};
use crate::error::Error;
use crate::flag::{Flag, Ref};
use crate::resolve::log::{Log, Written};
use crate::resolve::store::Lazy;
use crate::resolve::{Ergonomics, Policy, Rank, Store};
use crate::rule::entry::{Action, Mark};
use crate::settings::resolved::AnySlotArray;
use crate::table::FlagInfo;
use crate::value::{List, Value};
use core::{fmt, marker::PhantomData, mem::ManuallyDrop};

/// A set of the flags of `R`.
struct FlagSet<R: HasTable>(<R::Slots as AnySlotArray>::FlagSet);

impl<R: HasTable> FlagSet<R> {
    const EMPTY: Self = Self(R::Slots::NO_FLAGS);
}

/// What users and the host have said about the flags of `R`, before any rule has run.
///
/// It is an ordinary value: make as many as you like. Each call that adds to it is all or nothing.
///
/// ```
/// use flagstone::{Origin, Rank, Settings};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc, per_instance;
///     /// Threads that mark.
///     pub Markers: u32 = 2, range(1..=64);
/// }
/// flagstone::registry!(pub Heap: (Gc));
///
/// let mut settings = Settings::<Heap>::new();
/// settings.parse_args(["--markers", "8"])?;
/// settings.set_at::<Markers>(Rank::File, 4)?;
/// assert!(settings.set::<Markers>(100).is_err());
///
/// let resolved = settings.resolve()?;
/// assert_eq!((resolved.get::<Markers>(), resolved.origin::<Markers>()), (8, Origin::CommandLine));
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct Settings<R: HasTable, S: Store = <R as HasTable>::Store> {
    store: Lazy<S>,
    /// The wrapper keeps the drop check out, which would repeat the error for a wrong `R`.
    set_by_program: ManuallyDrop<FlagSet<R>>,
    pub(crate) policy: Policy,
    registry: PhantomData<fn() -> R>,
}

impl<R: HasTable, S: Store> Settings<R, S> {
    /// No settings, and the standard policy.
    pub const fn new() -> Self {
        Self {
            store: Lazy::new(),
            set_by_program: ManuallyDrop::new(FlagSet::EMPTY),
            policy: Policy::Standard,
            registry: PhantomData,
        }
    }

    /// Chooses how conflicts are judged. It can be called at any time before `resolve`.
    pub fn set_policy(&mut self, policy: Policy) {
        need::POLICY.announce();
        self.policy = policy;
    }

    /// Sets a flag as the command line would. A list is replaced, and so is a value that the program
    /// has set before at this rank.
    ///
    /// # Errors
    ///
    /// If the value is out of range, fails the flag's check, or does not fit in the store.
    pub fn set<F: Flag>(&mut self, value: Ref<'_, F>) -> Result<(), Error> {
        self.set_at::<F>(Rank::CommandLine, value)
    }

    /// Sets a flag at a rank, such as [`Rank::Host`] for a default of the host's own.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    pub fn set_at<F: Flag>(&mut self, rank: Rank, value: Ref<'_, F>) -> Result<(), Error> {
        let flag = const { R::TABLE.get().index_of::<F>() };
        let mut log = self.log();
        let before = log.entries.items().len();
        log.set(flag, Action::Set, Mark::program(rank.into()), |out| F::Value::encode(value, out))?;
        log.drop_replaced(before);
        Ok(())
    }

    /// Adds one item to a list.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    pub fn push<F: Flag<Value = List<T>>, T: Value>(
        &mut self,
        rank: Rank,
        item: T::Ref<'_>,
    ) -> Result<(), Error> {
        let flag = const { R::TABLE.get().index_of::<F>() };
        let mut log = self.log();
        let before = log.entries.items().len();
        log.set(flag, Action::Append, Mark::program(rank.into()), |out| {
            List::<T>::encode_item(item, out)
        })?;
        log.drop_replaced(before);
        Ok(())
    }

    /// Takes back all that any source has said about `F`. For a preset that acts when it is given,
    /// that is all about the flags that it sets.
    pub fn unset<F: Flag>(&mut self) {
        self.log().unset(const { R::TABLE.get().index_of::<F>() });
    }

    /// As [`unset`](Self::unset), for a flag that was found by its name.
    ///
    /// # Panics
    ///
    /// If `flag` is another registry's.
    pub fn unset_flag(&mut self, flag: FlagInfo) {
        assert!(core::ptr::eq(flag.table, R::TABLE.get()), "the flag is from another registry");
        self.log().unset(flag.index);
    }

    /// Resolves and keeps only the values. It is `resolve()?.values()` with less work.
    ///
    /// # Errors
    ///
    /// As [`resolve`](Self::resolve).
    pub fn values(&self) -> Result<Values<R>, Error> {
        if const { FAST && values::shortcut::applies_to::<R>() }
            && self.policy != Policy::Strict
            && let Some(values) = Values::straight_from(self.written().entries)
        {
            return Ok(values);
        }
        self.resolve_to_values()
    }

    #[inline(never)]
    fn resolve_to_values(&self) -> Result<Values<R>, Error> {
        let mut resolved = Resolved::blank();
        resolved.take(self, None)?;
        Ok(resolved.values())
    }

    /// Runs the computed defaults, the rules, the gates and the constraints.
    ///
    /// # Errors
    ///
    /// If the settings contradict each other or fail a check.
    pub fn resolve(&self) -> Result<Resolved<R, S>, Error> {
        Resolved::of(self, None)
    }

    /// Resolves, lets `ergonomics` read the result and propose values, and resolves again.
    ///
    /// # Errors
    ///
    /// As [`resolve`](Self::resolve), or with the error of `ergonomics`.
    pub fn resolve_with(
        &self,
        mut ergonomics: impl FnMut(&mut Ergonomics<'_>) -> Result<(), Error>,
    ) -> Result<Resolved<R, S>, Error> {
        Resolved::of(self, Some(&mut ergonomics))
    }

    #[inline]
    pub(crate) fn log(&mut self) -> Log<'_> {
        Self::log_in(self.store.made(), &mut self.set_by_program)
    }

    fn log_in<'a>(store: &'a mut S, set_by_program: &'a mut FlagSet<R>) -> Log<'a> {
        needs::announce::<R>();
        let (entries, text) = store.parts_mut();
        let lend = |borrower: &mut dyn FnMut(Log<'_>)| {
            borrower(Self::log_in(&mut S::empty(), &mut { FlagSet::EMPTY }))
        };
        Log {
            table: R::TABLE,
            callbacks: R::CALLBACKS,
            rules: has_table::rule_code::<R>(),
            entries,
            text,
            set_by_program: set_by_program.0.as_mut(),
            lend,
        }
    }

    pub(crate) fn written(&self) -> Written<'_> {
        self.store.written(R::TABLE)
    }
}

impl<R: HasTable, S: Store> Default for Settings<R, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: HasTable, S: Store> Clone for Settings<R, S> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // A clone of the store would be moved into its place, with all the room that it has.
        let mut copy = Self::new();
        (copy.policy, copy.set_by_program.0) = (self.policy, self.set_by_program.0);
        // What this store holds always fits in another of its type.
        let _ = copy.log().fill(&self.written());
        copy
    }
}

/// Lists what was said, in order. Secrets are redacted.
impl<R: HasTable, S: Store> fmt::Debug for Settings<R, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.written();
        let values = written
            .entries
            .iter()
            .filter(|entry| entry.is_value())
            .map(|entry| written.show(entry));
        f.debug_map().entries(values.map(|value| (value.flag, value))).finish()
    }
}
