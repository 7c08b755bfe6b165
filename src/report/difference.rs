//! Two results, compared flag by flag.

use crate::base::bitset;
use crate::meta::FlagIndex;
use crate::{Explanation, FlagInfo, View};
use core::fmt;

/// A flag that has other values in two results, with the reason for each.
///
/// ```
/// use flagstone::Settings;
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// let before = settings.resolve()?;
/// settings.parse_args(["--markers=8"])?;
/// let after = settings.resolve()?;
///
/// let difference = before.differences(&after).next().unwrap();
/// assert_eq!(difference.to_string(), "--markers=2 (default) -> --markers=8 (argument 1)");
/// assert_eq!(difference.after().value().to_string(), "8");
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a> {
    before: Explanation<'a>,
    after: Explanation<'a>,
}

impl<'a> Difference<'a> {
    /// The flag.
    pub fn flag(&self) -> FlagInfo {
        self.before.flag()
    }

    /// Its value and reason in the first result.
    pub fn before(&self) -> Explanation<'a> {
        self.before
    }

    /// Its value and reason in the second result.
    pub fn after(&self) -> Explanation<'a> {
        self.after
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.before, self.after)
    }
}

impl<'a> View<'a> {
    /// The flags that have another value in `other`. Any that neither has touched has its default.
    pub(crate) fn differing(self, other: Self) -> impl Iterator<Item = FlagInfo> + use<'a> {
        let either = move |word| self.touched[word] | other.touched[word];
        bitset::members_by(either, 0..self.table.len())
            .map(FlagIndex::new)
            .filter(move |&flag| self.differs(&other, flag))
            .map(move |flag| self.table.flag(flag))
    }
}

pub(super) fn between<'a>(
    before: View<'a>,
    after: View<'a>,
) -> impl Iterator<Item = Difference<'a>> {
    let explain = move |flag: FlagInfo| Difference {
        before: before.explain(flag.index),
        after: after.explain(flag.index),
    };
    before.differing(after).map(explain)
}
