//! The methods of [`View`] that give a report.

use super::fingerprint::{self, Coverage};
use super::hotspot::{Listing, ListingKind};
use super::{Manifest, listing};
use crate::{Error, View};
use core::{fmt::Display, hash::Hasher};

impl<'a> View<'a> {
    /// One line for a log: each value that is not the declared default, and its origin.
    ///
    /// It is for people. To pass settings on, use [`Resolved::export`](crate::Resolved::export).
    ///
    /// ```
    /// flagstone::flags! {
    ///     /// The compiler.
    ///     pub group Jit;
    ///     /// Run without generating code.
    ///     pub Jitless: bool = false;
    ///     /// Use the top tier.
    ///     pub Turbo: bool = true;
    ///
    ///     rules {
    ///         strong Jitless => Turbo = false;
    ///     }
    /// }
    /// flagstone::registry!(pub Vm: (Jit));
    ///
    /// let mut settings = flagstone::Settings::<Vm>::new();
    /// settings.parse_str("--jitless")?;
    /// let resolved = settings.resolve()?;
    ///
    /// let summary = resolved.view().summary().to_string();
    /// assert_eq!(summary, "--jitless (command line), --no-turbo (strong rule)");
    /// assert_eq!(resolved.view().listing().to_string().lines().count(), 2);
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    pub fn summary(&self) -> impl Display + use<'a> {
        listing::summary(*self)
    }

    /// A line for every flag that this build has, with its value, its origin, and any value that
    /// waits for a restart.
    /// [`summary`](Self::summary) has an example.
    pub fn listing(&self) -> impl Display + use<'a> {
        listing::lines(*self)
    }

    /// The JVM's `PrintFlagsFinal`: the type, value, kind and origin of each flag, by name.
    ///
    /// As there, flags whose gate is off are left out, and so are constants, unless they are
    /// pinned.
    ///
    /// | Type | Flags |
    /// |---|---|
    /// | `bool`, `double`, `size_t` | `bool`; `f32` and `f64`; `Size`, in bytes |
    /// | `int`, `uint` | integers of up to 32 bits |
    /// | `intx`, `uintx`, `uint64_t` | `isize` and `i64`; `usize`; `u64` |
    /// | `ccstrlist` | lists, with a row for each item |
    /// | `ccstr` | all others, as users type them; `None` is blank |
    ///
    /// The kind is the group's name (none for `Runtime` or a built-in group), `pd` for a `platform`
    /// flag, and then each of `manageable`, `diagnostic`, `experimental` and `develop` that
    /// applies, or else `product`.
    ///
    /// | Origin | The value came from |
    /// |---|---|
    /// | `default`, `internal` | the declaration; the host's defaults |
    /// | `config file`, `environment`, `command line` | that source |
    /// | `management` | a live write |
    /// | `ergonomic` | a rule, a preset, a computed default or ergonomics |
    /// | `command line, ergonomic` | one of those, over a value on the command line |
    ///
    /// ```
    /// flagstone::flags! {
    ///     /// The runtime.
    ///     pub group Runtime;
    ///     /// Collections that an object survives before it is old.
    ///     pub MaxTenuringThreshold: u32 = 15, range(0..=16);
    /// }
    /// flagstone::registry!(pub Jvm: (Runtime), dialect(HotSpot));
    ///
    /// let mut settings = flagstone::Settings::<Jvm>::new();
    /// settings.parse_str("-XX:MaxTenuringThreshold=7")?;
    /// let resolved = settings.resolve()?;
    /// let view = resolved.view();
    ///
    /// assert!(view.hotspot_final().to_string().ends_with("{product} {command line}\n"));
    /// assert!(view.hotspot_initial().to_string().contains("= 15"));
    /// assert!(view.hotspot_ranges().to_string().contains("16 ]"));
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    pub fn hotspot_final(&self) -> impl Display + use<'a> {
        Listing { view: *self, content: ListingKind::Values }
    }

    /// The JVM's `PrintFlagsInitial`: [`hotspot_final`](Self::hotspot_final) with the declared
    /// defaults.
    pub fn hotspot_initial(&self) -> impl Display + use<'a> {
        Listing { view: *self, content: ListingKind::Defaults }
    }

    /// The JVM's `PrintFlagsRanges`: the range of each numeric flag.
    /// [`hotspot_final`](Self::hotspot_final) has an example.
    pub fn hotspot_ranges(&self) -> impl Display + use<'a> {
        Listing { view: *self, content: ListingKind::Ranges }
    }

    /// The fingerprint of some of these values, or with a build identifier.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    #[cfg(feature = "fxhash")]
    pub fn fingerprint_of(&self, coverage: Coverage<'_>) -> u64 {
        fingerprint::digest(&(*self).into(), &coverage)
    }

    /// Feeds the fingerprint's bytes to a hasher of your choice.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    pub fn hash_into(&self, coverage: Coverage<'_>, hasher: &mut impl Hasher) {
        fingerprint::feed(&(*self).into(), &coverage, hasher);
    }

    /// The manifest of these values. [`Manifest`] has an example.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    #[cfg(feature = "std")]
    #[inline]
    pub fn manifest(&self, coverage: Coverage<'_>) -> Manifest<std::vec::Vec<u8>> {
        Manifest::new(&(*self).into(), &coverage)
    }

    /// The manifest of these values, at the start of `buffer`.
    ///
    /// # Errors
    ///
    /// If `buffer` is too short. The message says how many bytes are needed.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    #[inline]
    pub fn manifest_in<'b>(
        &self,
        coverage: Coverage<'_>,
        buffer: &'b mut [u8],
    ) -> Result<Manifest<&'b [u8]>, Error> {
        Manifest::new_in(&(*self).into(), &coverage, buffer)
    }
}
