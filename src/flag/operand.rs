//! What stands on the right in a rule, unless that is a literal: a constant, or another flag.
//!
//! A macro cannot tell the two apart and const code cannot call a trait's methods. So the type of
//! the expression picks a [`Sorter`](Operand::SORTER), whose inherent `const fn` says which it is.

use super::{Flag, Ref};
use crate::value::{FlagId, Value};
use core::marker::PhantomData;

/// A value or a flag that a rule can give to, or compare with, a flag `F`. `Sort` only keeps the
/// implementations apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a value of flag `{F}` nor a flag of the same type",
    label = "a rule on `{F}` cannot use this"
)]
pub trait Operand<F, Sort> {
    type Sorter;
    const SORTER: Self::Sorter;
}

type LiteralOf<F> = <<F as Flag>::Value as Value>::Literal;

pub struct IsLiteral<L>(PhantomData<L>);

pub struct IsFlag<Other, L>(PhantomData<(Other, L)>);

#[diagnostic::do_not_recommend]
impl<F: Flag<Value: Value<Literal = L>>, L> Operand<F, IsLiteral<L>> for L {
    type Sorter = IsLiteral<L>;
    const SORTER: IsLiteral<L> = IsLiteral(PhantomData);
}

#[diagnostic::do_not_recommend]
impl<F: Flag, Other> Operand<F, IsFlag<Other, ()>> for Other
where
    Other: Flag<Value: Value<Ref<'static> = Ref<'static, F>>>,
{
    type Sorter = IsFlag<Other, LiteralOf<F>>;
    const SORTER: Self::Sorter = IsFlag(PhantomData);
}

/// A list is written as an array, which only becomes a slice when it is sorted.
#[diagnostic::do_not_recommend]
impl<F: Flag, const LEN: usize> Operand<F, [(); LEN]> for &[&'static str; LEN] {
    type Sorter = IsLiteral<LiteralOf<F>>;
    const SORTER: Self::Sorter = IsLiteral(PhantomData);
}

#[doc(hidden)]
pub const fn sorter<F, Sort, T: Operand<F, Sort>>(operand: T) -> T::Sorter {
    core::mem::forget(operand);
    T::SORTER
}

impl<L> IsLiteral<L> {
    pub const fn sort(self, literal: L) -> Result<L, FlagId> {
        Ok(literal)
    }
}

impl<Other: Flag + Copy, L> IsFlag<Other, L> {
    pub const fn sort(self, _: Other) -> Result<L, FlagId> {
        Err(Other::ID)
    }
}
