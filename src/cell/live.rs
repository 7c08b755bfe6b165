//! Live values that are wider than a word. They are replaced, so they can only be lent.

use super::lock::Level;
use super::{Lock, Record};
use arrayvec::ArrayVec;

#[derive(Clone)]
enum Held<const CAPACITY: usize> {
    Default,
    Unset,
    Short(ArrayVec<u8, CAPACITY>),
    #[cfg(feature = "std")]
    Long(std::sync::Arc<[u8]>),
}

impl<const CAPACITY: usize> Held<CAPACITY> {
    fn new(value: Option<&[u8]>) -> Self {
        match value {
            None => Self::Unset,
            #[cfg(feature = "std")]
            Some(bytes) if bytes.len() > CAPACITY => Self::Long(bytes.into()),
            Some(bytes) => Self::Short(bytes.iter().copied().collect()),
        }
    }
}

/// A group's wide live values. One that is longer than `CAPACITY` needs a heap.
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
        let new = Held::new(value);
        // The old value is freed after the lock is released, in case the allocator reads flags.
        let _old = core::mem::replace(&mut *self.0[slot].lock_at(Level::Leaf), new);
    }

    fn lend(&self, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>)) {
        let held = self.0[slot].lock_at(Level::Leaf).clone();
        reader(match &held {
            Held::Default => None,
            Held::Unset => Some(Record::Unset),
            Held::Short(bytes) => Some(Record::Bytes(bytes)),
            #[cfg(feature = "std")]
            Held::Long(bytes) => Some(Record::Bytes(bytes)),
        });
    }
}
