//! Small tools that every stage uses, none of which knows what a flag is.

pub(crate) mod arena;
pub(crate) mod bitset;
pub(crate) mod buffer;
pub(crate) mod bytes;
mod display;
pub(crate) mod escape;
pub(crate) mod name;
pub(crate) mod need;
mod outlined;
#[allow(unsafe_code)]
mod slices;
#[cfg(feature = "std")]
pub(crate) mod stderr;
#[cfg(all(test, feature = "std"))]
mod tests;

pub(crate) use display::display;
pub(crate) use outlined::outlined;

/// Whether to take the short cuts, which give the same results sooner and cost code.
pub(crate) const FAST: bool = cfg!(feature = "fast");

/// Whether to take the short cuts that cost so little code that only firmware goes without them.
pub(crate) const BRISK: bool = FAST || !cfg!(target_os = "none");

/// `&items[index]`. Each use of `[]` adds its place in the source for the loader to relocate.
#[inline]
pub(crate) const fn at<T>(items: &[T], index: usize) -> &T {
    if index < items.len() { &items[index] } else { out_of_bounds() }
}

/// `&mut items[index]`, as [`at`].
#[inline]
pub(crate) const fn at_mut<T>(items: &mut [T], index: usize) -> &mut T {
    if index < items.len() { &mut items[index] } else { out_of_bounds() }
}

#[cold]
#[inline(never)]
pub(crate) const fn out_of_bounds() -> ! {
    panic!("an index is out of bounds")
}

/// `for` over a range or a slice, for const code, which has no iterators.
macro_rules! each {
    ($index:ident in ($start:expr, $end:expr) $body:block) => {
        let (mut next, end): (usize, usize) = ($start, $end);
        while next < end {
            let $index = next;
            next += 1;
            $body
        }
    };
    ($item:pat in $slice:expr => $body:block) => {
        let mut rest: &[_] = $slice;
        while let [item, others @ ..] = rest {
            rest = others;
            let $item = item;
            $body
        }
    };
}
pub(crate) use each;

/// `?` for const code.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use attempt;

/// Seals a trait that has a constant of this type, since no other crate can name it. A private
/// supertrait would do that too, but would add itself to every error about the trait.
#[derive(Debug)]
pub struct Seal;
