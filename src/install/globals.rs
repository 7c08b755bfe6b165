//! Reads the installed values by index, from the memory that `get()` reads.

use super::current::{Holders, lend_present};
use super::running::{AnyRunning, HasState};
use super::scope;
use crate::base::{bitset, bytes, each};
use crate::cell::Latch;
use crate::meta::storage::Storage;
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::table::{GroupRow, Table};
use crate::value::Raw;

/// The installed values of a registry.
#[derive(Clone, Copy)]
pub(crate) struct Globals {
    table: &'static Table,
    /// Is present if a value that counts may not be in the groups' storage.
    unstored: Option<(&'static dyn AnyRunning, LendPresent)>,
}

/// Is a pointer so that only a registry that needs it links it.
type LendPresent = fn(Holders<'_>, &mut dyn FnMut(View<'_>));

impl Globals {
    #[inline]
    pub(crate) fn of<R: HasState>() -> Self {
        let unstored = if const { cfg!(feature = "testing") || has_unstored_values(R::TABLE.get()) }
        {
            Some((R::running() as _, lend_present as _))
        } else {
            None
        };
        Self { table: R::TABLE, unstored }
    }

    /// Lends the values. No change is committed meanwhile.
    pub(crate) fn with<T>(self, reader: impl FnOnce(&ValueSource<'_>) -> T) -> T {
        let (table, scopes) = (self.table, scope::around(self.table));
        let (latch, is_global) = (&Latch::acquire(), scopes.is_empty());
        let Some((running, lend)) = self.unstored else {
            return reader(&ValueSource { table, view: None, is_global });
        };
        let (mut reader, mut result) = (Some(reader), None);
        lend(Holders { running, scopes: &scopes, latch }, &mut |view| {
            let values = ValueSource { table, view: Some(view), is_global };
            result = reader.take().map(|reader| reader(&values));
        });
        result.expect("the present set is lent once")
    }
}

/// Whether a flag of a per-instance group can count for a fingerprint.
const fn has_unstored_values(table: &Table) -> bool {
    each!(group in table.parts.groups => {
        each!(flag in (group.start, if group.storage.is_none() { group.end } else { 0 }) {
            if !table.parts.rows[flag].has(Attributes::NO_FINGERPRINT) {
                return true;
            }
        });
    });
    false
}

/// Lends the installed value of `flag`, whose group has `storage`.
#[inline]
fn with_stored<T: Default>(
    table: &Table,
    storage: &Storage,
    flag: FlagIndex,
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

/// Where a fingerprint or a manifest takes its values from.
pub(crate) struct ValueSource<'a> {
    pub(crate) table: &'static Table,
    /// For the groups that are not read from global memory.
    pub(crate) view: Option<View<'a>>,
    pub(crate) is_global: bool,
}

impl ValueSource<'_> {
    /// Adds to `sink`, in order, each wanted flag of `group` that differs from its declared
    /// default, by its index in the group. The sink is moved so that it can stay in a register.
    #[inline(always)]
    pub(crate) fn fold_changed<S>(
        &self,
        group: &GroupRow,
        is_wanted: impl Fn(Attributes) -> bool,
        mut sink: S,
        add: impl Fn(&mut S, usize, Raw<'_>),
    ) -> S {
        let Some(storage) = group.storage.filter(|_| self.is_global) else {
            return self.fold_view(group, &is_wanted, sink, &add);
        };
        let rows = bytes::part(self.table.parts.rows, group.start, group.end - group.start);
        for index in storage.region.changed(rows.len()) {
            let row = &rows[index];
            if !is_wanted(row.attributes) {
                continue;
            }
            match storage.bits(row.home, row.slot.into(), || self.table.kind(group.flag(index))) {
                Some(bits) if bits == row.default => {}
                Some(bits) => add(&mut sink, index, Raw::Bits(bits)),
                None => sink = self.add_wide(group, storage, index, sink, &add),
            }
        }
        sink
    }

    #[inline(never)]
    fn add_wide<S>(
        &self,
        group: &GroupRow,
        storage: &Storage,
        index: usize,
        mut sink: S,
        add: &impl Fn(&mut S, usize, Raw<'_>),
    ) -> S {
        let flag = group.flag(index);
        with_stored(self.table, storage, flag, |raw| {
            if raw != self.table.default(flag) {
                add(&mut sink, index, raw);
            }
        });
        sink
    }

    #[inline(never)]
    fn fold_view<S>(
        &self,
        group: &GroupRow,
        is_wanted: &impl Fn(Attributes) -> bool,
        mut sink: S,
        add: &impl Fn(&mut S, usize, Raw<'_>),
    ) -> S {
        let Some(view) = &self.view else { return sink };
        for flag in bitset::members(view.touched, group.start..group.end).map(FlagIndex::new) {
            if is_wanted(self.table.row(flag).attributes)
                && let Some(raw) = view.if_changed(flag)
            {
                add(&mut sink, flag.get() - group.start, raw);
            }
        }
        sink
    }
}

impl<'a> From<View<'a>> for ValueSource<'a> {
    fn from(view: View<'a>) -> Self {
        view.notice(None);
        Self { table: view.table, view: Some(view), is_global: false }
    }
}
