//! A value on the heap that sets share: its text, and the object that the text stands for.
//!
//! The text is what rules compare, fingerprints hash and exports write. The object is what a read
//! gives. A build without a heap has the same names, from `absent`, and no such values.

mod declared;
mod slots;

pub use declared::{DeclaredValue, TextOr, text_or};
pub use slots::{Lent, ObjectSlots, Position, Tag, Tags};

use crate::base::buffer::Buffer;
use crate::base::bytes::{mix, mix_bytes};
use alloc::string::{String, ToString};
use alloc::sync::{Arc, Weak};
use alloc::{boxed::Box, format, vec::Vec};
use core::any::{Any, TypeId};
use core::cell::OnceCell;
use core::fmt::{Debug, Display};
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::str::FromStr;

/// A program's own value, without its type.
pub trait Object: Any + Debug + Display + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn is_parsed_from(&self, text: &str) -> bool;
}

impl<T: Any + Debug + Display + FromStr + PartialEq + Send + Sync> Object for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn is_parsed_from(&self, text: &str) -> bool {
        text.parse().is_ok_and(|parsed: T| parsed == *self)
    }
}

/// What a value has beside its text.
pub(crate) enum Content {
    Nothing,
    Owned(Box<dyn Object>),
    Declared(&'static dyn Object),
    Items(Vec<Arc<Kept>>),
}

/// Adds a value to those that a store keeps. It is a pointer so that only a program that has
/// objects links the code.
pub(crate) type Attach = fn(&Kept, &mut dyn Buffer<u8>);

pub struct Kept {
    /// Is checked for UTF-8 once, so that no read has to.
    text: Result<String, Vec<u8>>,
    content: Content,
    /// Tells apart the values of different types that have the same text.
    pub(crate) kind: TypeId,
    attach: Attach,
    digest: spin::Once<u64>,
    this: Weak<Self>,
}

// It never changes once it is made.
impl UnwindSafe for Kept {}
impl RefUnwindSafe for Kept {}

impl Kept {
    #[inline]
    pub(crate) fn new(kind: TypeId, text: Vec<u8>, content: Content, attach: Attach) -> Arc<Self> {
        let text = String::from_utf8(text).map_err(|error| error.into_bytes());
        let digest = spin::Once::new();
        Arc::new_cyclic(|this| Self { text, content, kind, attach, digest, this: this.clone() })
    }

    /// Text or bytes that stand for themselves.
    #[inline]
    pub(crate) fn plain(text: &[u8]) -> Arc<Self> {
        Self::new(TypeId::of::<[u8]>(), text.into(), Content::Nothing, |_, _| {})
    }

    pub(crate) fn lend(&self) -> KeptRef<'_> {
        KeptRef(self)
    }
}

#[derive(Clone, Copy)]
pub struct KeptRef<'a>(&'a Kept);

impl<'a> KeptRef<'a> {
    #[inline]
    pub(crate) const fn bytes(self) -> &'a [u8] {
        match &self.0.text {
            Ok(text) => text.as_bytes(),
            Err(bytes) => bytes.as_slice(),
        }
    }

    #[inline]
    pub(crate) fn text(self) -> Option<&'a str> {
        self.0.text.as_deref().ok()
    }

    #[inline]
    fn object(self) -> Option<&'a dyn Object> {
        match &self.0.content {
            Content::Owned(object) => Some(&**object),
            Content::Declared(object) => Some(*object),
            Content::Nothing | Content::Items(_) => None,
        }
    }

    #[inline]
    pub(crate) fn any(self) -> Option<&'a dyn Any> {
        self.object().map(|object| object as _)
    }

    /// The item at `index`, if this is a list of objects.
    #[inline]
    pub(crate) fn item(self, index: usize) -> Option<Self> {
        let Content::Items(items) = &self.0.content else { return None };
        items.get(index).map(|item| item.lend())
    }

    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| self.item(index))
    }

    pub(crate) fn share(self) -> Arc<Kept> {
        self.0.this.upgrade().expect("a value that is lent has an owner")
    }

    /// Keeps it for as long as the program runs.
    pub(crate) fn leak(self) -> KeptRef<'static> {
        // SAFETY: the count that `into_raw` holds is never given back.
        KeptRef(unsafe { &*Arc::into_raw(self.share()) })
    }

    /// Lets the store that has this text, at its end, find the object.
    pub(crate) fn attach_to(self, text: &mut dyn Buffer<u8>) {
        (self.0.attach)(self.0, text);
    }

    /// Whether two values of one flag are equal, however each was spelt.
    #[inline]
    pub(crate) fn equals(self, other: Self) -> bool {
        match (self.object(), other.any(), &self.0.content) {
            _ if core::ptr::eq(self.0, other.0) || self.bytes() == other.bytes() => true,
            (Some(object), Some(other), _) => object.equals(other),
            (_, _, Content::Items(items)) => {
                items.len() == other.items().count()
                    && self.items().zip(other.items()).all(|(item, other)| item.equals(other))
            }
            _ => false,
        }
    }

    /// A hash that is the same on every target, and for all values that are [equal](Self::equals).
    #[inline]
    pub(crate) fn digest(self) -> u64 {
        if let Some(digest) = self.0.digest.get() {
            return *digest;
        }
        let digest = match (self.object(), &self.0.content) {
            (Some(object), _) => match object.to_string() {
                text if object.is_parsed_from(&text) => mix_bytes(0, text.as_bytes()),
                text => mix_bytes(1, format!("{text}{object:?}").as_bytes()),
            },
            (_, Content::Items(_)) => self.items().map(Self::digest).fold(2, mix),
            _ => mix_bytes(0, self.bytes()),
        };
        *self.0.digest.call_once(|| digest)
    }
}

/// Values that all stay valid while more are added.
#[derive(Default)]
pub(crate) struct Holder(OnceCell<Box<(Arc<Kept>, Holder)>>);

impl Holder {
    pub(crate) fn hold<'a>(mut self: &'a Self, value: KeptRef<'_>) -> KeptRef<'a> {
        loop {
            let (held, rest) = &**self.0.get_or_init(|| (value.share(), Self::default()).into());
            if core::ptr::eq(&**held, value.0) {
                return held.lend();
            }
            self = rest;
        }
    }
}
