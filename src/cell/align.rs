//! How far a group's memory is aligned, so that protecting it never covers a neighbour.

use static_assertions::const_assert_eq;

/// The largest page that the target's kernels use. Without page protection there is no padding.
pub(crate) const PAGE_ALIGNMENT: usize = if !super::HAS_PAGES {
    align_of::<usize>()
} else if cfg!(all(target_vendor = "apple", target_arch = "aarch64")) {
    16 << 10
} else if cfg!(any(
    windows,
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "arm",
    target_arch = "riscv32",
    target_arch = "riscv64",
    target_arch = "s390x",
)) {
    4 << 10
} else {
    64 << 10
};

/// A number of bytes, to look up the type of that alignment.
pub struct Alignment<const BYTES: usize>;

/// Maps an [`Alignment`] to a type that has it.
pub trait Aligned {
    /// A type of no size.
    type Type: Sync;
}

macro_rules! alignments {
    ($($bytes:literal)*) => {$(
        const _: () = {
            #[repr(align($bytes))]
            pub struct Type;
            const_assert_eq!(align_of::<Type>(), $bytes);
            impl Aligned for Alignment<$bytes> {
                type Type = Type;
            }
        };
    )*};
}

alignments!(2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768 65536);
