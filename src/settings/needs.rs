//! Announces what a registry's declarations [need](crate::base::need).

use super::HasTable;
use crate::base::{each, need};
use crate::meta::Attributes;
use crate::meta::storage::Home;
use crate::table::Table;
use crate::value::Repr;

/// Each condition is a constant, so that a need which does not arise is never written.
#[inline(always)]
pub(super) fn announce<R: HasTable>() {
    macro_rules! announce {
        ($($need:ident if $condition:expr;)*) => {$(
            if const { need::IS_TRACKED && $condition } {
                need::$need.announce();
            }
        )*};
    }
    announce! {
        EXTRAS if !R::TABLE.get().parts.extras.is_empty();
        ALIASES if !R::TABLE.get().parts.aliases.is_empty();
        ROLES if R::TABLE.get().has_roles();
        CONSTANTS if R::TABLE.get().any_has(Attributes::CONSTANT);
        COMMAND_LINES if R::TABLE.get().any_has(Attributes::COMMAND_LINE);
        LISTS if R::TABLE.get().parts.summary.has_lists;
        WIDE_NUMBERS if has_wide_numbers(R::TABLE.get());
        COPIES if !R::TABLE.get().baseline_copies.is_empty();
        FORBIDS if !R::TABLE.get().graph.forbids().is_empty();
        STATE if R::TABLE.get().keeps_state();
    }
}

const fn has_wide_numbers(table: &Table) -> bool {
    each!(row in table.parts.rows => {
        if matches!(row.home, Home::Record | Home::LiveText) && !matches!(row.repr, Repr::Span) {
            return true;
        }
    });
    false
}
