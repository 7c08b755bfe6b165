//! Settings with every rule applied and every check passed.

use super::has_table::rule_code;
use super::{HasTable, Settings, Values};
use crate::error::Error;
use crate::flag::{Flag, Ref};
use crate::resolve::ergonomics::{KeptErgonomics, Propose};
use crate::resolve::log::Written;
use crate::resolve::work::{Outcome, Spare, Work};
use crate::resolve::{Explanation, Phase, Store, View, Warning};
use crate::rule::Origin;
use crate::rule::entry::Entry;
use crate::rule::state::{Copied, Slot};
use crate::table::Table;
use crate::value::Value;
use core::fmt;

/// A registry's array of slots, with its sets of touched flags and pending steps.
#[derive(Clone, Copy)]
#[doc(hidden)]
#[repr(C)]
pub struct SlotArray<const SLOTS: usize, const SET: usize, const COPIES: usize> {
    sets: [[usize; SET]; 2],
    copies: [Copied; COPIES],
    slots: [Slot; SLOTS],
}

/// How many slots the solver needs for `table`.
#[doc(hidden)]
pub const fn slots_for(table: &Table) -> usize {
    table.graph.rows.len() + table.graph.longest_loop()
}

/// [`SlotArray`] without the const generics.
#[doc(hidden)]
pub trait AnySlotArray: Copy + Send + Sync + 'static {
    type FlagSet: AsMut<[usize]> + Copy + Send + Sync;

    const BLANK: Self;
    const NO_FLAGS: Self::FlagSet;
    fn parts(&self) -> (&[Slot], &[Copied], &[usize]);
    fn parts_mut(&mut self) -> (&mut [Slot], &mut [Copied], &mut [usize], &mut [usize]);
}

impl<const SLOTS: usize, const SET: usize, const COPIES: usize> AnySlotArray
    for SlotArray<SLOTS, SET, COPIES>
{
    type FlagSet = [usize; SET];

    const NO_FLAGS: [usize; SET] = [0; SET];
    const BLANK: Self =
        Self { slots: [Slot::BLANK; SLOTS], copies: [Copied::BLANK; COPIES], sets: [[0; SET]; 2] };

    #[inline]
    fn parts(&self) -> (&[Slot], &[Copied], &[usize]) {
        (&self.slots, &self.copies, &self.sets[0])
    }

    fn parts_mut(&mut self) -> (&mut [Slot], &mut [Copied], &mut [usize], &mut [usize]) {
        let [touched, pending] = &mut self.sets;
        (&mut self.slots, &mut self.copies, touched, pending)
    }
}

/// A checked value for every flag of `R`, each with its reason.
///
/// A program with options per instance goes on to [`values`](Self::values), and one with
/// global flags to [`freeze`](Self::freeze).
///
/// ```
/// use flagstone::{Origin, Settings};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit, per_instance;
///     /// Run without generating code.
///     pub Jitless: bool = false;
///     /// Use the top tier.
///     pub Turbo: bool = true;
///
///     rules {
///         strong Jitless => Turbo = false;
///     }
/// }
/// flagstone::registry!(pub Engine: (Jit));
///
/// let mut settings = Settings::<Engine>::new();
/// settings.parse_args(["--jitless"])?;
/// let resolved = settings.resolve()?;
///
/// assert_eq!((resolved.get::<Turbo>(), resolved.origin::<Turbo>()), (false, Origin::Strong));
/// let why = resolved.why::<Turbo>();
/// assert_eq!(why.to_string(), "--no-turbo, implied by --jitless (argument 1)");
/// # Ok::<(), flagstone::Error>(())
/// ```
// The small fields come first. A fresh page that is read before it is written faults twice.
#[repr(C)]
pub struct Resolved<R: HasTable, S: Store = <R as HasTable>::Store> {
    outcome: Outcome,
    pub(crate) ergonomics: KeptErgonomics,
    pub(crate) settings: Settings<R, S>,
    slots: R::Slots,
}

impl<R: HasTable, S: Store> Resolved<R, S> {
    /// The declared defaults, without even their rules.
    pub(crate) const fn blank() -> Self {
        Self {
            settings: Settings::new(),
            slots: R::Slots::BLANK,
            outcome: Outcome::BLANK,
            ergonomics: KeptErgonomics::NONE,
        }
    }

    #[inline(never)]
    pub(super) fn of(
        settings: &Settings<R, S>,
        ergonomics: Option<Propose<'_>>,
    ) -> Result<Self, Error> {
        let mut resolved = Self::blank();
        resolved.take(settings, ergonomics)?;
        Ok(resolved)
    }

    /// Resolves `settings` in this set, which is blank.
    #[inline]
    pub(super) fn take(
        &mut self,
        settings: &Settings<R, S>,
        ergonomics: Option<Propose<'_>>,
    ) -> Result<(), Error> {
        self.settings.policy = settings.policy;
        let mut work = self.work();
        work.log.fill(&settings.written())?;
        work.resolve(ergonomics)
    }

    /// The values and nothing else, for an instance to keep. [`Values`] has an example.
    pub fn values(&self) -> Values<R> {
        Values::of(&self.view())
    }

