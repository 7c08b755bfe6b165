//! A flag's attributes, as bits for reports and as traits for bounds.
//!
//! The bits are [`typenum`] numbers first, so that generic code can demand one:
//!
//! ```
//! use flagstone::attribute::{Diagnostic, Live};
//!
//! fn describe<F: Live + Diagnostic>() -> &'static str {
//!     F::HELP
//! }
//!
//! flagstone::flags! {
//!     /// The compiler.
//!     pub group Jit;
//!     /// Log each compilation.
//!     pub TraceJit: bool = false, live, diagnostic;
//! }
//! assert_eq!(describe::<TraceJit>(), "Log each compilation.");
//! ```

use super::{Flag, Group};
use crate::value::Value;
use core::ops::{BitAnd, BitOr};
use typenum::{And, B0, B1, NonZero, Or, U0, Unsigned, Zero};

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
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        WORDS.iter().filter(move |(bit, _)| self.contains(*bit)).map(|(_, word)| *word)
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

type BitsOf<F> = <<F as Flag>::Attributes as AttributeSet>::Bits;

macro_rules! attributes {
    ($(
        $(#[doc = $doc:literal])+
        $NAME:ident $word:literal = $bit:ident
        $(, trait $Trait:ident $message:literal $note:literal)?;
    )*) => {
        #[doc(hidden)]
        pub mod bit {
            $(pub use typenum::$bit as $NAME;)*
            pub use typenum::U0 as NONE;
        }

        impl Attributes {
            $($(#[doc = $doc])+ pub const $NAME: Self = Self(bit::$NAME::U32);)*
        }

        const WORDS: &[(Attributes, &str)] = &[$((Attributes::$NAME, $word)),*];

        $($(
            #[doc = concat!("A flag that is declared `", $word, "`.")]
            /// The [module](self) has an example of such a bound.
            #[diagnostic::on_unimplemented(message = $message, note = $note)]
            pub trait $Trait: Flag {}

            #[diagnostic::do_not_recommend]
            impl<F: Flag> $Trait for F where BitsOf<F>: BitAnd<bit::$NAME, Output: NonZero> {}
        )?)*
    };
}

attributes! {
    /// It can be changed after the freeze.
    LIVE "live" = U1,
        trait Live "flag `{Self}` cannot be changed while the program runs"
            "add `live` to its declaration";
    /// It has no storage in this build: it is `constant`, pinned, or left to another kind of build.
    CONSTANT "constant" = U2,
        trait Constant "flag `{Self}` is not a constant" "add `constant` to its declaration";
    /// It needs the diagnostic gate.
    DIAGNOSTIC "diagnostic" = U4,
        trait Diagnostic "flag `{Self}` is not diagnostic" "add `diagnostic` to its declaration";
    /// It needs the experimental gate.
    EXPERIMENTAL "experimental" = U8,
        trait Experimental "flag `{Self}` is not experimental"
            "add `experimental` to its declaration";
    /// Help and suggestions leave it out.
    HIDDEN "hidden" = U16,
        trait Hidden "flag `{Self}` is not hidden" "add `hidden` to its declaration";
    /// Its value is never shown, hashed or stored.
    SECRET "secret" = U32,
        trait Secret "flag `{Self}` is not secret" "add `secret` to its declaration";
    /// Only some builds can set it: it is `develop`, `slow_tracing` or `not_product`.
    DEVELOP "develop" = U64,
        trait Develop "flag `{Self}` is not a develop flag" "add `develop` to its declaration";
    /// It is `not_product`, and this build does not have it.
    ABSENT "absent" = U128;
    /// Changing it marks the run as one for developers.
    DEVELOPER "developer" = U256,
        trait Developer "flag `{Self}` is not a developer flag"
            "add `developer` to its declaration";
    /// Some of its values are unsafe.
    UNSAFE "unsafe" = U512,
        trait Unsafe "flag `{Self}` is not unsafe" "add `unsafe` to its declaration";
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
}

/// The bit of a group that is declared `per_instance`.
#[doc(hidden)]
pub type PerInstance = typenum::U1;

/// The bits of a `not_product` flag, by whether this build has it.
#[doc(hidden)]
pub struct NotProduct<const PRESENT: bool>;

#[doc(hidden)]
pub trait HasBits {
    type Bits;
}

impl HasBits for NotProduct<true> {
    type Bits = bit::DEVELOP;
}

impl HasBits for NotProduct<false> {
    type Bits = Or<Or<bit::DEVELOP, bit::ABSENT>, bit::HIDDEN>;
}

/// A group whose flags have one value for the whole process.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "group `{Self}` is `per_instance`, so its flags have no global value",
    note = "read them from a `Resolved`: `resolved.get::<TheFlag>()`"
)]
pub trait Global: Group {}

#[diagnostic::do_not_recommend]
impl<G: Group> Global for G where <G::Attributes as AttributeSet>::Bits: Zero {}

/// A flag that exists in this build.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` is `not_product`, and does not exist in this build",
    note = "put the code that uses it under the same `cfg`, or declare it `develop`"
)]
pub trait Present: Flag {}

#[diagnostic::do_not_recommend]
impl<F: Flag> Present for F where BitsOf<F>: BitAnd<bit::ABSENT, Output: Zero> {}

/// A flag whose value can be kept for ever: any but a live one that is held as text.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` is live text, which can be replaced, so it is lent and not returned",
    note = "read it with `{Self}::with(|value| ...)`"
)]
pub trait Lasting: Flag {}

#[doc(hidden)]
pub trait Keeps<Liveness> {}
impl<Liveness> Keeps<Liveness> for B0 {}
impl Keeps<U0> for B1 {}

#[diagnostic::do_not_recommend]
impl<F: Flag> Lasting for F
where
    BitsOf<F>: BitAnd<bit::LIVE>,
    <F::Value as Value>::Borrowed: Keeps<And<BitsOf<F>, bit::LIVE>>,
{
}

/// A flag that [`Flag::get`] can read.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` has no `get()` in this build",
    note = "a `not_product` flag is absent from some builds, and live text is read by `with`"
)]
pub trait Readable: Present + Lasting + Flag<Group: Global> {}

impl<F: Present + Lasting> Readable for F where F::Group: Global {}
