//! Two slice operations for const code. The compiler interprets some twenty calls for each
//! `split_at`, and building a table with it takes twice as long as with these.

/// `&items[start..][..len]`.
#[inline]
pub(crate) const fn part<T>(items: &[T], start: usize, len: usize) -> &[T] {
    // No slice is so long that the sum could wrap, unless one of the two is too large by itself.
    if (start | len) > isize::MAX as usize || start + len > items.len() {
        crate::base::out_of_bounds();
    }
    // SAFETY: the range lies within `items`, as was just checked.
    unsafe { &*core::ptr::slice_from_raw_parts((items as *const [T] as *const T).add(start), len) }
}

/// Copies `bytes` to `out[at..]` and returns where they end.
pub(crate) const fn copy(out: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    let (len, available) = (bytes.len(), out.len());
    assert!(at <= available && len <= available - at);
    let (from, to) = (bytes as *const [u8] as *const u8, out as *mut [u8] as *mut u8);
    // SAFETY: the range lies within `out`, as was just checked, and `out` is borrowed exclusively.
    unsafe { core::ptr::copy_nonoverlapping(from, to.add(at), len) };
    at + len
}
