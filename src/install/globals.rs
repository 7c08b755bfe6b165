//! Reads the installed values by index, from the memory that `get()` reads.

use crate::flag::storage::Storage;
use crate::registry::table::{GroupRow, Table};
use crate::settings::View;
use crate::value::Raw;

/// Lends the installed value of `flag`, whose group has `storage`.
#[inline]
pub(super) fn with_stored<T: Default>(
    table: &Table,
    storage: &Storage,
    flag: usize,
    mut reader: impl FnMut(Raw<'_>) -> T,
) -> T {
    let (row, mut result) = (table.row(flag), T::default());
    storage.lend(
        row.home,
        row.slot.into(),
        || table.kind(flag),
        |raw| result = reader(raw.unwrap_or_else(|| table.default(flag))),
    );
    result
}

/// Values that a fingerprint or a manifest can be made of.
pub(crate) struct Values<'a> {
    pub(crate) table: &'static Table,
    /// For the groups that are not read from global memory.
    pub(crate) view: Option<View<'a>>,
    pub(crate) is_global: bool,
}

impl Values<'_> {
    /// Visits, in order, each flag of `group` that differs from its declared default.
    #[inline]
    pub(crate) fn each_changed(&self, group: &GroupRow, mut visit: impl FnMut(usize, Raw<'_>)) {
        let mut visit = |flag: usize, raw: Raw<'_>| {
            if raw != self.table.default(flag) {
                visit(flag, raw);
            }
        };
        match (group.storage.filter(|_| self.is_global), &self.view) {
            (Some(storage), _) => {
                for flag in
                    storage.region.changed(group.end - group.start).map(|index| group.start + index)
                {
                    with_stored(self.table, storage, flag, |raw| visit(flag, raw));
                }
            }
            (None, Some(view)) => {
                crate::base::bitset::members(view.touched, group.start..group.end)
                    .for_each(|flag| visit(flag, view.raw(flag)))
            }
            (None, None) => {}
        }
    }
}

impl<'a> From<View<'a>> for Values<'a> {
    fn from(view: View<'a>) -> Self {
        Self { table: view.table, view: Some(view), is_global: false }
    }
}
