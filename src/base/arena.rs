//! Copies of bytes that all stay valid while more are added.

use core::cell::Cell;

/// Keeps bytes in memory that it has borrowed. With a heap it never fills up.
pub(crate) struct Arena<'a> {
    room: Cell<&'a mut [u8]>,
    #[cfg(feature = "alloc")]
    overflow: Chain,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(room: &'a mut [u8]) -> Self {
        Self {
            room: Cell::new(room),
            #[cfg(feature = "alloc")]
            overflow: Chain::default(),
        }
    }

    pub(crate) fn keep(&self, bytes: &[u8]) -> Option<&[u8]> {
        let room = self.room.take();
        if bytes.len() <= room.len() {
            let (copy, rest) = room.split_at_mut(bytes.len());
            copy.copy_from_slice(bytes);
            self.room.set(rest);
            return Some(copy);
        }
        self.room.set(room);
        #[cfg(feature = "alloc")]
        return Some(self.overflow.keep(bytes));
        #[cfg(not(feature = "alloc"))]
        None
    }
}

/// A list that grows at its end through a shared reference.
#[cfg(feature = "alloc")]
#[derive(Default)]
struct Chain(core::cell::OnceCell<alloc::boxed::Box<(alloc::vec::Vec<u8>, Chain)>>);

#[cfg(feature = "alloc")]
impl Chain {
    fn keep(mut self: &Self, bytes: &[u8]) -> &[u8] {
        loop {
            let (held, rest) = &**self.0.get_or_init(|| (bytes.into(), Self::default()).into());
            if held == bytes {
                return held;
            }
            self = rest;
        }
    }
}
