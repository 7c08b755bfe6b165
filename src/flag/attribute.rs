//! A flag's attributes, as bits for reports and as traits for bounds.
//!
//! A declaration is what makes a flag implement these traits, and they are sealed. The bits are
//! [`typenum`] numbers first, so that generic code can demand one:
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
use crate::base::Seal;
use crate::value::Value;
use typenum::Or;

pub use crate::meta::Attributes;
#[doc(hidden)]
pub use crate::meta::attributes::{AttributeSet, bit};

/// The tests behind the bounds. They have names so that rustdoc shows those and not typenum's types.
#[doc(hidden)]
pub mod is {
    use super::{AttributeSet, Flag, Group, Value, bit};
    use core::ops::BitAnd;
    use typenum::{And, B0, B1, U0, Zero};

    pub use super::is_declared::*;

    pub(super) type BitsOf<F> = <<F as Flag>::Attributes as AttributeSet>::Bits;

    pub trait Shared {}
    impl<G: Group<Attributes: AttributeSet<Bits: Zero>>> Shared for G {}

    pub trait InThisBuild {}
    impl<F: Flag> InThisBuild for F where BitsOf<F>: BitAnd<bit::ABSENT, Output: Zero> {}

    pub trait Keeps<Liveness> {}
    impl<Liveness> Keeps<Liveness> for B0 {}
    impl Keeps<U0> for B1 {}

    pub trait Kept {}
    impl<F: Flag> Kept for F
    where
        BitsOf<F>: BitAnd<bit::LIVE>,
        <F::Value as Value>::Borrowed: Keeps<And<BitsOf<F>, bit::LIVE>>,
    {
    }

    #[diagnostic::on_unimplemented(
        message = "a `{Self}` cannot be judged by itself",
        note = "set it in a `Settings`, and resolve that"
    )]
    pub trait Unborrowed {}
    #[diagnostic::do_not_recommend]
    impl<V: Value<Borrowed = B0>> Unborrowed for V {}
}

/// Declares, for each attribute, the bound that demands it and the error where a flag lacks it.
macro_rules! bounds {
    ($($Trait:ident $NAME:ident $word:literal $message:literal $note:literal;)*) => {
        #[doc(hidden)]
        mod is_declared {
            use super::{Flag, bit, is::BitsOf};
            use core::ops::BitAnd;
            $(
                #[doc(hidden)]
                pub trait $Trait {}
                impl<F: Flag> $Trait for F where BitsOf<F>: BitAnd<bit::$NAME, Output: typenum::NonZero> {}
            )*
        }
        $(
            #[doc = concat!("A flag that is declared `", $word, "`.")]
            /// The [module](self) has an example of such a bound.
            #[diagnostic::on_unimplemented(message = $message, note = $note)]
            pub trait $Trait: Flag {
                #[doc(hidden)]
                const SEAL: Seal;
            }

            #[diagnostic::do_not_recommend]
            impl<F: Flag + is::$Trait> $Trait for F {
                const SEAL: Seal = Seal;
            }
        )*
    };
}

bounds! {
    Live LIVE "live" "flag `{Self}` cannot be changed while the program runs"
        "add `live` to its declaration";
    Constant CONSTANT "constant" "flag `{Self}` is not a constant"
        "add `constant` to its declaration";
    Diagnostic DIAGNOSTIC "diagnostic" "flag `{Self}` is not diagnostic"
        "add `diagnostic` to its declaration";
    Experimental EXPERIMENTAL "experimental" "flag `{Self}` is not experimental"
        "add `experimental` to its declaration";
    Hidden HIDDEN "hidden" "flag `{Self}` is not hidden"
        "add `hidden` to its declaration";
    Secret SECRET "secret" "flag `{Self}` is not secret"
        "add `secret` to its declaration";
    Develop DEVELOP "develop" "flag `{Self}` is not a develop flag"
        "add `develop` to its declaration";
    Developer DEVELOPER "developer" "flag `{Self}` is not a developer flag"
        "add `developer` to its declaration";
    Unsafe UNSAFE "unsafe" "flag `{Self}` is not unsafe"
        "add `unsafe` to its declaration";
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
    note = "read them from a `Values` or a `Resolved`: `values.get::<TheFlag>()`"
)]
pub trait Global: Group {
    #[doc(hidden)]
    const SEAL: Seal;
}

#[diagnostic::do_not_recommend]
impl<G: Group + is::Shared> Global for G {
    const SEAL: Seal = Seal;
}

/// A flag that exists in this build.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` is `not_product`, and does not exist in this build",
    note = "put the code that uses it under the same `cfg`, or declare it `develop`"
)]
pub trait Present: Flag {
    #[doc(hidden)]
    const SEAL: Seal;
}

#[diagnostic::do_not_recommend]
impl<F: Flag + is::InThisBuild> Present for F {
    const SEAL: Seal = Seal;
}

/// A flag whose value can be kept for ever: any but a live one that is held as text.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` is live text, which can be replaced, so it is lent and not returned",
    note = "read it with `{Self}::with(|value| ...)`"
)]
pub trait Lasting: Flag {
    #[doc(hidden)]
    const SEAL: Seal;
}

#[diagnostic::do_not_recommend]
impl<F: Flag + is::Kept> Lasting for F {
    const SEAL: Seal = Seal;
}

/// A flag that [`Flag::get`] can read.
/// The [module](self) has an example of such a bound.
#[diagnostic::on_unimplemented(
    message = "flag `{Self}` has no `get()` in this build",
    note = "a `not_product` flag is absent from some builds, and live text is read by `with`"
)]
pub trait Readable: Present + Lasting + Flag<Group: Global> {
    #[doc(hidden)]
    const SEAL: Seal;
}

impl<F: Present + Lasting> Readable for F
where
    F::Group: Global,
{
    const SEAL: Seal = Seal;
}
