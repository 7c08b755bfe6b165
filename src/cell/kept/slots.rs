//! An array of shared values, in which an object is read with one load.
//!
//! The type of each object is checked against a constant as it is put in. A read checks its own type
//! against that constant, which the compiler works out, and so nothing is left to check at run time.

use super::{Kept, KeptRef};
use alloc::sync::Arc;
use core::any::{Any, TypeId};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ptr;

/// A type, in a form that const code can hold.
#[derive(Clone, Copy)]
pub struct Tag(fn() -> TypeId);

impl Tag {
    pub(crate) const fn of<T: Any>() -> Self {
        Self(TypeId::of::<T>)
    }
}

/// For each slot, the type of the object that it always holds, if there is one.
pub trait Tags {
    const TAGS: &'static [Option<Tag>];
}

/// The index of a slot, as a type.
pub trait Position {
    const INDEX: usize;
}

#[derive(Clone)]
struct ObjectSlot {
    kept: Option<Arc<Kept>>,
    /// If the slot has a tag, the object in `kept`, which is of that type.
    object: *const (),
}

// SAFETY: the pointer is a shared borrow of what the `Arc` owns, and that is `Send` and `Sync`.
unsafe impl Send for ObjectSlot {}
// SAFETY: as for `Send`.
unsafe impl Sync for ObjectSlot {}

pub struct ObjectSlots<K, const LEN: usize>([ObjectSlot; LEN], PhantomData<fn() -> K>);

impl<K: Tags, const LEN: usize> ObjectSlots<K, LEN> {
    /// Takes the value of each slot in turn from `next`.
    ///
    /// # Panics
    ///
    /// If one is not of the type that its tag gives.
    pub(crate) fn new(next: &mut dyn FnMut() -> Option<Arc<Kept>>) -> Self {
        Self(core::array::from_fn(|index| ObjectSlot::new(next(), K::TAGS[index])), PhantomData)
    }

    #[inline(always)]
    pub(crate) fn lend<P: Position>(&self) -> Lent<'_> {
        let tag = const { if P::INDEX < LEN { K::TAGS[P::INDEX] } else { None } };
        Lent { slot: &self.0[P::INDEX], tag }
    }
}

impl<K, const LEN: usize> ObjectSlots<K, LEN> {
    pub(crate) fn get(&self, index: usize) -> Option<KeptRef<'_>> {
        self.0[index].get()
    }
}

impl ObjectSlot {
    #[inline]
    fn new(kept: Option<Arc<Kept>>, tag: Option<Tag>) -> Self {
        let object = tag.map_or(ptr::null(), |Tag(wanted)| {
            let object = kept.as_ref().and_then(|kept| kept.lend().any());
            let object = object.filter(|object| (**object).type_id() == wanted());
            ptr::from_ref(object.expect("a flag is declared with text that it cannot parse")).cast()
        });
        Self { kept, object }
    }

    #[inline]
    fn get(&self) -> Option<KeptRef<'_>> {
        self.kept.as_deref().map(Kept::lend)
    }
}

impl<K, const LEN: usize> Clone for ObjectSlots<K, LEN> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<K, const LEN: usize> PartialEq for ObjectSlots<K, LEN> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(left, right)| match (left.get(), right.get()) {
            (Some(left), Some(right)) => left.equals(right),
            (left, right) => left.is_none() && right.is_none(),
        })
    }
}

impl<K, const LEN: usize> Hash for ObjectSlots<K, LEN> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|slot| state.write_u64(slot.get().map_or(0, KeptRef::digest)));
    }
}

/// One slot, with its tag.
#[derive(Clone, Copy)]
pub struct Lent<'a> {
    slot: &'a ObjectSlot,
    tag: Option<Tag>,
}

impl<'a> Lent<'a> {
    #[inline(always)]
    pub(crate) fn kept(self) -> Option<KeptRef<'a>> {
        self.slot.get()
    }

    /// The object, if the slot's tag is that of `T`.
    #[inline(always)]
    pub(crate) fn object<T: Any>(self) -> Option<&'a T> {
        let is_t = self.tag.is_some_and(|Tag(tagged)| tagged() == TypeId::of::<T>());
        // SAFETY: `ObjectSlot::new` has checked the object against the same tag, whose function is
        // pure. The slot's `Arc` keeps the object alive, and nothing changes it.
        is_t.then(|| unsafe { &*self.slot.object.cast() })
    }
}
