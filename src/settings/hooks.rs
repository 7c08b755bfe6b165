//! The program's own functions in declarations: `check`, `constraint` and `computed`.
//!
//! `flags!` wraps each in a closure that calls the typed adapter here, and so loses its type.

use super::View;
use super::error::{Error, error};
use crate::base::{buffer::Buffer, bytes, message::Message};
use crate::flag::{Flag, Ref};
use crate::value::{Encoded, Invalid, Raw, Value};
use core::fmt;

pub type Check = fn(Raw<'_>) -> Result<(), Violation>;
pub type Constraint = fn(&View<'_>, Raw<'_>) -> Result<(), Violation>;
pub type Compute = fn(&View<'_>, &mut dyn Buffer<u8>) -> Result<Encoded, Invalid>;

#[doc(hidden)]
pub fn check<F: Flag>(
    raw: Raw<'_>,
    check: impl FnOnce(Ref<'_, F>) -> Result<(), Violation>,
) -> Result<(), Violation> {
    check(F::Value::decode(raw))
}

#[doc(hidden)]
pub fn constrain<F: Flag>(
    view: &View<'_>,
    raw: Raw<'_>,
    constraint: impl FnOnce(Ref<'_, F>, &View<'_>) -> Result<(), Violation>,
) -> Result<(), Violation> {
    constraint(F::Value::decode(raw), view)
}

#[doc(hidden)]
pub fn compute<'a, F: Flag>(
    view: &View<'a>,
    out: &mut dyn Buffer<u8>,
    compute: impl FnOnce(&View<'a>) -> Ref<'a, F>,
) -> Result<Encoded, Invalid> {
    F::Value::encode(compute(view), out)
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

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
