//! The words after a flag's default that are only bits, as a set and as [`typenum`] numbers.

use core::ops::BitOr;
use typenum::{Or, U0, Unsigned};

/// A set of attributes.
///
/// ```
/// use flagstone::Attributes;
/// assert!((Attributes::LIVE | Attributes::HIDDEN).contains(Attributes::HIDDEN));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes(pub(crate) u32);

impl Attributes {
    /// The empty set.
    pub const NONE: Self = Self(0);

    // A table's rows have these bits too, which no declaration writes and no user sees.
    pub(crate) const PRESET: Self = Self(1 << 31);
    /// It is a preset that acts when it is given.
    pub(crate) const ACTS_AT_ONCE: Self = Self(1 << 30);

    pub(crate) const fn declared(self) -> Self {
        Self(self.0 & !(Self::PRESET.0 | Self::ACTS_AT_ONCE.0))
    }

    /// Whether all of `other` is in the set.
    #[inline(always)]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any of `other` is in the set.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Both sets together.
    #[must_use]
    #[inline(always)]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The word that declares each attribute in the set.
    pub fn words(self) -> impl Iterator<Item = &'static str> + Clone {
        let mut bits = self.0;
        core::iter::from_fn(move || {
            let word = WORDS.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*word)
        })
    }
}

impl BitOr for Attributes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

/// The bits of each word that a declaration lists, as a tuple.
#[doc(hidden)]
pub trait AttributeSet {
    type Bits: Unsigned;
    const BITS: Attributes = Attributes(Self::Bits::U32);
}

impl AttributeSet for () {
    type Bits = U0;
}

impl<Only: Unsigned> AttributeSet for (Only,) {
    type Bits = Only;
}

seq_macro::seq!(LEN in 1..16 {#(
    seq_macro::seq!(I in 0..LEN {
        impl<First, #(Rest~I,)*> AttributeSet for (First, #(Rest~I,)*)
        where
            (#(Rest~I,)*): AttributeSet,
            First: BitOr<<(#(Rest~I,)*) as AttributeSet>::Bits, Output: Unsigned>,
        {
            type Bits = Or<First, <(#(Rest~I,)*) as AttributeSet>::Bits>;
        }
    });
)*});

macro_rules! attributes {
    ($($(#[doc = $doc:literal])+ $NAME:ident $word:literal = $bit:ident;)*) => {
        #[doc(hidden)]
        pub mod bit {
            $(pub use typenum::$bit as $NAME;)*
            pub use typenum::U0 as NONE;
        }

        impl Attributes {
            $($(#[doc = $doc])+ pub const $NAME: Self = Self(bit::$NAME::U32);)*
        }

        /// In the order of their bits.
        static WORDS: &[&str] = &[$($word),*];
    };
}

attributes! {
    /// It can be changed after the freeze.
    LIVE "live" = U1;
    /// It has no storage in this build: it is `constant`, pinned, or left to another kind of build.
    CONSTANT "constant" = U2;
    /// It needs the diagnostic gate.
    DIAGNOSTIC "diagnostic" = U4;
    /// It needs the experimental gate.
    EXPERIMENTAL "experimental" = U8;
    /// Help and suggestions leave it out.
    HIDDEN "hidden" = U16;
    /// Its value is never shown, hashed or stored.
    SECRET "secret" = U32;
    /// Only some builds can set it: it is `develop`, `slow_tracing` or `not_product`.
    DEVELOP "develop" = U64;
    /// It is `not_product`, and this build does not have it.
    ABSENT "absent" = U128;
    /// Changing it marks the run as one for developers.
    DEVELOPER "developer" = U256;
    /// Some of its values are unsafe.
    UNSAFE "unsafe" = U512;
    /// Setting it draws a warning.
    DEPRECATED "deprecated" = U1024;
    /// It must be given a value.
    REQUIRED "required" = U2048;
    /// Each port supplies its default.
    PLATFORM "platform" = U4096;
    /// The fingerprint leaves it out.
    NO_FINGERPRINT "no_fingerprint" = U8192;
    /// The build has fixed its value.
    PINNED "pinned" = U16384;
    /// It is a list that keeps the items of every rank, and not only those of the highest.
    GATHER "gather" = U32768;
    /// Its text is a command line, which may name the program's own flags.
    COMMAND_LINE "command_line" = U65536;
}
