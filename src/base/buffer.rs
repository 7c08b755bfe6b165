//! One object-safe face for fixed and growing vectors, so that the code above is compiled once.

use arrayvec::ArrayVec;
use core::fmt;

/// A buffer of fixed capacity has no room left.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// Something that goes with the items of a buffer.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub type Attachment = alloc::sync::Arc<dyn core::any::Any + Send + Sync>;

/// A vector that may refuse to grow.
#[doc(hidden)]
pub trait Buffer<T> {
    fn items(&self) -> &[T];
    fn items_mut(&mut self) -> &mut [T];
    fn add(&mut self, item: T) -> Result<(), Full>;
    fn append(&mut self, items: &[T]) -> Result<(), Full>;
    fn cut_to(&mut self, len: usize);

    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    fn attachment(&self) -> Option<&Attachment> {
        None
    }

    /// The place for an attachment, if this buffer has one.
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    fn attachment_mut(&mut self) -> Option<&mut Option<Attachment>> {
        None
    }
}

impl dyn Buffer<u8> + '_ {
    pub(crate) fn append_zeros(&mut self, len: usize) -> Result<(), Full> {
        const ZEROS: [u8; 64] = [0; 64];
        (0..len)
            .step_by(ZEROS.len())
            .try_for_each(|done| self.append(&ZEROS[..ZEROS.len().min(len - done)]))
    }
}

impl<T: Copy, const N: usize> Buffer<T> for ArrayVec<T, N> {
    fn items(&self) -> &[T] {
        self
    }
    fn items_mut(&mut self) -> &mut [T] {
        self
    }
    fn add(&mut self, item: T) -> Result<(), Full> {
        self.try_push(item).map_err(|_| Full)
    }
    fn append(&mut self, items: &[T]) -> Result<(), Full> {
        self.try_extend_from_slice(items).map_err(|_| Full)
    }
    fn cut_to(&mut self, len: usize) {
        self.truncate(len);
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy, const N: usize> Buffer<T> for smallvec::SmallVec<[T; N]> {
    fn items(&self) -> &[T] {
        self.as_slice()
    }
    fn items_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
    fn add(&mut self, item: T) -> Result<(), Full> {
        // Growing is left to another function, so that this one saves no registers.
        if self.len() == self.capacity() {
            return Buffer::append(self, &[item]);
        }
        self.push(item);
        Ok(())
    }
    #[inline(never)]
    fn append(&mut self, items: &[T]) -> Result<(), Full> {
        // Spans hold 31-bit offsets.
        if self.len() + items.len() > i32::MAX as usize {
            return Err(Full);
        }
        self.extend_from_slice(items);
        Ok(())
    }
    fn cut_to(&mut self, len: usize) {
        smallvec::SmallVec::truncate(self, len);
    }
}

impl fmt::Write for dyn Buffer<u8> + '_ {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.append(text.as_bytes()).map_err(|Full| fmt::Error)
    }
}
