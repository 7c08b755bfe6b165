//! The owned text of an error.
//!
//! With `std` it grows on the system allocator and never the global one, so that a global
//! allocator can be told about its own bad options. Without `std` it has a fixed size, and without
//! `messages` none.

use core::fmt::{self, Write};

#[cfg(feature = "std")]
type Bytes = allocator_api2::vec::Vec<u8, allocator_api2::alloc::System>;
#[cfg(not(feature = "std"))]
type Bytes = arrayvec::ArrayVec<u8, { if cfg!(feature = "messages") { 256 } else { 0 } }>;

#[derive(Clone)]
pub(crate) struct Message(Bytes);

impl Message {
    pub(crate) const fn empty() -> Self {
        #[cfg(feature = "std")]
        return Self(Bytes::new_in(allocator_api2::alloc::System));
        #[cfg(not(feature = "std"))]
        return Self(Bytes::new_const());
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
            // Only a full buffer fails, and it has marked its own end.
            let _ = self.write_fmt(text);
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        super::bytes::text(&self.0)
    }
}

impl Write for Message {
    #[cfg(feature = "std")]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }

    #[cfg(not(feature = "std"))]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const CUT: &[u8] = b"...";
        if self.0.remaining_capacity() >= text.len() + CUT.len() {
            return self.0.try_extend_from_slice(text.as_bytes()).map_err(|_| fmt::Error);
        }
        if !self.0.ends_with(CUT) {
            let _ = self.0.try_extend_from_slice(CUT);
        }
        Err(fmt::Error)
    }
}
