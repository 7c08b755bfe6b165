//! Where a set of settings keeps its entries and its text.

use crate::base::buffer::Buffer;
use crate::rule::entry::Entry;
use arrayvec::ArrayVec;
use core::fmt;

/// The memory of a [`Settings`](crate::Settings): [`DefaultStore`], or [`Inline`], which has an
/// example. No other type can implement it.
pub trait Store: Clone + Send + Sync + 'static {
    #[doc(hidden)]
    const EMPTY: Self;
    #[doc(hidden)]
    fn parts(&self) -> (&[Entry], &[u8]);
    #[doc(hidden)]
    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>);
}

/// A store that never uses a heap. Going past either capacity is an error that names it.
///
/// `TEXT` is in bytes: for strings, paths and lists, and the names of files and variables. A list
/// that is given more than once needs its text twice. `SETTINGS` counts each time that a source
/// gives a flag; what the program sets again takes no more room.
///
/// ```
/// use flagstone::{Inline, Settings};
///
/// flagstone::flags! {
///     /// The console.
///     pub group Console;
///     /// The device to log to.
///     pub Device: &'static str = "uart0";
/// }
/// flagstone::registry!(pub Kernel: (Console));
///
/// let mut settings = Settings::<Kernel, Inline<8, 4>>::new();
/// settings.parse_str("--device=uart1")?;
/// assert!(settings.parse_str("--device=a-long-name").unwrap_err().to_string().contains("TEXT"));
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone)]
pub struct Inline<const TEXT: usize = 512, const SETTINGS: usize = 48> {
    entries: ArrayVec<Entry, SETTINGS>,
    text: ArrayVec<u8, TEXT>,
}

impl<const TEXT: usize, const SETTINGS: usize> Store for Inline<TEXT, SETTINGS> {
    const EMPTY: Self = Self { entries: ArrayVec::new_const(), text: ArrayVec::new_const() };

    fn parts(&self) -> (&[Entry], &[u8]) {
        (&self.entries, &self.text)
    }

    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>) {
        (&mut self.entries, &mut self.text)
    }
}

/// The store of a registry that names none. It is the same type with any features.
///
/// Without the `alloc` feature it holds what [`Inline`] does by default. With it, what does not fit
/// moves to the heap; with `std`, that is past 128 settings or 2 KiB of text.
/// The example of [`Settings`](crate::Settings) uses it.
#[derive(Clone)]
pub struct DefaultStore {
    entries: Vector<Entry, { if cfg!(feature = "std") { 128 } else { 48 } }>,
    text: Vector<u8, { if cfg!(feature = "std") { 2048 } else { 512 } }>,
}

#[cfg(feature = "alloc")]
type Vector<T, const INLINE: usize> = smallvec::SmallVec<[T; INLINE]>;
#[cfg(not(feature = "alloc"))]
type Vector<T, const INLINE: usize> = ArrayVec<T, INLINE>;

impl Store for DefaultStore {
    const EMPTY: Self = Self { entries: Vector::new_const(), text: Vector::new_const() };

    fn parts(&self) -> (&[Entry], &[u8]) {
        (&self.entries, &self.text)
    }

    #[inline(never)]
    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>) {
        (&mut self.entries, &mut self.text)
    }
}

/// The name for [`DefaultStore`] in code that needs it to grow, and so must not compile without
/// the `alloc` feature.
#[cfg(feature = "alloc")]
pub type Growing = DefaultStore;

/// The text may hold secrets, so only the amounts are shown.
fn describe(store: &impl Store, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (entries, text) = store.parts();
    f.debug_struct(name).field("settings", &entries.len()).field("text", &text.len()).finish()
}

impl<const TEXT: usize, const SETTINGS: usize> fmt::Debug for Inline<TEXT, SETTINGS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self, "Inline", f)
    }
}

impl fmt::Debug for DefaultStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self, "DefaultStore", f)
    }
}
