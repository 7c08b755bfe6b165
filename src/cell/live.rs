//! Live values that are wider than a word. They are replaced, so they can only be lent.

use super::{Lock, Record};

#[cfg(feature = "std")]
type Bytes<const CAPACITY: usize> = std::sync::Arc<[u8]>;
#[cfg(not(feature = "std"))]
type Bytes<const CAPACITY: usize> = arrayvec::ArrayVec<u8, CAPACITY>;

#[derive(Clone)]
enum Held<const CAPACITY: usize> {
    Default,
    Unset,
    Bytes(Bytes<CAPACITY>),
}

/// A group's wide live values. `CAPACITY` bounds each one when there is no heap.
#[doc(hidden)]
pub struct LiveTexts<const COUNT: usize, const CAPACITY: usize>([Lock<Held<CAPACITY>>; COUNT]);

impl<const COUNT: usize, const CAPACITY: usize> LiveTexts<COUNT, CAPACITY> {
    /// Every value at its default.
    #[expect(clippy::new_without_default, reason = "only made in a static")]
    pub const fn new() -> Self {
        Self([const { Lock::new(Held::Default) }; COUNT])
    }

    /// The same values without the const generics, if there are any.
    pub const fn lender(&'static self) -> Option<&'static dyn Lender> {
        if COUNT == 0 { None } else { Some(self) }
    }
}

/// [`LiveTexts`] as a trait object.
#[doc(hidden)]
pub trait Lender: Sync {
    fn capacity(&self) -> usize;
    /// Replaces a value with one that is within the capacity; `None` inside means unset.
    fn replace(&self, slot: usize, value: Option<&[u8]>);
    /// Calls `reader` with the value, or with `None` for the default. No lock is held meanwhile.
    fn lend(&self, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>));
}

impl<const COUNT: usize, const CAPACITY: usize> Lender for LiveTexts<COUNT, CAPACITY> {
    fn capacity(&self) -> usize {
        if cfg!(feature = "std") { usize::MAX } else { CAPACITY }
    }

    fn replace(&self, slot: usize, value: Option<&[u8]>) {
        let new = value.map_or(Held::Unset, |bytes| Held::Bytes(bytes.iter().copied().collect()));
        // The old value is freed after the lock is released, in case the allocator reads flags.
        let _old = core::mem::replace(&mut *self.0[slot].lock(), new);
    }

    fn lend(&self, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>)) {
        let held = self.0[slot].lock().clone();
        reader(match &held {
            Held::Default => None,
            Held::Unset => Some(Record::Unset),
            Held::Bytes(bytes) => Some(Record::Bytes(bytes)),
        });
    }
}
