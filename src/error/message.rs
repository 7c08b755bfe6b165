//! The owned text of an error.
//!
//! With `std` it grows, in memory that is not the heap's, so that an allocator can be told about
//! its own bad options. Without `std` it has a fixed size, and without `messages` none.

use core::fmt::{self, Write};

#[derive(Clone)]
pub(crate) struct Message(storage::Bytes);

impl Message {
    pub(crate) const fn empty() -> Self {
        Self(storage::EMPTY)
    }

    #[cold]
    #[cfg_attr(feature = "messages", inline(never))]
    pub(crate) fn new(text: fmt::Arguments<'_>) -> Self {
        let mut message = Self::empty();
        message.add(text);
        message
    }

    pub(crate) fn add(&mut self, text: fmt::Arguments<'_>) {
        if cfg!(feature = "messages") {
            // Only a lack of room fails, and the message then ends early.
            let _ = self.write_fmt(text);
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        crate::base::bytes::text(&self.0)
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        storage::append(&mut self.0, text.as_bytes()).ok_or(fmt::Error)
    }
}

#[cfg(feature = "std")]
mod storage {
    use crate::cell::{BLOCK_BYTES, Blocks};
    use allocator_api2::vec::Vec;

    pub(super) type Bytes = Vec<u8, Blocks>;
    pub(super) const EMPTY: Bytes = Vec::new_in(Blocks);

    pub(super) fn append(bytes: &mut Bytes, text: &[u8]) -> Option<()> {
        let least = if bytes.capacity() == 0 { BLOCK_BYTES } else { 0 };
        bytes.try_reserve(text.len().max(least)).ok()?;
        // `extend_from_slice` would link the code to panic for want of room.
        text.iter().try_for_each(|&byte| bytes.push_within_capacity(byte).ok())
    }
}

#[cfg(all(feature = "messages", not(feature = "std")))]
mod storage {
    pub type Bytes = arrayvec::ArrayVec<u8, 256>;
    pub const EMPTY: Bytes = Bytes::new_const();

    pub fn append(bytes: &mut Bytes, text: &[u8]) -> Option<()> {
        const CUT: &[u8] = b"...";
        if bytes.remaining_capacity() >= text.len() + CUT.len() {
            return bytes.try_extend_from_slice(text).ok();
        }
        if !bytes.ends_with(CUT) {
            let _ = bytes.try_extend_from_slice(CUT);
        }
        None
    }
}

#[cfg(not(feature = "messages"))]
mod storage {
    pub type Bytes = [u8; 0];
    pub const EMPTY: Bytes = [];

    pub fn append(_: &mut Bytes, _: &[u8]) -> Option<()> {
        None
    }
}

/// What an error knows. With `std` it is behind a pointer, so that a `Result` fits in a register
/// and each `?` takes a few bytes of code.
#[derive(Clone)]
pub(crate) struct Held<T>(
    #[cfg(feature = "std")] allocator_api2::boxed::Box<T, crate::cell::Blocks>,
    #[cfg(not(feature = "std"))] T,
);

impl<T> Held<T> {
    #[inline]
    pub(super) fn new(value: T) -> Self {
        #[cfg(feature = "std")]
        let value = allocator_api2::boxed::Box::new_in(value, crate::cell::Blocks);
        Self(value)
    }
}

impl<T> core::ops::Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> core::ops::DerefMut for Held<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
