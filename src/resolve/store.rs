//! Where a set of settings keeps its entries and its text.

use crate::base::buffer::Buffer;
use crate::rule::entry::Entry;
use arrayvec::ArrayVec;

/// The memory of a [`Settings`](crate::Settings): [`Inline`], which has an example, or with `std`
/// `Growing`.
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
/// that is given more than once needs its text twice. `SETTINGS` counts each time a flag is given.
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

/// A store that is inline up to 128 settings and 2 KiB of text, and then moves to the heap.
/// The example of [`Settings`](crate::Settings) uses it, as the default.
#[cfg(feature = "std")]
#[derive(Clone)]
pub struct Growing {
    entries: smallvec::SmallVec<[Entry; 128]>,
    text: smallvec::SmallVec<[u8; 2048]>,
}

#[cfg(feature = "std")]
impl Store for Growing {
    const EMPTY: Self =
        Self { entries: smallvec::SmallVec::new_const(), text: smallvec::SmallVec::new_const() };

    fn parts(&self) -> (&[Entry], &[u8]) {
        (&self.entries, &self.text)
    }

    #[inline(never)]
    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>) {
        (&mut self.entries, &mut self.text)
    }
}

/// The store of a registry that names none: `Growing` with `std`, and [`Inline`] without.
/// The example of [`Settings`](crate::Settings) uses it.
#[cfg(feature = "std")]
pub type DefaultStore = Growing;
/// The store of a registry that names none: `Growing` with `std`, and [`Inline`] without.
/// The example of [`Settings`](crate::Settings) uses it.
#[cfg(not(feature = "std"))]
pub type DefaultStore = Inline;
