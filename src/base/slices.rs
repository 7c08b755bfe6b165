//! Slice operations for const code. The compiler interprets some twenty calls for each
//! `split_at`, and building a table with it takes twice as long as with these. Those that run
//! several times for every flag are macros, which spares it even one.

use super::{FAST, out_of_bounds};

/// `&items[start..][..len]`.
#[inline]
pub(crate) const fn part<T>(items: &[T], start: usize, len: usize) -> &[T] {
    // No slice is so long that the sum could wrap, unless one of the two is too large by itself.
    if (start | len) > isize::MAX as usize || start + len > items.len() {
        out_of_bounds();
    }
    // SAFETY: the range lies within `items`, as was just checked.
    unsafe { &*core::ptr::slice_from_raw_parts((items as *const [T] as *const T).add(start), len) }
}

/// Copies `bytes` to `out[at..]`, and gives where they end.
macro_rules! copy_to {
    ($out:expr, $at:expr, $bytes:expr) => {{
        let at: usize = $at;
        let bytes: &[u8] = $bytes;
        let len = size_of_val(bytes);
        if len > 0 {
            let out: &mut [u8] = $out;
            let _last = out[at + len - 1];
            let out: *mut [u8] = out;
            // SAFETY: indexing checks both ends of the range, and with `at` in bounds the sum has
            // not wrapped. `out` is borrowed exclusively.
            #[allow(unsafe_code)]
            unsafe {
                core::ptr::copy_nonoverlapping(&raw const *bytes as _, &raw mut (*out)[at], len)
            };
        }
        at + len
    }};
}
pub(crate) use copy_to;

/// [`copy_to!`] for code that can afford a call.
pub(crate) const fn copy(out: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    copy_to!(out, at, bytes)
}

#[repr(C, packed)]
pub(super) struct Unaligned<T>(pub(super) T);

/// The `u64` or `u128` at `bytes[at..]`, with the first byte as its lowest.
macro_rules! word_at {
    ($word:ty, $bytes:ident, $at:expr) => {{
        let at: usize = $at;
        let _last: u8 = $bytes[at + const { <$word>::BITS as usize / 8 - 1 }];
        let bytes = &raw const *$bytes;
        // SAFETY: indexing checks both ends of the word, and any bits are an integer.
        #[allow(unsafe_code)]
        let word = unsafe {
            (*(&raw const (*bytes)[at] as *const $crate::base::slices::Unaligned<$word>)).0
        };
        #[cfg(target_endian = "big")]
        let word = word.swap_bytes();
        word
    }};
}
pub(super) use word_at;

/// Writes a `u128` as [`word_at!`] reads it.
macro_rules! put_word {
    ($bytes:ident, $at:expr, $word:expr) => {{
        let at: usize = $at;
        let word: u128 = $word;
        #[cfg(target_endian = "big")]
        let word = word.swap_bytes();
        let _last: u8 = $bytes[at + 15];
        let bytes = &raw mut *$bytes;
        // SAFETY: indexing checks both ends of the word, and the bytes are borrowed exclusively.
        #[allow(unsafe_code)]
        unsafe {
            (*(&raw mut (*bytes)[at] as *mut $crate::base::slices::Unaligned<u128>)).0 = word
        };
    }};
}
pub(super) use put_word;

/// `bytes` as text, if they are UTF-8.
#[cfg_attr(feature = "fast", inline(never))]
pub(crate) const fn utf8(bytes: &[u8]) -> Option<&str> {
    // For text as short as a name, this is much quicker than `from_utf8`.
    if FAST && bytes.is_ascii() {
        // SAFETY: ASCII is UTF-8.
        return Some(unsafe { str::from_utf8_unchecked(bytes) });
    }
    if let Ok(text) = str::from_utf8(bytes) { Some(text) } else { None }
}
