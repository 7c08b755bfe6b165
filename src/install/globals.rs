//! Reads the installed values by index, from the memory that `get()` reads.

use crate::base::bitset;
use crate::flag::Attributes;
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
    /// Visits, in order, each wanted flag of `group` that differs from its declared default.
    #[inline(always)]
    pub(crate) fn each_changed(
        &self,
        group: &GroupRow,
        is_wanted: impl Fn(Attributes) -> bool,
        mut visit: impl FnMut(usize, Raw<'_>),
    ) {
        let Some(storage) = group.storage.filter(|_| self.is_global) else {
            return self.each_in_view(group, &mut |flag, raw| {
                if is_wanted(self.table.row(flag).attributes) {
                    visit(flag, raw);
                }
            });
        };
        let (start, rows) = (group.start, &self.table.parts.rows[group.start..group.end]);
        for index in storage.region.changed(rows.len()) {
            let (flag, row) = (start + index, &rows[index]);
            if !is_wanted(row.attributes) {
                continue;
            }
            match storage.bits(row.home, row.slot.into(), || self.table.kind(flag)) {
                Some(bits) if bits == row.default => {}
                Some(bits) => visit(flag, Raw::Bits(bits)),
                None => self.visit_wide(storage, flag, &mut visit),
            }
        }
    }

    #[inline(never)]
    fn visit_wide(&self, storage: &Storage, flag: usize, visit: &mut dyn FnMut(usize, Raw<'_>)) {
        with_stored(self.table, storage, flag, |raw| {
            if raw != self.table.default(flag) {
                visit(flag, raw);
            }
        });
    }

    #[inline(never)]
    fn each_in_view(&self, group: &GroupRow, visit: &mut dyn FnMut(usize, Raw<'_>)) {
        let Some(view) = &self.view else { return };
        for flag in bitset::members(view.touched, group.start..group.end) {
            if view.raw(flag) != self.table.default(flag) {
                visit(flag, view.raw(flag));
            }
        }
    }
}

impl<'a> From<View<'a>> for Values<'a> {
    fn from(view: View<'a>) -> Self {
        Self { table: view.table, view: Some(view), is_global: false }
    }
}
