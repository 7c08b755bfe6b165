//! Places in the arrays of a table or a log. Each array has its own type of index.

use crate::base::{at, at_mut, bitset};
use core::num::NonZero;
use core::ops::{Index, IndexMut};

/// Declares indexes that are plain numbers. Const code that runs for every flag or rule reads the
/// field, since the compiler interprets each call slowly.
macro_rules! indexes {
    ($($(#[$doc:meta])* $index:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $index(pub(crate) u16);

        impl $index {
            #[inline(always)]
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as u16)
            }

            #[inline(always)]
            pub(crate) const fn get(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

/// Declares indexes that are mostly kept in an `Option`. They count from one inside, so that `None`
/// takes no more room and is zero: an array of them is then cleared quickly, or is in `.bss`.
macro_rules! optional_indexes {
    ($($(#[$doc:meta])* $index:ident($bits:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $index(NonZero<$bits>);

        impl $index {
            /// No array is so long that the count could wrap.
            #[inline(always)]
            pub(crate) const fn new(index: usize) -> Self {
                match NonZero::new((index + 1) as $bits) {
                    Some(count) => Self(count),
                    None => Self(NonZero::<$bits>::MAX),
                }
            }

            #[inline(always)]
            pub(crate) const fn get(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

indexes! {
    /// A flag of a registry, in the order of declaration.
    FlagIndex;
    /// A node of some rule's condition.
    NodeIndex;
    /// A step of the fixpoint, in the order in which they are taken.
    StepIndex;
}

/// What counts the entries of a log. Without `alloc` no store grows, so less will do.
#[cfg(feature = "alloc")]
pub(crate) type EntryCount = u32;
#[cfg(not(feature = "alloc"))]
pub(crate) type EntryCount = u16;

optional_indexes! {
    /// An entry of a log. Without `std` it is packed, so that the slots, which start-up then keeps
    /// on the stack, have no padding.
    #[cfg_attr(not(feature = "std"), repr(C, packed(2)))]
    EntryIndex(EntryCount);
    /// A rule, once the rules are sorted by the flag that they set.
    RuleIndex(u16);
    /// A name that is not a flag's own.
    AliasIndex(u16);
    /// A pair of bounds.
    BoundsIndex(u16);
    /// A flag's extras, and its callbacks.
    ExtraIndex(u16);
    /// Any name. The flags' own come first, and then the aliases.
    NameIndex(u16);
}

impl FlagIndex {
    /// `==`, which const code cannot call.
    #[inline(always)]
    pub(crate) const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// The flags in a set of them, in order.
    #[inline]
    pub(crate) fn in_set(set: &[usize]) -> impl Iterator<Item = Self> + Clone {
        bitset::members(set, 0..set.len() * bitset::WORD).map(Self::new)
    }
}

impl RuleIndex {
    /// `==`, which const code cannot call.
    #[inline(always)]
    pub(crate) const fn same(left: Option<Self>, right: Option<Self>) -> bool {
        match (left, right) {
            (Some(left), Some(right)) => left.0.get() == right.0.get(),
            (None, None) => true,
            _ => false,
        }
    }
}

/// Lets code that is not const write `items[index]`.
macro_rules! subscripts {
    ($($items:ty: $index:ty;)*) => {$(
        impl<T> Index<$index> for $items {
            type Output = T;

            #[inline]
            fn index(&self, index: $index) -> &T {
                at(self, index.get())
            }
        }

        impl<T> IndexMut<$index> for $items {
            #[inline]
            fn index_mut(&mut self, index: $index) -> &mut T {
                at_mut(self, index.get())
            }
        }
    )*};
}

subscripts! {
    [T]: FlagIndex;
    [T]: EntryIndex;
}

#[cfg(feature = "std")]
subscripts! {
    std::vec::Vec<T>: FlagIndex;
}
