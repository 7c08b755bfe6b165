//! The facade: [`Registry`], `registry!`, and the shorthand methods of the public types that reach
//! into other layers than their own.

mod macros;
mod settings;
mod view;

use crate::attribute::{Lasting, Live};
use crate::flag::{Flag, Ref};
use crate::install::globals::Globals;
#[cfg(feature = "operate")]
use crate::install::operate;
use crate::install::{Frozen, HasState};
use crate::resolve::Store;
use crate::resolve::callbacks::Phase;
use crate::settings::{Resolved, Settings};
use crate::table::{FlagInfo, GroupInfo};
use crate::value::{Raw, Value};
use crate::{Error, install};

/// All the flags of a program. [`registry!`](crate::registry) declares one.
///
/// ```
/// use flagstone::{Flag, Registry, Settings};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2, range(1..=64);
///     /// Log each collection.
///     pub TraceGc: bool = false, live;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// assert_eq!(Vm::find("markers").unwrap().help(), Vm::info::<Markers>().help());
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--markers=8")?;
/// settings.resolve()?.freeze()?;
///
/// Vm::set::<TraceGc>(true)?;
/// assert!(TraceGc::get());
/// assert!(Vm::set_by_name("markers", "4").is_err());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a registry",
    note = "list groups with `flagstone::registry!`"
)]
pub trait Registry: HasState {
    /// What a cache of native code depends on: every flag, the target, and the version and debug
    /// assertions of the crate that declares the registry.
    const NATIVE_CODE: crate::Coverage<'static>;

    /// The dialect in which it parses and prints unless told otherwise.
    const DIALECT: crate::Dialect = Self::TABLE.get().dialect;

    /// Does a program's whole start-up: parses its arguments, resolves, installs and freezes.
    ///
    /// It prints warnings, and exits after `--help` or an error. Positional words are an error.
    /// [`startup`](Self::startup) offers the choices.
    #[cfg(feature = "std")]
    fn init() -> crate::Started<Self> {
        // It owns nothing yet, and the code to drop it would be compiled in every user's crate.
        core::mem::ManuallyDrop::new(crate::Startup::plain()).init()
    }

    /// Start-up with more sources, positional words, ergonomics or another policy.
    #[cfg(feature = "std")]
    fn startup() -> crate::Startup<Self> {
        crate::Startup::new()
    }

    /// Every flag, in the order of declaration.
    fn flags() -> impl ExactSizeIterator<Item = FlagInfo> + Clone {
        Self::TABLE.flags()
    }

    /// Every group that has flags, in the order of the list.
    fn groups() -> impl ExactSizeIterator<Item = GroupInfo> + Clone {
        Self::TABLE.group_infos()
    }

    /// The flag that has this name or alias, as any dialect spells it, without dashes in front.
    fn find(name: &str) -> Option<FlagInfo> {
        Self::TABLE.find(name.as_bytes())
    }

    /// What is known of `F`. It does not compile if the registry lacks `F`.
    fn info<F: Flag>() -> FlagInfo {
        Self::TABLE.flag(const { Self::TABLE.get().index_of::<F>() })
    }

    /// The token for reading frozen flags with plain loads, once all groups are frozen.
    fn frozen() -> Option<Frozen<Self>> {
        Frozen::new()
    }

    /// A copy of the installed values and their origins, live writes included.
    ///
    /// It agrees with `get()`, even where another registry has installed the groups, such as one
    /// that this one is nested in. It never waits for a callback, so a callback may call it.
    ///
    /// # Panics
    ///
    /// If what another registry has installed does not fit in this one's `Inline` store.
    fn current() -> Resolved<Self> {
        install::current()
    }

    /// Changes a live flag, from any thread, and the live flags that rules tie to it.
    ///
    /// # Errors
    ///
    /// If nothing is installed, or a range, gate, rule or constraint refuses. Nothing changes then.
    fn set<F: Live>(value: Ref<'_, F>) -> Result<(), Error> {
        let mut batch = Settings::<Self>::new();
        batch.set::<F>(value)?;
        Self::apply(&batch)
    }

    /// Changes a live flag to what `change` makes of its value, with no other write in between.
    ///
    /// This is how one bit of a set is changed. `change` may read flags, but must not write them.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    fn update<F: Live + Lasting>(
        change: impl FnOnce(Ref<'static, F>) -> Ref<'static, F>,
    ) -> Result<(), Error> {
        let mut function = Some(change);
        install::change(install::running::<Self>(), &mut |change| {
            let old = change.now.raw(const { Self::TABLE.get().index_of::<F>() }).bits();
            let mut batch = Settings::<Self>::new();
            if let Some(function) = function.take() {
                batch.set::<F>(function(F::Value::decode(Raw::Bits(old))))?;
            }
            change.write(&batch.written())
        })
    }

