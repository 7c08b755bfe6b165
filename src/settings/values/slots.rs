//! The part of a [`Values`](super::Values) that is on the heap, which most sets do not have.

use super::shape::{Field, Packed};
use crate::cell::kept::{Lent, Position};
use crate::value::Raw;
use core::hash::Hash;

/// Gives the flag and the value of each slot in turn.
pub(super) type SlotValues<'s, 'a> = &'s mut dyn Iterator<Item = (&'static Field, Raw<'a>)>;

pub trait Slots: Clone + PartialEq + Hash + Send + Sync {
    const LEN: usize;

    fn new(source: SlotValues<'_, '_>) -> Self;
    fn raw(&self, index: usize) -> Raw<'_>;
    fn lend<P: Position>(&self) -> Option<Lent<'_>>;
}

/// Picks the slots of a [`Packed`]. Without any, its values are `Copy`.
#[diagnostic::on_unimplemented(message = "values that hold text or lists need the `alloc` feature")]
pub trait HasSlots {
    type Slots: Slots;
}

impl<G, const FLAGS: usize, const BYTES: usize> HasSlots for Packed<G, FLAGS, BYTES, 0, false> {
    type Slots = ();
}

impl Slots for () {
    const LEN: usize = 0;

    #[inline(always)]
    fn new(_: SlotValues<'_, '_>) {}

    fn raw(&self, _: usize) -> Raw<'_> {
        Raw::Unset
    }

    fn lend<P: Position>(&self) -> Option<Lent<'_>> {
        None
    }
}

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod shared {
    use super::super::shape::Shape;
    use super::{Field, HasSlots, Lent, Packed, Position, Raw, SlotValues, Slots};
    use crate::cell::kept::{self, Kept, Tag, Tags};
    use crate::flag::Groups;
    use crate::value::KeptSet;
    use alloc::sync::Arc;
    use smallvec::SmallVec;

    impl<G: Groups, const FLAGS: usize, const BYTES: usize, const SLOTS: usize> HasSlots
        for Packed<G, FLAGS, BYTES, SLOTS, true>
    {
        type Slots = kept::ObjectSlots<Self, SLOTS>;
    }

    impl<G: Groups, const FLAGS: usize, const BYTES: usize, const SLOTS: usize> Tags
        for Packed<G, FLAGS, BYTES, SLOTS, true>
    {
        const TAGS: &'static [Option<Tag>] = <Self as Shape>::TAGS;
    }

    impl<K: Tags, const LEN: usize> Slots for kept::ObjectSlots<K, LEN> {
        const LEN: usize = LEN;

        fn new(source: SlotValues<'_, '_>) -> Self {
            Self::new(&mut || source.next().and_then(|(field, raw)| keep(field, raw)))
        }

        fn raw(&self, index: usize) -> Raw<'_> {
            self.get(index).into()
        }

        #[inline(always)]
        fn lend<P: Position>(&self) -> Option<Lent<'_>> {
            Some(self.lend::<P>())
        }
    }

    /// Shares a value, or else copies it in the one form that all which are equal to it have.
    #[inline]
    fn keep(field: &Field, raw: Raw<'_>) -> Option<Arc<Kept>> {
        let (kind, mut packed) = (field.object.kind(), SmallVec::<[u8; 64]>::new());
        let text = match raw {
            Raw::Kept(kept) => return Some(kept.share()),
            _ if kind.list => {
                field.object.pack_list(raw, &mut packed).ok()?;
                &packed
            }
            _ => raw.bytes()?,
        };
        Some(
            kind.find(KeptSet::NONE, text)
                .kept()
                .map_or_else(|| Kept::plain(text), |it| it.share()),
        )
    }
}

/// A registry with text must compile without a heap too. Only making its values does not.
#[cfg(not(all(feature = "alloc", target_has_atomic = "ptr")))]
mod heapless {
    use super::{HasSlots, Lent, Packed, Position, Raw, SlotValues, Slots};

    #[derive(Clone, PartialEq, Hash)]
    pub struct NeedsHeap<const LEN: usize>;

    impl<G, const FLAGS: usize, const BYTES: usize, const SLOTS: usize> HasSlots
        for Packed<G, FLAGS, BYTES, SLOTS, true>
    {
        type Slots = NeedsHeap<SLOTS>;
    }

    impl<const LEN: usize> Slots for NeedsHeap<LEN> {
        const LEN: usize = {
            assert!(
                LEN == 0,
                "values with text or lists need the `alloc` feature; keep the `Resolved`"
            );
            LEN
        };

        fn new(_: SlotValues<'_, '_>) -> Self {
            _ = <Self as Slots>::LEN;
            Self
        }

        fn raw(&self, _: usize) -> Raw<'_> {
            Raw::Unset
        }

        fn lend<P: Position>(&self) -> Option<Lent<'_>> {
            None
        }
    }
}
