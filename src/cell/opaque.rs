//! A reference that the compiler does not look behind.

/// A `&'static T` for use in a `const`. The compiler validates all that each constant can reach,
/// and would otherwise walk a group's declarations again for every list that holds the group.
pub struct Opaque<T: 'static>(*const T);

impl<T> Opaque<T> {
    pub const fn new(value: &'static T) -> Self {
        Self(value)
    }

    pub(crate) const fn get(self) -> &'static T {
        // SAFETY: the pointer was made from a `&'static T`.
        unsafe { &*self.0 }
    }
}

impl<T> Clone for Opaque<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Opaque<T> {}
