//! The program's own code between two resolutions: it reads the first, and proposes values.

use super::View;
use super::log::Log;
use super::notes::{Reads, Topic};
use super::work::Work;
use crate::error::{Error, error};
use crate::rule::Origin;
use crate::rule::entry::Entry;
use core::fmt;
#[cfg(feature = "std")]
use core::mem::ManuallyDrop;

/// The program's ergonomics, for one resolution.
pub(crate) type Propose<'a> = &'a mut dyn FnMut(&mut Ergonomics<'_>) -> Result<(), Error>;

/// The program's ergonomics, for as long as it runs.
type Function = dyn Fn(&mut Ergonomics<'_>) -> Result<(), Error> + Send + Sync;

/// Is a pointer so that a start-up without ergonomics links no code for it.
#[cfg(feature = "std")]
type Resolve = fn(&mut Work<'_>, &Function) -> Result<(), Error>;

/// The ergonomics of a start-up, which a set keeps so that a change can run it again.
#[derive(Clone)]
pub(crate) struct KeptErgonomics {
    #[cfg(feature = "std")]
    function: ManuallyDrop<Option<(std::sync::Arc<Function>, Resolve)>>,
}

// The compiler would write the destructor of the `Arc` anew in each user's crate.
#[cfg(feature = "std")]
impl Drop for KeptErgonomics {
    #[inline(never)]
    fn drop(&mut self) {
        *self.function = None;
    }
}

// A panic in the function leaves no set half changed.
impl core::panic::UnwindSafe for KeptErgonomics {}
impl core::panic::RefUnwindSafe for KeptErgonomics {}

impl KeptErgonomics {
    pub(crate) const NONE: Self = Self {
        #[cfg(feature = "std")]
        function: ManuallyDrop::new(None),
    };

    #[cfg(feature = "std")]
    pub(crate) fn new(function: std::sync::Arc<Function>) -> Self {
        let resolve: Resolve = |work, function| work.resolve(Some(&mut |first| function(first)));
        Self { function: ManuallyDrop::new(Some((function, resolve))) }
    }

    /// The whole resolution of what the log of `work` holds.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn resolve(&self, work: &mut Work<'_>) -> Result<(), Error> {
        match &*self.function {
            Some((function, resolve)) => resolve(work, &**function),
            None => work.evaluate_and_compute().and_then(|()| work.check()),
        }
    }

    pub(crate) fn get(&self) -> Option<&Function> {
        #[cfg(feature = "std")]
        return self.function.as_ref().map(|(function, _)| &**function);
        #[cfg(not(feature = "std"))]
        return None;
    }
}

/// Whether `entry` is one that ergonomics has proposed or forced.
pub(super) fn is_proposal(entry: &Entry) -> bool {
    matches!(entry.mark.origin, Origin::Ergonomic | Origin::Forced)
}

/// A first resolution, and a place to propose values for the second.
///
/// ```
/// use flagstone::{Origin, Settings, Size};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// The size of a region.
///     pub Region: Size = Size::mib(1);
///     /// Threads that mark.
///     pub Markers: u32 = 1;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--region=3m")?;
/// let resolved = settings.resolve_with(|ergonomics| {
///     let region = ergonomics.view().get::<Region>().get();
///     ergonomics.force::<Region>(Size::bytes(region.next_power_of_two()))?;
///     ergonomics.propose::<Markers>(4)
/// })?;
///
/// assert_eq!(resolved.get::<Region>(), Size::mib(4));
/// assert_eq!(resolved.origin::<Markers>(), Origin::Ergonomic);
/// assert_eq!(resolved.warnings().count(), 1);
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct Ergonomics<'a> {
    pub(crate) first: View<'a>,
    pub(crate) proposals: Log<'a>,
}

impl<'a> Ergonomics<'a> {
    /// The first resolution, with its origins. Proposals do not show in it.
    pub fn view(&self) -> View<'a> {
        self.first
    }
}

/// Lists the first resolution's values that differ from their defaults. Secrets are redacted.
impl fmt::Debug for Ergonomics<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ergonomics").field("first", &self.first).finish_non_exhaustive()
    }
}

impl Work<'_> {
    /// The whole resolution of what the log holds.
    #[cfg_attr(feature = "fast", inline(never))]
    pub(crate) fn resolve(&mut self, ergonomics: Option<Propose<'_>>) -> Result<(), Error> {
        let ergonomics = ergonomics.map(|ergonomics| (ergonomics, self.log.checkpoint()));
        self.evaluate_and_compute()?;
        if let Some((ergonomics, said)) = ergonomics {
            self.with_proposals(&mut |work, proposals| {
                let reads = work.ask(ergonomics, proposals)?;
                // Defaults are computed again, since they may read what was proposed.
                work.log.roll_back(said);
                work.log.copy_all(&proposals.written())?;
                work.evaluate_and_compute()?;
                work.note_ergonomics(reads);
                Ok(())
            })?;
        }
        self.check()
    }

    /// Shows this set to `ergonomics`, and returns what that has read of it.
    pub(super) fn ask(
        &self,
        ergonomics: Propose<'_>,
        proposals: &mut Log<'_>,
    ) -> Result<Reads, Error> {
        let reads = Reads::default();
        let first = View { watch: Some(&reads), ..self.view() };
        ergonomics(&mut Ergonomics { first, proposals: proposals.reborrow() })?;
        reads
            .check_all_were_there()
            .map_err(|why| error!(Constraint, None, "ergonomics has failed: {why}"))?;
        Ok(reads)
    }

    pub(super) fn note_ergonomics(&mut self, reads: Reads) {
        self.outcome.had_ergonomics = true;
        self.note_reads(Topic::ReadByErgonomics, reads);
    }

    /// Runs `step` with an empty log, which is on the stack only for that long.
    #[inline(never)]
    pub(super) fn with_proposals(
        &mut self,
        step: &mut dyn FnMut(&mut Self, &mut Log<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        (self.log.lend)(&mut |mut proposals| result = step(self, &mut proposals));
        result
    }
}
