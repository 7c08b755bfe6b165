//! A default that a declaration writes either as text or as a value.

use super::Object;
use core::mem::transmute_copy;

/// A default that is a value. Const code cannot find its text, so `lend` does that when it is asked.
#[derive(Clone, Copy)]
pub struct DeclaredValue {
    pub(crate) object: &'static dyn Object,
    pub(crate) lend: fn(&'static dyn Object) -> super::KeptRef<'static>,
    /// Is a pointer so that a fingerprint links it only where there is such a default.
    pub(crate) digest: fn(super::KeptRef<'_>) -> u64,
}

impl DeclaredValue {
    pub(crate) fn digest(self) -> u64 {
        (self.digest)(self.get())
    }

    pub(crate) fn get(self) -> super::KeptRef<'static> {
        (self.lend)(self.object)
    }
}

/// `str` or `T`, which const code has no other way to tell apart.
///
/// # Safety
///
/// The type is `str` if `IS_TEXT`, and otherwise `T`.
#[diagnostic::on_unimplemented(message = "the default is neither text nor a reference to a `{T}`")]
pub unsafe trait TextOr<T> {
    const IS_TEXT: bool;
}

// SAFETY: it is `str`.
unsafe impl<T> TextOr<T> for str {
    const IS_TEXT: bool = true;
}

// SAFETY: it is `T`.
unsafe impl<T> TextOr<T> for T {
    const IS_TEXT: bool = false;
}

pub const fn text_or<T, Either: TextOr<T> + ?Sized>(
    either: &'static Either,
) -> Result<&'static str, &'static T> {
    // SAFETY: by the contract of `TextOr`, each copy is to the type that it is from.
    unsafe {
        if Either::IS_TEXT { Ok(transmute_copy(&either)) } else { Err(transmute_copy(&either)) }
    }
}