    /// Takes back every live write to `F`, so that it has what start-up gave it.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    fn reset<F: Live>() -> Result<(), Error> {
        let flag = const { Self::TABLE.get().index_of::<F>() };
        install::change(install::running::<Self>(), &mut |change| change.reset(flag))
    }

    /// Changes a flag by its name, with the parser of the command line.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set), and if the name or the value is wrong or the flag is frozen.
    fn set_by_name(name: &str, value: &str) -> Result<(), Error> {
        install::change(install::running::<Self>(), &mut |change| {
            let mut batch = Settings::<Self>::new();
            batch.parser().option(name, Some(value)).map_err(|error| change.refusal(error))?;
            change.write(&batch.written())
        })
    }

    /// Applies several changes together: all of them, or none.
    ///
    /// After a freeze, a start-up flag can only be given the value that it has, and a secret none
    /// at all. Without a freeze, any flag can change.
    ///
    /// # Errors
    ///
    /// As [`set_by_name`](Self::set_by_name).
    fn apply<S: Store>(batch: &Settings<Self, S>) -> Result<(), Error> {
        install::change(install::running::<Self>(), &mut |change| change.write(&batch.written()))
    }

    /// The value of the flag that has this name, as [`Shown`](crate::Shown) displays it. A secret
    /// is redacted. [`snapshot`](Self::snapshot) has several values that agree.
    ///
    /// # Errors
    ///
    /// If no flag has the name.
    #[cfg(feature = "operate")]
    fn get_by_name(name: &str) -> Result<std::string::String, Error> {
        let flag = operate::lookup(Self::TABLE, name, None)?;
        Ok(std::format!("{}", Self::snapshot().view().value(flag)))
    }

    /// Makes an optional flag `None`, or a list empty.
    ///
    /// # Errors
    ///
    /// As [`set_by_name`](Self::set_by_name), and if the flag is neither.
    #[cfg(feature = "operate")]
    fn unset_by_name(name: &str) -> Result<(), Error> {
        Self::batch().unset(name).apply().map(drop)
    }

    /// Takes back every live write to a flag, so that the sources decide again.
    ///
    /// # Errors
    ///
    /// As [`set_by_name`](Self::set_by_name).
    #[cfg(feature = "operate")]
    fn reset_by_name(name: &str) -> Result<(), Error> {
        Self::batch().reset(name).apply().map(drop)
    }

    /// Begins changes by name that are made together, or tried in a dry run.
    /// [`Batch`](operate::Batch) has an example.
    #[cfg(feature = "operate")]
    fn batch() -> operate::Batch<Self> {
        operate::Batch::new()
    }

    /// What [`current`](Self::current) gives, shared and not copied. After the first call it takes
    /// no lock, so it never waits for a writer; each write then makes the next snapshot.
    ///
    /// ```
    /// use flagstone::Registry;
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// Connections at once.
    ///     pub Limit: u32 = 100, live;
    /// }
    /// Server::startup().arguments([""; 0]).try_init()?;
    ///
    /// let for_this_request = Server::snapshot();
    /// Server::set::<Limit>(200)?;
    /// assert_eq!((for_this_request.get::<Limit>(), Server::snapshot().get::<Limit>()), (100, 200));
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// As [`current`](Self::current).
    #[cfg(feature = "operate")]
    fn snapshot() -> std::sync::Arc<Resolved<Self>> {
        operate::snapshot()
    }

    /// Calls `listener` once for each commit that changes any of these flags, in the order of the
    /// commits. [`Update`](operate::Update) has an example.
    ///
    /// It runs on the writer's thread before the write returns, with no lock held, so it may read
    /// and write flags. One listener never runs twice at once: a write that is made meanwhile does
    /// not wait for it, and the thread that is calling it delivers that update next. A panic in a
    /// listener ends only that call.
    #[cfg(feature = "operate")]
    fn listen(listener: impl Fn(&operate::Update) + Send + Sync + 'static) -> operate::Listener {
        operate::listen_to_registry(Self::TABLE, std::boxed::Box::new(listener))
    }

    /// Takes `fresh`, the result of reading the sources again, in place of what start-up read.
    ///
    /// Live flags follow it. A live write stays until the sources give that flag another value.
    /// Each frozen flag that would differ keeps its value, and is passed to `needs_restart`. So is
    /// every frozen secret that `fresh` gives, since silence would confirm a guess. With the
    /// `files` feature, so is a live flag whose new value is valid only together with one of those.
    ///
    /// # Errors
    ///
    /// As [`set`](Self::set).
    fn reload<S: Store>(
        fresh: &Resolved<Self, S>,
        mut needs_restart: impl FnMut(FlagInfo),
    ) -> Result<(), Error> {
        install::reload(install::running::<Self>(), &fresh.view(), &|_| false, &mut needs_restart)
    }

    /// Checks the constraints of `phase`, which from then on guard every write.
    ///
    /// # Errors
    ///
    /// With all of the phase's violations, one to a line. The phase is then not reached.
    fn reach(phase: Phase) -> Result<(), Error> {
        install::change(install::running::<Self>(), &mut |change| change.reach(phase))?;
        #[cfg(all(feature = "std", debug_assertions))]
        install::unreached::note(&Self::current().view());
        Ok(())
    }

    /// A hash of the declarations and the present values, to use as a cache key.
    ///
    /// It is worked out on each call from the memory that `get()` reads.
    #[cfg(feature = "fxhash")]
    fn fingerprint() -> u64 {
        Self::fingerprint_of(crate::Coverage::ALL)
    }

    /// The key for a cache of native code: the fingerprint of [`NATIVE_CODE`](Self::NATIVE_CODE).
    #[cfg(feature = "fxhash")]
    fn cache_key() -> u64 {
        Self::fingerprint_of(Self::NATIVE_CODE)
    }

    /// The fingerprint of some of the flags, or with a build identifier.
    #[cfg(feature = "fxhash")]
    fn fingerprint_of(coverage: crate::Coverage<'_>) -> u64 {
        Globals::of::<Self>().fingerprint(&coverage)
    }

    /// Feeds the fingerprint's bytes to a hasher of your choice.
    fn hash_into(coverage: crate::Coverage<'_>, hasher: &mut impl core::hash::Hasher) {
        Globals::of::<Self>()
            .with(|values| crate::report::fingerprint::feed(values, &coverage, hasher));
    }
}
