//! The choices of a freeze, and the token that it gives.

use super::HasState;
use crate::Error;
use crate::attribute::Readable;
use crate::cell::{FrozenProof, HAS_PAGES, Hook, Protection, Region, Writer, can_seal};
use crate::error::error;
use crate::flag::read::Access;
use crate::flag::{Group, Ref};
use crate::meta::FlagIndex;
use crate::meta::storage::Storage;
use crate::table::Table;
use core::{fmt, marker::PhantomData, ptr};

/// How to freeze. By default the memory is made read-only, and it is an error if a target that
/// can normally do that fails to.
///
/// ```
/// use flagstone::{Flag, Freeze, Protection, Settings};
///
/// flagstone::flags! {
///     /// The sandbox.
///     pub group Security;
///     /// Check every memory access.
///     pub Sandbox: bool = true;
/// }
/// flagstone::registry!(pub Vm: (Security));
///
/// let frozen = Settings::<Vm>::new().resolve()?.freeze_with(Freeze::new().seal())?;
/// assert!(frozen.protection() >= Protection::NORMAL);
/// assert!(frozen.get::<Sandbox>());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Freeze {
    pub(crate) wanted: Protection,
    /// `None` is what the target normally gives.
    pub(crate) required: Option<Protection>,
    /// Whether the program has called `require`, so that no user may turn the freeze off.
    #[cfg_attr(not(feature = "std"), allow(dead_code, reason = "only start-up reads it"))]
    pub(crate) is_mandatory: bool,
    hook: Option<Hook>,
}

impl Freeze {
    /// Protects as the target normally does.
    pub const fn new() -> Self {
        Self { wanted: Protection::Protected, required: None, is_mandatory: false, hook: None }
    }

    /// Refuses later changes, but leaves the memory writable.
    pub const fn logical() -> Self {
        Self { wanted: Protection::Logical, required: Some(Protection::Logical), ..Self::new() }
    }

    /// Seals the memory too, where the system can. A sealed library can never be unloaded.
    pub const fn seal(self) -> Self {
        self.want(Protection::Sealed)
    }

    /// Makes it an error to reach less than `level`, and accepts any level from there up.
    /// `--no-freeze-flags-after-init` is then an error too.
    pub const fn require(self, level: Protection) -> Self {
        Self { required: Some(level), is_mandatory: true, ..self.want(level) }
    }

    /// Protects with `hook` in place of the operating system, as a kernel or an MPU does.
    ///
    /// It is given each group's memory, and returns whether that is now read-only. A group's
    /// `align(bytes)` makes its start and length a multiple of what the hardware needs. It
    /// runs under the writers' lock, so it may read flags but not set them.
    pub const fn hook(self, hook: fn(start: *const u8, len: usize) -> bool) -> Self {
        Self { hook: Some(hook), ..self.want(Protection::Protected) }
    }

    /// Tries for at least `level`.
    const fn want(self, level: Protection) -> Self {
        if level as u8 > self.wanted as u8 { Self { wanted: level, ..self } } else { self }
    }

    /// What can be expected here, unless something is wrong.
    pub(crate) const fn normal(&self) -> Protection {
        if self.hook.is_some() { Protection::Protected } else { Protection::NORMAL }
    }

    /// Fails, before anything has changed, if the required level is out of reach.
    #[inline]
    pub(super) fn check_reach(&self, table: &Table) -> Result<(), Error> {
        let required = self.required.unwrap_or(self.normal());

        let obstacle = match required {
            Protection::Logical => return Ok(()),
            _ if self.hook.is_none() && !HAS_PAGES => {
                "this build has no page protection, and no hook was given"
            }
            Protection::Protected if self.hook.is_some() => return Ok(()),
            _ if !(HAS_PAGES && regions(table).all(Region::is_whole_pages)) => {
                "the system's pages are larger than a group's alignment; raise its `align(bytes)`"
            }
            Protection::Sealed if !can_seal() => "the system has no `mseal`",
            _ => return Ok(()),
        };
        Err(error!(Protection, None, "the flags cannot be {required}: {obstacle}"))
    }

