//! The functions that single flags bring to a resolution.
//!
//! Most are the program's own: `check`, `constraint` and `computed`. The rest are checks of the
//! library's that few registries need, and that are linked only because such a flag names them.

use super::View;
use super::computed::Computed;
use super::log::Log;
use super::work::Work;
use crate::base::bytes;
use crate::error::message::Message;
use crate::error::{Error, error};
use crate::meta::FlagIndex;
use crate::rule::entry::Entry;
use crate::value::Raw;
use core::fmt;

pub type Check = fn(Raw<'_>) -> Result<(), Violation>;
pub type Constraint = fn(&View<'_>, Raw<'_>) -> Result<(), Violation>;

type Verify = fn(&View<'_>, FlagIndex) -> Result<(), Error>;
type Add = fn(&mut Log<'_>, Entry) -> Result<(), Error>;
type RunChecks = fn(&mut Work<'_>, FlagIndex, &Callbacks, Option<&View<'_>>, &mut Option<Error>);

/// The functions of one flag. A registry has one of these beside each `ExtraRow`.
#[derive(Clone, Copy)]
pub struct Callbacks {
    pub(crate) check: Option<Check>,
    pub(crate) constraint: Option<(Constraint, Phase)>,
    pub(crate) computed: Option<Computed>,
    pub(crate) verify: Option<Verify>,
    /// Runs `check` and `constraint`, if there is either.
    pub(crate) run_checks: Option<RunChecks>,
    /// Adds an entry about this flag to a log, if that takes a check or stands for other entries.
    pub(crate) add: Option<Add>,
}

impl Callbacks {
    pub(crate) const NONE: Self = Self {
        check: None,
        constraint: None,
        computed: None,
        verify: None,
        run_checks: None,
        add: None,
    };
}

/// A point in a program's life at which some constraints come into force.
///
/// ```
/// use flagstone::{Phase, Settings, Size, View, Violation};
///
/// const HEAP_RESERVED: Phase = Phase::named("heap reserved");
///
/// fn fits_in_heap(nursery: Size, flags: &View<'_>) -> Result<(), Violation> {
///     match flags.get::<MaxHeap>() {
///         heap if nursery > heap => Err(Violation::new(format_args!("the heap is only {heap}"))),
///         _ => Ok(()),
///     }
/// }
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// The size of the whole heap.
///     pub MaxHeap: Size = Size::mib(64);
///     /// The size of the young generation.
///     pub Nursery: Size = Size::mib(8), constraint(fits_in_heap, HEAP_RESERVED);
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--max-heap=4m")?;
/// let error = settings.resolve()?.reach(HEAP_RESERVED).unwrap_err();
/// assert_eq!(error.to_string(), "--nursery=8MiB (default): the heap is only 4MiB");
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase(pub(crate) u64);

impl Phase {
    /// The end of every `resolve`. A constraint that names no phase has this one.
    pub const AFTER_ERGONOMICS: Self = Self(0);

    /// A phase that the program reaches by calling `reach`. The same name is the same phase.
    pub const fn named(name: &str) -> Self {
        Self(bytes::mix_bytes(0, name.as_bytes()))
    }
}

/// Why a `check`, a `constraint` or ergonomics refuses. See [`Phase`] for an example.
#[derive(Clone)]
pub struct Violation(Message);

impl Violation {
    /// A reason, which the error shows after the flag and its value.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self(Message::new(format_args!("{reason}")))
    }
}

impl From<&str> for Violation {
    fn from(reason: &str) -> Self {
        Self::new(reason)
    }
}

/// How ergonomics refuses a set of values.
impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        error!(Constraint, None, "{violation}")
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::base::escape::Escaped(self.0.as_str().as_bytes()).fmt(f)
    }
}

impl core::error::Error for Violation {}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
