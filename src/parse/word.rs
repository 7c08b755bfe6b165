//! Words going in, and the words that come back.

use core::{ffi::CStr, fmt};

/// Text that need not be UTF-8: a string, bytes, a C string, or with `std` an `OsStr` or a path.
///
/// ```
/// use flagstone::Word;
/// assert_eq!(c"--trace".as_word(), "--trace".as_word());
/// ```
pub trait Word {
    /// Its bytes.
    fn as_word(&self) -> &[u8];
}

impl<T: Word + ?Sized> Word for &T {
    fn as_word(&self) -> &[u8] {
        T::as_word(self)
    }
}

macro_rules! words {
    ($($type:ty => |$word:ident| $bytes:expr,)*) => {$(
        impl Word for $type {
            #[inline]
            fn as_word(&self) -> &[u8] {
                let $word = self;
                $bytes
            }
        }
    )*};
}

words! {
    [u8] => |word| word,
    str => |word| word.as_bytes(),
    CStr => |word| word.to_bytes(),
}

#[cfg(feature = "alloc")]
words! {
    alloc::vec::Vec<u8> => |word| word,
    alloc::string::String => |word| word.as_bytes(),
}

#[cfg(feature = "std")]
words! {

    std::ffi::OsStr => |word| word.as_encoded_bytes(),
    std::ffi::OsString => |word| word.as_encoded_bytes(),
    std::path::Path => |word| word.as_os_str().as_encoded_bytes(),
    std::path::PathBuf => |word| word.as_os_str().as_encoded_bytes(),
}

/// Why a word came back. See [`Parser`](crate::Parser) for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestKind {
    /// It is not an option, or it follows the end of the options.
    Positional,
    /// It is an option that the registry lacks.
    Unknown,
    /// It is the `--` that ends the options.
    Separator,
}

/// A word that the parser did not use. See [`Parser`](crate::Parser) for an example.
#[derive(Clone, Copy)]
pub struct Rest<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) index: usize,
    pub(super) kind: RestKind,
}

impl<'a> Rest<'a> {
    /// The word, intact. From a string or a file, that is without its quotes.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Which word of its source it is, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Why it came back.
    pub fn kind(&self) -> RestKind {
        self.kind
    }
}

/// Leaves out the bytes, which may be part of a secret.
impl fmt::Debug for Rest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rest")
            .field("index", &self.index)
            .field("kind", &self.kind)
            .finish_non_exhaustive()
    }
}
