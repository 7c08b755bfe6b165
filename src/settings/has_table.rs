//! The half of a registry that holds its table.

use super::HasValues;
use super::resolved::AnySlotArray;
use crate::cell::Opaque;
use crate::flag::{Flag, Group};
use crate::meta::FlagIndex;
use crate::resolve::Store;
use crate::resolve::callbacks::Callbacks;
use crate::resolve::rule_code::RuleCode;
use crate::table::Table;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;

/// What [`Settings`](super::Settings) need of a [`Registry`](crate::Registry).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a registry",
    note = "list groups with `flagstone::registry!`"
)]
#[doc(hidden)]
pub trait HasTable: HasValues {
    /// Where its settings keep their text unless another store is named.
    type Store: Store;
    type Slots: AnySlotArray;
    const TABLE: &'static Opaque<Table>;
    const CALLBACKS: &'static [Callbacks];
}

#[inline(always)]
pub(super) fn rule_code<R: HasTable>() -> Option<&'static RuleCode> {
    const { &RuleCode::of(R::TABLE.get()) }.as_ref()
}

impl Table {
    /// The index of `F`. Callers work it out in a `const` block.
    #[track_caller]
    pub(crate) const fn index_of<F: Flag>(&self) -> FlagIndex {
        match self.position(&F::ID) {
            Some(index) => index,
            None => refuse(
                "this registry lacks flag `{}`; add its group, `{}`",
                &[Text(F::IDENT), Text(F::Group::NAME)],
            ),
        }
    }
}
