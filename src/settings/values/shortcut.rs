//! The values of a registry that has nothing to resolve: only scalars, and no rules or functions.
//!
//! The last entry about each flag then decides it. This takes a log that is as simple as that, and
//! leaves every other log, and every error, to the resolver.

use super::Values;
use super::shape::Shape;
use super::slots::Slots;
use crate::base::each;
use crate::resolve::callbacks::Callbacks;
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::settings::HasTable;
use crate::value::packing::{Codec, Place};

pub(crate) const fn applies_to<R: HasTable>() -> bool {
    each!(callbacks in R::CALLBACKS => {
        if !matches!(callbacks, Callbacks { computed: None, verify: None, run_checks: None, .. }) {
            return false;
        }
    });
    R::TABLE.get().graph.rules.is_empty()
        && R::TABLE.get().role(crate::meta::Role::ProcessingMode).is_none()
        && <R::Shape as Shape>::Slots::LEN == 0
}

impl<R: HasTable> Values<R> {
    #[inline]
    pub(crate) fn straight_from(entries: &[Entry]) -> Option<Self> {
        let mut values = Self::declared();
        write(entries, R::Shape::PLACES, values.bytes.as_mut())?;
        Some(values)
    }
}

#[inline]
fn write(entries: &[Entry], places: &[Place], bytes: &mut [u8]) -> Option<()> {
    let mut rank = Origin::Default;
    for entry in entries {
        let place = places.get(entry.flag.get())?;
        if entry.action != Action::Set || entry.mark.origin < rank {
            return None;
        }
        rank = entry.mark.origin;
        match place.packing.codec {
            _ if place.write_switch(bytes, entry.bits) => {}
            Codec::Absent | Codec::Wide => return None,
            _ => place.write_bits(bytes, entry.bits),
        }
    }
    Some(())
}
