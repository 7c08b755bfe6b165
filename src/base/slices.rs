//! Slice operations for const code. The compiler interprets some twenty calls for each
//! `split_at`, and building a table with it takes twice as long as with these.

use super::out_of_bounds;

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

/// Copies `bytes` to `out[at..]` and returns where they end.
pub(crate) const fn copy(out: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    let len @ 1.. = bytes.len() else { return at };
    let _last = out[at + len - 1];
    let out: *mut [u8] = out;
    // SAFETY: indexing checks both ends of the range, and with `at` in bounds the sum has not
    // wrapped. `out` is borrowed exclusively.
    unsafe { core::ptr::copy_nonoverlapping(&raw const *bytes as _, &raw mut (*out)[at], len) };
    at + len
}

/// The eight bytes from `at` on, with the first as the lowest.
#[inline(always)]
pub(crate) const fn word_at(bytes: &[u8], at: usize) -> u64 {
    #[repr(C, packed)]
    struct Unaligned(u64);

    let _last = bytes[at + 7];
    let bytes: *const [u8] = bytes;
    // SAFETY: indexing checks both ends of the word, and any bits are a `u64`.
    let word = unsafe { (*(&raw const (*bytes)[at] as *const Unaligned)).0 };
    if cfg!(target_endian = "big") { word.swap_bytes() } else { word }
}
