//! A value that the compiler does not look into.

/// A `T` for use in a `const`. The compiler validates all that each constant can reach, and would
/// otherwise walk a group's declarations again for every constant that leads to them. It leaves a
/// union alone.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub union Opaque<T: Copy> {
    value: T,
}

impl<T: Copy> Opaque<T> {
    pub const fn new(value: T) -> Self {
        Self { value }
    }

    #[inline(always)]
    pub const fn get(&self) -> &T {
        // SAFETY: there is one field, so it is the one that was written.
        unsafe { &self.value }
    }

    #[inline(always)]
    pub(crate) const fn into_inner(self) -> T {
        // SAFETY: as in `get`.
        unsafe { self.value }
    }

    pub(crate) const fn get_mut(&mut self) -> &mut T {
        // SAFETY: as in `get`.
        unsafe { &mut self.value }
    }
}

impl<T: Copy> core::ops::Deref for Opaque<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.get()
    }
}
