//! Where a set of settings keeps its entries and its text.

use super::log::Written;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use crate::base::buffer::Attachment;
use crate::base::buffer::{Buffer, Full};
use crate::meta::EntryCount;
use crate::rule::entry::Entry;
use crate::table::Table;
use crate::value::KeptSet;
use arrayvec::ArrayVec;
use core::fmt;
use core::mem::ManuallyDrop;

/// The memory of a [`Settings`](crate::Settings): [`DefaultStore`], or [`Inline`], which has an
/// example. No other type can implement it.
pub trait Store: Clone + Send + Sync + 'static {
    #[doc(hidden)]
    const EMPTY: Self;
    /// The same, made in place. Each use of a constant clears all of its room.
    #[doc(hidden)]
    fn empty() -> Self;
    #[doc(hidden)]
    fn parts(&self) -> (&[Entry], &[u8]);
    #[doc(hidden)]
    fn kept(&self) -> KeptSet<'_>;
    #[doc(hidden)]
    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>);
}

/// A store's text, and the objects that its `Parsed` values stand for.
#[derive(Clone)]
struct Text<Bytes> {
    bytes: Bytes,
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    objects: Option<Attachment>,
}

// Objects never change once they are made.
impl<Bytes> core::panic::UnwindSafe for Text<Bytes> {}
impl<Bytes> core::panic::RefUnwindSafe for Text<Bytes> {}

impl<Bytes> Text<Bytes> {
    const fn new(bytes: Bytes) -> Self {
        Self {
            bytes,
            #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
            objects: None,
        }
    }
}

impl<Bytes: Buffer<u8>> Buffer<u8> for Text<Bytes> {
    fn items(&self) -> &[u8] {
        self.bytes.items()
    }
    fn items_mut(&mut self) -> &mut [u8] {
        self.bytes.items_mut()
    }
    fn add(&mut self, item: u8) -> Result<(), Full> {
        self.bytes.add(item)
    }
    fn append(&mut self, items: &[u8]) -> Result<(), Full> {
        self.bytes.append(items)
    }
    fn cut_to(&mut self, len: usize) {
        self.bytes.cut_to(len);
    }
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    fn attachment(&self) -> Option<&Attachment> {
        self.objects.as_ref()
    }
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    fn attachment_mut(&mut self) -> Option<&mut Option<Attachment>> {
        Some(&mut self.objects)
    }
}

/// A store that never uses a heap, but for the objects of `Parsed` flags. Going past either capacity is an error that names it.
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
    text: Text<ArrayVec<u8, TEXT>>,
}

impl<const TEXT: usize, const SETTINGS: usize> Store for Inline<TEXT, SETTINGS> {
    const EMPTY: Self =
        Self { entries: ArrayVec::new_const(), text: Text::new(ArrayVec::new_const()) };

    #[inline(always)]
    fn empty() -> Self {
        Self { entries: ArrayVec::new(), text: Text::new(ArrayVec::new()) }
    }

    #[inline]
    fn parts(&self) -> (&[Entry], &[u8]) {
        (&self.entries, &self.text.bytes)
    }

    fn kept(&self) -> KeptSet<'_> {
        KeptSet::of(&self.text)
    }

    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>) {
        const {
            let fits = SETTINGS <= EntryCount::MAX as usize;
            assert!(
                fits,
                "an `Inline` store of more than 65,535 settings needs the feature `alloc`"
            );
        }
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
    entries: ManuallyDrop<Vector<Entry, { if cfg!(feature = "std") { 128 } else { 48 } }>>,
    text: ManuallyDrop<Text<Vector<u8, { if cfg!(feature = "std") { 2048 } else { 512 } }>>>,
}

// The compiler would write the fields' destructors anew in each user's crate.
#[cfg(feature = "alloc")]
impl Drop for DefaultStore {
    #[inline(never)]
    fn drop(&mut self) {
        *self.entries = Vector::new();
        *self.text = Text::new(Vector::new());
    }
}

#[cfg(feature = "alloc")]
type Vector<T, const INLINE: usize> = smallvec::SmallVec<[T; INLINE]>;
#[cfg(not(feature = "alloc"))]
type Vector<T, const INLINE: usize> = ArrayVec<T, INLINE>;

impl Store for DefaultStore {
    const EMPTY: Self = Self {
        entries: ManuallyDrop::new(Vector::new_const()),
        text: ManuallyDrop::new(Text::new(Vector::new_const())),
    };

    #[inline(always)]
    fn empty() -> Self {
        Self {
            entries: ManuallyDrop::new(Vector::new()),
            text: ManuallyDrop::new(Text::new(Vector::new())),
        }
    }

    #[inline(never)]
    fn parts(&self) -> (&[Entry], &[u8]) {
        (&self.entries, &self.text.bytes)
    }

    #[inline]
    fn kept(&self) -> KeptSet<'_> {
        KeptSet::of(&*self.text)
    }

    #[inline(never)]
    fn parts_mut(&mut self) -> (&mut dyn Buffer<Entry>, &mut dyn Buffer<u8>) {
        (&mut *self.entries, &mut *self.text)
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

/// A store that is made when it is first written to, since const code cannot call `empty`. In
/// firmware without the short cuts it is simply the store.
#[derive(Clone)]
#[cfg_attr(any(feature = "fast", not(target_os = "none")), repr(u8))]
pub(crate) enum Lazy<S> {
    /// It is the first, and so zero: a static then takes no room in the program's file.
    #[cfg(any(feature = "fast", not(target_os = "none")))]
    Unmade,
    Made(S),
}

impl<S: Store> Lazy<S> {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        #[cfg(any(feature = "fast", not(target_os = "none")))]
        return Self::Unmade;
        #[cfg(all(not(feature = "fast"), target_os = "none"))]
        return Self::Made(S::EMPTY);
    }

    #[inline]
    pub(crate) fn written(&self, table: &'static Table) -> Written<'_> {
        let ((entries, text), kept) = match self {
            #[cfg(any(feature = "fast", not(target_os = "none")))]
            Self::Unmade => ((&[][..], &[][..]), KeptSet::NONE),
            Self::Made(store) => (store.parts(), store.kept()),
        };
        Written { table, entries, text, kept }
    }

    #[inline]
    pub(crate) fn made(&mut self) -> &mut S {
        #[cfg(any(feature = "fast", not(target_os = "none")))]
        if let Self::Unmade = self {
            // What is replaced owns nothing, and the code to drop it would be linked.
            core::mem::forget(core::mem::replace(self, Self::Made(S::empty())));
        }
        match self {
            #[cfg(any(feature = "fast", not(target_os = "none")))]
            Self::Unmade => crate::base::out_of_bounds(),
            Self::Made(store) => store,
        }
    }
}