    /// The values with a few `overrides` on top, as for one connection or one compilation.
    ///
    /// The overrides outrank every source. Rules and checks apply as ever, but a computed default
    /// or a constraint runs again only if a flag that it read may have changed.
    ///
    /// ```
    /// use flagstone::Settings;
    ///
    /// flagstone::registry! {
    ///     pub Db: ();
    ///     /// Threads for one query.
    ///     pub Workers: u32 = 4, min(1);
    ///     /// Buffers for one query.
    ///     pub Buffers: u32 = 0, computed("two for each worker", |flags| 2 * flags.get::<Workers>());
    /// }
    ///
    /// let server = Settings::<Db>::new().resolve()?;
    /// let mut session = Settings::<Db>::new();
    /// session.set::<Workers>(1)?;
    /// assert_eq!(server.values_with(&session)?.get::<Buffers>(), 2);
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Settings::resolve`], and if ergonomics has forced another value on such a flag, or has
    /// read it and cannot run again.
    pub fn values_with<T: Store>(&self, overrides: &Settings<R, T>) -> Result<Values<R>, Error> {
        let mut next = Self::blank();
        next.settings.policy = self.settings.policy;
        next.work().overlay(&self.view(), &overrides.written(), &self.ergonomics)?;
        Ok(next.values())
    }

    /// The value of `F`. It does not compile if the registry lacks `F`.
    #[inline]
    pub fn get<F: Flag>(&self) -> Ref<'_, F> {
        F::Value::decode(self.view().raw_here(const { R::TABLE.get().index_of::<F>() }))
    }

    /// Where the value of `F` came from.
    pub fn origin<F: Flag>(&self) -> Origin {
        self.why::<F>().origin()
    }

    /// Why `F` has its value.
    pub fn why<F: Flag>(&self) -> Explanation<'_> {
        self.view().why(R::TABLE.flag(const { R::TABLE.get().index_of::<F>() }))
    }

    /// What the user should be told, though it did not stop the resolution.
    pub fn warnings(&self) -> impl Iterator<Item = Warning<'_>> {
        self.view().warnings()
    }

    /// The same values, to read by name or to report on.
    #[inline]
    pub fn view(&self) -> View<'_> {
        let Written { entries, text, kept, .. } = self.settings.written();
        let (slots, copies, touched) = self.slots.parts();
        View {
            table: R::TABLE,
            rules: rule_code::<R>(),
            entries,
            text,
            slots,
            copies,
            touched,
            kept,
            outcome: self.outcome,
            watch: None,
        }
    }

    /// What was said, without what ergonomics added, to change and resolve again.
    ///
    /// A live write becomes a setting on the command line, so that a later one can replace it.
    pub fn to_settings(&self) -> Settings<R, S> {
        let (view, mut settings) = (self.view(), Settings::new());
        settings.policy = self.settings.policy;
        let was_written = |entry: &Entry| {
            let state = view.state();
            entry.is_value() && state.origin_of(state.unruled(entry.flag)) == Origin::Live
        };
        // Less than this store holds always fits in another of its type.
        let _ = settings.log().copy(&view.written(), |entry| match entry.mark.origin {
            Origin::Computed | Origin::Ergonomic | Origin::Forced => None,
            Origin::Live => Some(entry.at(Origin::CommandLine)),
            _ => (!was_written(&entry)).then_some(entry),
        });
        settings
    }

    /// Checks the constraints of `phase`. If this set is installed later, they guard its writes.
    ///
    /// # Errors
    ///
    /// With all of the phase's violations, one to a line. The phase is then not reached.
    pub fn reach(&mut self, phase: Phase) -> Result<(), Error> {
        let (now, mut next) = (self.view(), Self::blank());
        if now.has_reached(phase) {
            return Ok(());
        }
        next.settings.policy = self.settings.policy;
        let mut work = next.work();
        work.hold(Some(&now));
        work.log.copy_all(&now.written())?;
        work.log.reach(phase)?;
        work.evaluate()?;
        work.keep_proposals_of(&now);
        work.check_since(Some(&now))?;
        next.outcome.was_installed = self.outcome.was_installed;
        next.ergonomics = self.ergonomics.clone();
        *self = next;
        Ok(())
    }

    #[inline]
    pub(crate) fn work(&mut self) -> Work<'_> {
        self.parts_mut().0
    }

    #[cfg_attr(feature = "std", inline(never))]
    pub(crate) fn parts_mut(&mut self) -> (Work<'_>, &mut KeptErgonomics) {
        let (slots, copies, touched, pending) = self.slots.parts_mut();
        let Settings { store, set_by_program, policy, .. } = &mut self.settings;
        let (log, outcome) =
            (Settings::<R, S>::log_in(store.made(), set_by_program), &mut self.outcome);
        // Without `std`, only a computed default or a write borrows a spare set.
        let spare: Spare = const {
            match R::TABLE.get().keeps_state() || !R::CALLBACKS.is_empty() {
                true => Self::spare,
                false => |_| {},
            }
        };
        let work =
            Work { log, slots, copies, touched, pending, outcome, policy, frozen: None, spare };
        (work, &mut self.ergonomics)
    }

    /// Lends a blank set of this type.
    pub(crate) fn spare(borrower: &mut dyn FnMut(&mut Work<'_>)) {
        borrower(&mut Self::blank().work());
    }

    pub(crate) fn policy(&self) -> crate::resolve::Policy {
        self.settings.policy
    }
}

/// The [`Default`] of a registry's values.
#[doc(hidden)]
pub fn resolved_defaults<R: HasTable>() -> Values<R> {
    let mut resolved = Resolved::<R>::blank();
    if let Err(error) = resolved.work().evaluate_and_compute() {
        panic!("the defaults cannot be resolved: {error}");
    }
    resolved.values()
}

impl<R: HasTable, S: Store> Clone for Resolved<R, S> {
    fn clone(&self) -> Self {
        Self { ergonomics: self.ergonomics.clone(), settings: self.settings.clone(), ..*self }
    }
}

/// Lists the values that differ from their declared defaults. Secrets are redacted.
impl<R: HasTable, S: Store> fmt::Debug for Resolved<R, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}
