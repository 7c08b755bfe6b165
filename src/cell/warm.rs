//! Keeps the statics that every start-up writes from costing a page fault.

use core::ops::Deref;

/// A static that is not all zeros. The linker then puts it on the page of data that the loader has
/// written already, and not among large zeroed statics.
pub(crate) struct Warm<T> {
    value: T,
    /// Without `std` there may be no pages, and data would take flash.
    #[cfg(feature = "std")]
    _byte: u8,
}

impl<T> Warm<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self {
            value,
            #[cfg(feature = "std")]
            _byte: 1,
        }
    }
}

impl<T> Deref for Warm<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
