//! The names in `kept` for a build without a heap. No value has these types, so the compiler drops
//! all code that handles one.

use crate::base::buffer::Buffer;
use core::{any::Any, convert::Infallible, marker::PhantomData};

#[derive(Clone, Copy)]
pub struct KeptRef<'a>(Infallible, PhantomData<&'a ()>);

impl<'a> KeptRef<'a> {
    pub(crate) const fn bytes(self) -> &'a [u8] {
        match self.0 {}
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        match self.0 {}
    }

    pub(crate) fn any(self) -> Option<&'a dyn Any> {
        match self.0 {}
    }

    pub(crate) fn item(self, _: usize) -> Option<Self> {
        match self.0 {}
    }

    pub(crate) fn leak(self) -> KeptRef<'static> {
        match self.0 {}
    }

    pub(crate) fn attach_to(self, _: &mut dyn Buffer<u8>) {
        match self.0 {}
    }

    pub(crate) fn digest(self) -> u64 {
        match self.0 {}
    }
}

#[derive(Clone, Copy)]
pub struct DeclaredValue(Infallible);

impl DeclaredValue {
    pub(crate) fn digest(self) -> u64 {
        match self.0 {}
    }

    pub(crate) fn get(self) -> KeptRef<'static> {
        match self.0 {}
    }
}

#[derive(Clone, Copy)]
pub struct Lent<'a>(KeptRef<'a>);

impl<'a> Lent<'a> {
    pub(crate) fn kept(self) -> Option<KeptRef<'a>> {
        Some(self.0)
    }
}

#[derive(Clone, Copy)]
pub enum Tag {}

/// The index of a slot, as a type.
pub trait Position {
    #[allow(dead_code, reason = "only a slot on the heap is looked up")]
    const INDEX: usize;
}

#[derive(Default)]
pub(crate) struct Holder(());

impl Holder {
    pub(crate) fn hold(&self, value: KeptRef<'_>) -> KeptRef<'_> {
        match value.0 {}
    }
}
