//! Live values that are wider than a word. They are replaced, so they can only be lent.
//!
//! A short one is held in place, and each reader makes a copy. A long one, and one that comes with
//! an object, is shared on the heap. No reader waits for a writer.

use super::Record;
use super::short::{Glimpse, Scratch, Short};
#[cfg(feature = "std")]
use super::swap::{self, Swap};
use core::any::Any;
#[cfg(feature = "std")]
use std::{boxed::Box, sync::Arc};

/// What a value's text has been parsed to.
type AnyObject = dyn Any + Send + Sync;

/// A value on the heap.
#[cfg(feature = "std")]
struct Long {
    /// Is checked for UTF-8 once, so that no read has to.
    text: Result<Box<str>, Box<[u8]>>,
    object: Option<Arc<AnyObject>>,
}

#[cfg(feature = "std")]
impl Long {
    fn new(bytes: &[u8], object: Option<Arc<AnyObject>>) -> Self {
        Self { text: core::str::from_utf8(bytes).map(Box::from).map_err(|_| bytes.into()), object }
    }

    #[inline]
    fn record(&self) -> Record<'_> {
        match &self.text {
            Ok(text) => Record::Text(text),
            Err(bytes) => Record::Bytes(bytes),
        }
    }
}

/// The value of one flag.
struct LiveValue<const CAPACITY: usize> {
    short: Short<CAPACITY>,
    #[cfg(feature = "std")]
    long: Swap<Long>,
}

impl<const CAPACITY: usize> LiveValue<CAPACITY> {
    const fn new() -> Self {
        Self {
            short: Short::new(),
            #[cfg(feature = "std")]
            long: Swap::new(),
        }
    }

    fn hold_short(&self, value: Option<&[u8]>) {
        self.short.write(Some(Record::new(value)));
        #[cfg(feature = "std")]
        self.long.replace(None);
    }

    #[cfg(feature = "std")]
    fn hold_long(&self, long: Long) {
        let _old = self.long.replace(Some(long));
        self.short.write(None);
    }

    #[inline]
    fn lend(&self, reader: impl FnOnce(Option<Record<'_>>, Option<&AnyObject>)) {
        #[cfg(feature = "std")]
        swap::note_read();
        let mut scratch = Scratch::new();
        loop {
            match self.short.read(&mut scratch) {
                Glimpse::Nothing => return reader(None, None),
                Glimpse::Here(record) => return reader(Some(record), None),
                #[cfg(feature = "std")]
                Glimpse::Elsewhere(version) => {
                    if let Some(long) = &*self.long.load()
                        && self.short.is_at(version)
                    {
                        return reader(Some(long.record()), long.object.as_deref());
                    }
                }
                #[cfg(not(feature = "std"))]
                Glimpse::Elsewhere(_version) => {}
            }
        }
    }
}

/// A group's wide live values. One that is longer than `CAPACITY` needs a heap.
#[doc(hidden)]
pub struct LiveTexts<const COUNT: usize, const CAPACITY: usize>([LiveValue<CAPACITY>; COUNT]);

impl<const COUNT: usize, const CAPACITY: usize> LiveTexts<COUNT, CAPACITY> {
    /// Every value at its default.
    #[expect(clippy::new_without_default, reason = "only made in a static")]
    pub const fn new() -> Self {
        Self([const { LiveValue::new() }; COUNT])
    }

    /// The same values without the const generics, if there are any.
    pub const fn lender(&'static self) -> Option<&'static dyn Lender> {
        if COUNT == 0 { None } else { Some(self) }
    }
}

/// [`LiveTexts`] as a trait object. Only the holder of the `Writer` replaces values.
#[doc(hidden)]
pub trait Lender: Sync {
    fn capacity(&self) -> usize;
    /// Replaces a value with one that is within the capacity; `None` inside means unset.
    fn replace(&self, slot: usize, value: Option<&[u8]>);
    /// Calls `reader` with the value, or with `None` for the default. No lock is held meanwhile.
    fn lend(&self, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>));
    /// Replaces a value with `bytes` and the object that they stand for.
    #[cfg(feature = "std")]
    fn replace_with_object(&self, slot: usize, bytes: &[u8], object: Arc<AnyObject>);
    /// As `lend`, and gives the object too if the value came with one.
    #[cfg(feature = "std")]
    fn lend_with_object(&self, slot: usize, reader: &mut ObjectReader<'_>);
}

#[cfg(feature = "std")]
type ObjectReader<'a> = dyn FnMut(Option<Record<'_>>, Option<&AnyObject>) + 'a;

impl<const COUNT: usize, const CAPACITY: usize> Lender for LiveTexts<COUNT, CAPACITY> {
    fn capacity(&self) -> usize {
        if cfg!(feature = "std") { usize::MAX } else { CAPACITY }
    }

    fn replace(&self, slot: usize, value: Option<&[u8]>) {
        match value {
            #[cfg(feature = "std")]
            Some(bytes) if bytes.len() > CAPACITY => self.0[slot].hold_long(Long::new(bytes, None)),
            _ => self.0[slot].hold_short(value),
        }
    }

    #[inline]
    fn lend(&self, slot: usize, reader: &mut dyn FnMut(Option<Record<'_>>)) {
        self.0[slot].lend(|record, _| reader(record));
    }

    #[cfg(feature = "std")]
    fn replace_with_object(&self, slot: usize, bytes: &[u8], object: Arc<AnyObject>) {
        self.0[slot].hold_long(Long::new(bytes, Some(object)));
    }

    #[cfg(feature = "std")]
    #[inline]
    fn lend_with_object(&self, slot: usize, reader: &mut ObjectReader<'_>) {
        self.0[slot].lend(reader);
    }
}
