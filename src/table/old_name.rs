//! Names on their way out: deprecated, then retired, then unknown, by the number of a release.

use crate::value::{Invalid, Size, Type, size};
use core::time::Duration;

/// A name that a flag had, or that of a flag which is gone, for the option `formerly`.
///
/// Releases are those of the crate that declares the group, unless that gives its own `release`.
///
/// ```
/// use flagstone::{OldName, Settings};
/// use std::time::Duration;
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc, release("2.1"),
///         formerly(OldName::new("perm-size").unknown_in("3").advice("there is no such space"));
///     /// The pause to aim for.
///     pub Pause: Duration = Duration::from_millis(10), formerly(
///         OldName::new("pause-ms").without_prefix().counting(Duration::from_millis(1)).retired_in("3"),
///     );
/// }
/// flagstone::registry!(pub Vm: (Gc as "gc"));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_args(["--pause-ms=25"])?;
/// let resolved = settings.resolve()?;
/// assert_eq!(resolved.get::<Pause>(), Duration::from_millis(25));
/// assert_eq!(
///     resolved.warnings().next().unwrap().to_string(),
///     "--pause-ms (argument 1) is deprecated, and will be retired in 3; use --gc.pause",
/// );
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct OldName {
    pub(crate) name: &'static str,
    pub(crate) has_prefix: bool,
    pub(crate) advice: Option<&'static str>,
    pub(crate) deprecated_in: Option<&'static str>,
    pub(crate) retired_in: Option<&'static str>,
    pub(crate) unknown_in: Option<&'static str>,
    pub(crate) conversion: Option<Conversion>,
}

/// How a number that is given by an old name becomes a value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conversion {
    pub(crate) factor: u64,
    /// It is a pointer so that only a program with such a name links it.
    pub(crate) read: fn(&[u8], u64, &Type) -> Result<u64, Invalid>,
}

impl OldName {
    /// A name that works with a warning, or on a group one that is retired.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            has_prefix: true,
            advice: None,
            deprecated_in: None,
            retired_in: None,
            unknown_in: None,
            conversion: None,
        }
    }

    /// Before this release, such as `"2.1"`, the name draws no warning.
    pub const fn deprecated_in(self, release: &'static str) -> Self {
        Self { deprecated_in: Some(release), ..self }
    }

    /// From this release on, the name draws a warning and does nothing.
    pub const fn retired_in(self, release: &'static str) -> Self {
        Self { retired_in: Some(release), ..self }
    }

    /// From this release on, the crate does not build until the name is deleted.
    pub const fn unknown_in(self, release: &'static str) -> Self {
        Self { unknown_in: Some(release), ..self }
    }

    /// What the warning ends with.
    pub const fn advice(self, advice: &'static str) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The name is from before a registry gave the group a prefix, and does not get that.
    pub const fn without_prefix(self) -> Self {
        Self { has_prefix: false, ..self }
    }

    /// The name takes a bare number, and the flag, which is an integer, gets so many times that.
    pub const fn times(self, factor: u64) -> Self {
        Self { conversion: Some(Conversion { factor, read: size::read_multiple }), ..self }
    }

    /// The name takes a bare number of these, and the flag is a `Duration`.
    pub const fn counting(self, unit: Duration) -> Self {
        self.times(unit.as_nanos() as u64)
    }

    /// The name takes a bare number of these, and the flag is a [`Size`].
    pub const fn measuring(self, unit: Size) -> Self {
        self.times(unit.get())
    }
}
