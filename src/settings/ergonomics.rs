//! Values that the program works out at start-up: computed defaults, and its own ergonomics.

use super::View;
use super::error::{Error, error};
use super::log::Log;
use super::resolve::Work;
use crate::flag::{Attributes, Flag, Ref};
use crate::rule::Origin;
use crate::rule::entry::{Action, Mark};
use crate::value::Value;
use core::cell::Cell;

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
    first: View<'a>,
    proposals: Log<'a>,
}

impl<'a> Ergonomics<'a> {
    /// The first resolution, with its origins. Proposals do not show in it.
    pub fn view(&self) -> View<'a> {
        self.first
    }

    /// Proposes a value. It yields to an explicit value, a preset and a strong rule.
    ///
    /// # Errors
    ///
    /// If the value is out of range or fails the flag's check, or the registry lacks the flag.
    pub fn propose<F: Flag>(&mut self, value: Ref<'_, F>) -> Result<(), Error> {
        self.add::<F>(Origin::Ergonomic, value)
    }

    /// Sets a value even over the user's, who is then warned.
    ///
    /// # Errors
    ///
    /// As [`propose`](Self::propose).
    pub fn force<F: Flag>(&mut self, value: Ref<'_, F>) -> Result<(), Error> {
        self.add::<F>(Origin::Forced, value)
    }

    fn add<F: Flag>(&mut self, origin: Origin, value: Ref<'_, F>) -> Result<(), Error> {
        let Some(flag) = self.first.table.position(const { &F::ID }) else {
            return Err(error!(
                UnknownFlag,
                None,
                "ergonomics sets `{}`, which the registry lacks",
                F::IDENT
            ));
        };
        self.proposals
            .set(flag, Action::Set, Mark::program(origin), |out| F::Value::encode(value, out))
    }
}

impl View<'_> {
    /// Whether `flag` has a computed default that would count and has not been worked out.
    pub(super) fn awaits_computing(&self, flag: usize) -> bool {
        let (row, is_frozen) = (self.table.row(flag), self.outcome.is_frozen);
        self.table.extra(flag).options.computed.is_some()
            && self.slots[flag].entry == 0
            && !row.has(Attributes::CONSTANT)
            && (row.has(Attributes::LIVE) || !is_frozen)
    }
}

impl Work<'_> {
    /// The whole resolution of what the log holds.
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
        self.view().check()
    }

    /// Evaluates until every computed default is known. One that reads another waits for it.
    fn evaluate_and_compute(&mut self) -> Result<(), Error> {
        loop {
            self.evaluate()?;
            let (view, extras) = (self.view(), self.log.table.parts.extras);
            if !extras.iter().any(|extra| view.awaits_computing(extra.flag)) {
                return Ok(());
            }
            self.with_proposals(&mut |work, proposals| {
                compute_what_is_ready(&work.view(), proposals)?;
                work.reopen();
                work.log.copy_all(&proposals.written())
            })?;
        }
    }

    #[inline(never)]
    fn with_proposals(
        &mut self,
        step: &mut dyn FnMut(&mut Self, &mut Log<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut result = Ok(());
        (self.log.lend)(self.log.table, &mut |mut proposals| result = step(self, &mut proposals));
        result
    }
}

fn compute_what_is_ready(view: &View<'_>, proposals: &mut Log<'_>) -> Result<(), Error> {
    let mut waiting = None;
    for extra in view.table.parts.extras.iter().filter(|extra| view.awaits_computing(extra.flag)) {
        let Some((_, compute)) = extra.options.computed else { continue };
        let (before, too_early) = (proposals.checkpoint(), Cell::new(None));
        let watched = View { watch: Some((extra.flag, &too_early)), ..*view };
        let result =
            proposals.set(extra.flag, Action::Set, Mark::program(Origin::Computed), |out| {
                compute(&watched, out)
            });
        match too_early.get() {
            Some(other) => {
                proposals.roll_back(before);
                waiting = Some([extra.flag, other].map(|flag| view.table.flag(flag)));
            }
            None => result?,
        }
    }
    match waiting {
        Some([flag, other]) if proposals.written().entries.is_empty() => Err(error!(
            Contradiction,
            flag,
            "the computed default of {flag} depends on {other}, and those defaults form a loop; give one a value"
        )),
        _ => Ok(()),
    }
}