    /// Freezes every group, and returns the lowest level that was reached.
    #[inline]
    pub(super) fn apply(&self, table: &Table, writer: &mut Writer) -> Protection {
        let mut freeze = |wanted| freeze_all(table, writer, wanted, self.hook);
        // A seal cannot be taken back, so there is none until all groups are protected.
        match freeze(self.wanted.min(Protection::Protected)) {
            Protection::Protected if HAS_PAGES && self.wanted == Protection::Sealed => {
                freeze(Protection::Sealed)
            }
            reached => reached,
        }
    }

    /// The proof of a freeze that has reached `protection`, if that is enough.
    #[cfg_attr(feature = "std", inline(never))]
    pub(crate) fn judge(&self, table: &Table, protection: Protection) -> Result<Reached, Error> {
        let required = self.required.unwrap_or(self.normal());
        match FrozenProof::of(regions(table)) {
            Some(proof) if protection >= required => Ok(Reached { proof, protection }),
            _ => Err(error!(
                Protection,
                None,
                "the flags cannot be {required}: that was refused, so they are installed, and the freeze is only {protection}"
            )),
        }
    }
}

impl Default for Freeze {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg_attr(feature = "std", inline(never))]
fn freeze_all(
    table: &Table,
    writer: &mut Writer,
    wanted: Protection,
    hook: Option<Hook>,
) -> Protection {
    regions(table).map(|region| region.freeze(writer, wanted, hook)).min().unwrap_or(wanted)
}

fn regions(table: &Table) -> impl Iterator<Item = &'static Region> + Clone {
    table.stored_groups().map(|(_, storage)| &storage.region)
}

const fn storage_of(table: &Table, flag: FlagIndex) -> Option<&'static Storage> {
    let mut group = 0;
    while table.parts.groups[group].end <= flag.get() {
        group += 1;
    }
    table.parts.groups[group].storage
}

/// A [`Frozen`] without its registry's type.
pub(crate) struct Reached {
    proof: FrozenProof,
    protection: Protection,
}

impl Reached {
    fn by(table: &Table) -> Option<Self> {
        let protection = regions(table).map(Region::protection).min().unwrap_or(Protection::NORMAL);
        Some(Self { proof: FrozenProof::of(regions(table))?, protection })
    }
}

/// Shows that the flags of `R` are frozen. See [`Freeze`] for an example.
///
/// A read through it is a plain load, which the compiler can move out of a loop.
pub struct Frozen<R> {
    proof: FrozenProof,
    protection: Protection,
    registry: PhantomData<fn() -> R>,
}

impl<R: HasState> Frozen<R> {
    pub(crate) fn new() -> Option<Self> {
        Reached::by(R::TABLE).map(Self::of)
    }

    /// `reached` must be for the table of `R`.
    pub(crate) fn of(Reached { proof, protection }: Reached) -> Self {
        Self { proof, protection, registry: PhantomData }
    }

    /// The value of `F`. It does not compile if the registry lacks `F`.
    #[inline(always)]
    pub fn get<F: Readable>(self) -> Ref<'static, F> {
        // A registry finds a group by a hash, which two can share, so the memory is compared too.
        // Both addresses are constants, and the optimiser leaves one arm.
        let listed = const { storage_of(R::TABLE.get(), R::TABLE.get().index_of::<F>()) };
        match (listed, const { F::Group::BODY.get().storage }) {
            (Some(listed), Some(own)) if ptr::eq(listed, own) => {
                Access::<F>::get_frozen(self.proof)
            }
            _ => Access::<F>::get(),
        }
    }

    /// The level that the freeze reached. Only the token that a freeze returns knows of a seal.
    pub fn protection(self) -> Protection {
        self.protection
    }
}

impl<R> Clone for Frozen<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Frozen<R> {}

impl<R> fmt::Debug for Frozen<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frozen({})", self.protection)
    }
}
