//! A value whose type says nothing of what is in it.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// A `T` that very many constants hold. It must take `WORDS` times eight bytes, aligned to eight.
///
/// The compiler asks of each constant whether it holds a cell. It remembers the answer only for a
/// type with no references in it, and goes through all the fields of any other each time.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
#[doc(hidden)]
pub struct Erased<T, const WORDS: usize>(MaybeUninit<[u64; WORDS]>, PhantomData<T>);

/// The two views of one value.
union Either<T: Copy, const WORDS: usize> {
    value: T,
    erased: Erased<T, WORDS>,
}

impl<T: Copy, const WORDS: usize> Erased<T, WORDS> {
    const HAS_THE_LAYOUT_OF_T: () =
        assert!(size_of::<Self>() == size_of::<T>() && align_of::<Self>() == align_of::<T>());

    pub(crate) const fn new(value: T) -> Self {
        let () = Self::HAS_THE_LAYOUT_OF_T;
        // SAFETY: the two are of one size, and `MaybeUninit` takes any bytes.
        unsafe { Either { value }.erased }
    }

    pub(crate) const fn get(&self) -> &T {
        // SAFETY: only `new` makes one, from a `T`, whose layout it has.
        unsafe { &*(self as *const Self as *const T) }
    }

    pub(crate) const fn get_mut(&mut self) -> &mut T {
        // SAFETY: as in `get`.
        unsafe { &mut *(self as *mut Self as *mut T) }
    }

    /// The values of an array, without a step for each.
    pub(crate) const fn all<const N: usize>(items: &[Self; N]) -> &[T; N] {
        // SAFETY: as in `get`.
        unsafe { &*core::ptr::from_ref(items).cast() }
    }
}
