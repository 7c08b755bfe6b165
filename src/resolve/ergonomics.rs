//! The program's own code between two resolutions: it reads the first, and proposes values.

use super::View;
use super::log::Log;
use super::work::Work;
use crate::error::Error;

pub(crate) type Hook<'a> = &'a mut dyn FnMut(&mut Ergonomics<'_>) -> Result<(), Error>;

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

impl Work<'_> {
    /// The whole resolution of what the log holds.
    #[inline(never)]
    pub(crate) fn resolve(&mut self, ergonomics: Option<Hook<'_>>) -> Result<(), Error> {
        let said = self.log.checkpoint();
        self.evaluate_and_compute()?;
        if let Some(ergonomics) = ergonomics {
            self.with_proposals(&mut |work, proposals| {
                ergonomics(&mut Ergonomics {
                    first: work.view(),
                    proposals: proposals.reborrow(),
                })?;
                // Defaults are computed again, since they may read what was proposed.
                work.log.roll_back(said);
                work.log.copy_all(&proposals.written())
            })?;
            self.evaluate_and_compute()?;
        }
        self.check()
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
