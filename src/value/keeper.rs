//! How code that knows no types finds the object that goes with a `Parsed` flag's text.

use super::{Raw, Type};
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use crate::base::buffer::Attachment;
use crate::base::buffer::{Buffer, Full};
use crate::base::bytes;
use crate::cell::kept::KeptRef;
use core::fmt;

/// Marks text that does not parse to the value that it stands for. By itself it stands for a
/// default that is a value. Unicode keeps this code point for a program's inner use.
pub(crate) const OPAQUE: &str = "\u{ffff}";

/// What there is to show of the text of a `Parsed` value.
pub(crate) fn without_mark(text: &[u8]) -> &[u8] {
    let mark = text.windows(OPAQUE.len()).position(|part| bytes::equal(part, OPAQUE.as_bytes()));
    &text[..mark.unwrap_or(text.len())]
}

/// The objects of a store. Without a heap it has no size.
#[derive(Clone, Copy)]
pub struct KeptSet<'a> {
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    objects: Option<&'a Attachment>,
    store: core::marker::PhantomData<&'a ()>,
}

impl<'a> KeptSet<'a> {
    pub(crate) const NONE: Self = Self {
        #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
        objects: None,
        store: core::marker::PhantomData,
    };

    /// Those of the store that has this text.
    #[inline(always)]
    pub(crate) fn of(_text: &'a (impl Buffer<u8> + ?Sized)) -> Self {
        Self {
            #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
            objects: _text.attachment(),
            ..Self::NONE
        }
    }

    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    pub(super) fn attachment(self) -> Option<&'a Attachment> {
        self.objects
    }

    /// Gives them all to a store that has been given the same text.
    #[inline]
    pub(crate) fn share_with(self, _text: &mut dyn Buffer<u8>) {
        #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
        if let Some(own) = self.attachment()
            && let Some(theirs) = _text.attachment_mut()
        {
            *theirs = Some(own.clone());
        }
    }
}

/// The object for some text, from a store or else as a declaration has written it.
type Find = for<'a> fn(&Type, KeptSet<'a>, &[u8]) -> Option<KeptRef<'a>>;

/// The functions of one `Parsed<T>`. Only its [`Type`] leads to them, so no other program has them.
pub(crate) struct Keeper {
    pub(super) find: Find,

    /// Makes one object of the packed items that a store's text has from some offset on.
    pub(super) join: fn(&Type, &mut dyn Buffer<u8>, usize),
}

impl fmt::Debug for Keeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Keeper")
    }
}

impl Type {
    /// The functions for its objects, if it has any.
    #[inline(always)]
    pub(crate) const fn keeper(&self) -> Option<&'static Keeper> {
        #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
        return self.keeper;
        #[cfg(not(all(feature = "alloc", target_has_atomic = "ptr")))]
        return None;
    }

    /// A value of this type by its text, with its object if it has one.
    #[inline]
    pub(crate) fn find<'a>(&self, store: KeptSet<'a>, text: &'a [u8]) -> Raw<'a> {
        let find = |keeper: &Keeper| (keeper.find)(self, store, text);

        self.keeper().and_then(find).map_or(Raw::Bytes(text), Raw::Kept)
    }

    /// Makes one value of the items that `text` has from `start` on: a map is sorted, and any
    /// objects are joined.
    #[inline]
    pub(crate) fn finish_list(&self, text: &mut dyn Buffer<u8>, start: usize) -> Result<(), Full> {
        if let Some(map) = self.map {
            (map.sort)(text, start)?;
        }
        if let Some(keeper) = self.keeper() {
            (keeper.join)(self, text, start);
        }
        Ok(())
    }
}
