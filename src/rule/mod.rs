//! Rules between flags: as they are declared, as a flat graph, and the one resolver that the
//! compiler and start-up share.

mod comparison;
pub(crate) mod entry;
pub(crate) mod gather;
pub(crate) mod graph;
mod loops;
mod macros;
pub(crate) mod order;
#[cfg(all(test, feature = "std"))]
mod properties;
pub(crate) mod solver;
pub(crate) mod state;
pub(crate) mod verdict;

pub use comparison::Comparison;
pub use entry::Origin;

use crate::value::{Constant, FlagId};

/// A condition as a declaration writes it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Condition {
    On(FlagId),
    Off(FlagId),
    Given(FlagId),
    Compare(FlagId, Comparison, Constant),
    CompareFlags(FlagId, Comparison, FlagId),
    Not(&'static Condition),
    All(&'static [Condition]),
    Any(&'static [Condition]),
}

/// How firmly a rule holds.
///
/// ```
/// use flagstone::Strength;
/// assert_eq!(Strength::Strong.to_string(), "strong");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Strength {
    /// It replaces only the declared default.
    Weak,
    /// It comes from a [`Preset`](crate::Preset), and yields to any explicit value.
    Preset,
    /// It overrides an explicit value, if the policy allows that.
    Strong,
    /// It is strong, and its conflicts are errors under every policy.
    Always,
    /// It gives no value, but its flag may not be given explicitly.
    Forbid,
}

impl Strength {
    #[inline]
    pub(crate) const fn origin(self) -> Origin {
        match self {
            Self::Weak => Origin::Weak,
            Self::Preset => Origin::Preset,
            _ => Origin::Strong,
        }
    }
}

impl core::fmt::Display for Strength {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(["weak", "preset", "strong", "always", "forbid"][*self as usize])
    }
}

/// What a rule does to its flag.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Effect {
    Set(Constant),
    /// Sets it if it stands in that relation to the value.
    Clamp(Comparison, Constant),
    /// Gives it the value of another flag, or with a relation only if it stands in that to the value.
    Copy(Option<Comparison>, FlagId),
    Forbid,
}

/// A rule as a declaration writes it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Rule {
    pub strength: Strength,
    pub when: Condition,
    pub target: FlagId,
    pub effect: Effect,
}

impl Rule {
    /// `strong When => Target = value`.
    pub const fn strong(when: FlagId, target: FlagId, value: Constant) -> Self {
        let (when, effect) = (Condition::On(when), Effect::Set(value));
        Self { strength: Strength::Strong, when, target, effect }
    }

    /// Ends a list of rules, so that a `#[cfg]` always has an element to stand on.
    pub const END: Self = Self {
        strength: Strength::Forbid,
        when: Condition::Any(&[]),
        target: FlagId { group: 0, index: 0, ident: "" },
        effect: Effect::Forbid,
    };
}
