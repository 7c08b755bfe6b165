//! Flags and groups: the traits, and the const data that `flags!` collects for them.

pub(crate) mod adapters;
pub mod attribute;
pub(crate) mod blame;
pub(crate) mod check;
pub(crate) mod declaration;
mod expansion;
pub(crate) mod group;
pub(crate) mod groups;
pub(crate) mod layout;
mod macros;
pub(crate) mod operand;
#[cfg(feature = "testing")]
pub(crate) mod overlay;
pub(crate) mod pin;
mod platform;
pub(crate) mod read;
pub(crate) mod release;
mod rustdoc;
pub(crate) mod stale;

pub use group::Group;
pub use groups::{Groups, Visitor};
pub use platform::{Supplies, platform_default};
pub use stale::StaleRead;

use crate::meta::Attributes;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::{Constant, FlagId, Value};
use attribute::{AttributeSet, Global};
use declaration::Declared;

use read::Access;

/// What reading `F` gives: the value itself, or a borrow of its text.
///
/// ```
/// use flagstone::{Flag, Ref};
///
/// flagstone::flags! {
///     /// The console.
///     pub group Console;
///     /// The device to log to.
///     pub Device: &'static str = "uart0";
/// }
///
/// let device: Ref<'static, Device> = Device::get();
/// assert_eq!(device, "uart0");
/// ```
pub type Ref<'a, F> = <<F as Flag>::Value as Value>::Ref<'a>;

/// A flag: a type of no size that [`flags!`](crate::flags) declares.
///
/// ```
/// use flagstone::{Attributes, Flag};
///
/// flagstone::flags! {
///     /// The interpreter.
///     pub group Interpreter;
///     /// Frames that the stack can hold.
///     pub MaxDepth: u32 = 1000, range(1..=100_000), live;
///     /// Registers in a frame.
///     pub Registers: usize = 16, constant;
/// }
///
/// assert_eq!(MaxDepth::get(), MaxDepth::DEFAULT);
/// assert_eq!(MaxDepth::MAX, Some(100_000));
/// assert!(MaxDepth::ATTRIBUTES.contains(Attributes::LIVE));
/// assert_eq!([0_u64; Registers::VALUE].len(), 16);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a flag",
    note = "flags are declared with `flagstone::flags!`"
)]
pub trait Flag: Sized + 'static {
    /// The type of its value, as it was declared.
    type Value: Value;
    /// The component that it belongs to.
    type Group: Group;
    /// Its attributes as types, which the traits in [`attribute`] test.
    #[doc(hidden)]
    type Attributes: AttributeSet;

    #[doc(hidden)]
    const DECLARED: Declared<Self::Value>;

    /// The declared default. A `Parsed` flag has it only if it is declared with text.
    const DEFAULT: <Self::Value as Value>::Default = {
        if let Constant::Value(_) = Self::DECLARED.untyped.get().default {
            refuse(
                "`{}` has no `DEFAULT`, since that is not text; name the value",
                &[Text(Self::IDENT)],
            );
        }
        Self::DECLARED.default
    };
    /// The least value that it accepts, if it declares one.
    const MIN: Option<<Self::Value as Value>::Bound> = Self::DECLARED.min;
    /// The greatest value that it accepts, if it declares one.
    const MAX: Option<<Self::Value as Value>::Bound> = Self::DECLARED.max;
    /// Its attribute bits in this build.
    const ATTRIBUTES: Attributes = read::declaration::<Self>().attributes;
    /// The name of its type.
    const IDENT: &'static str = Self::DECLARED.untyped.get().ident;
    /// Its doc comment.
    const HELP: &'static str = Self::DECLARED.untyped.get().help.trim_ascii();
    /// Names it in const data, such as a [`Family`](crate::Family).
    const ID: FlagId = FlagId {
        group: Self::Group::ID,
        index: Self::DECLARED.index,
        ident: Self::DECLARED.untyped.get().ident,
    };

    /// The value of a `constant` flag, for array lengths and other const contexts.
    const VALUE: <Self::Value as Value>::Default = {
        if !Self::Attributes::BITS.contains(Attributes::CONSTANT) {
            refuse(
                "`{}` has no `VALUE`; declare it `constant`, or read it with `get()`",
                &[Text(Self::IDENT)],
            );
        }
        Self::DEFAULT
    };

    /// The present value, from any thread.
    ///
    /// A constant costs nothing, and a scalar one relaxed load. Until a registry installs its
    /// group, a flag has its declared default.
    #[inline(always)]
    fn get() -> Ref<'static, Self>
    where
        Self: attribute::Present + attribute::Lasting,
        Self::Group: Global,
    {
        Access::<Self>::get()
    }

    /// Lends the present value to `reader`. This is how a live string or list is read.
    ///
    /// No lock is held while `reader` runs.
    #[inline(always)]
    fn with<T>(reader: impl FnOnce(Ref<'_, Self>) -> T) -> T
    where
        Self: attribute::Present,
        Self::Group: Global,
    {
        Access::<Self>::with(reader)
    }

    /// Judges one value by itself, and sets nothing: its range, and the flag's `check`.
    ///
    /// ```
    /// use flagstone::Flag;
    ///
    /// flagstone::flags! {
    ///     /// The collector.
    ///     pub group Gc;
    ///     /// Threads that mark.
    ///     pub Markers: u32 = 2, range(1..=64);
    /// }
    /// assert!(Markers::check(64).is_ok());
    /// assert_eq!(Markers::check(65).unwrap_err().to_string(), "it is above the maximum of 64");
    /// ```
    ///
    /// It is for the types that have ranges. To try text, set it in a [`Settings`](crate::Settings).
    ///
    /// # Errors
    ///
    /// With the reason why the flag would refuse the value.
    fn check(value: Ref<'_, Self>) -> Result<(), crate::resolve::Violation>
    where
        Self::Value: attribute::is::Unborrowed,
    {
        adapters::check_alone::<Self>(value)
    }

    /// The word that holds the value, for generated machine code or another language to read.
    ///
    /// Integers are zero- or sign-extended, switches are 0 or 1, and floats are an `f64`. A
    /// constant, and a value wider than a word, has none.
    fn address() -> Option<*const usize>
    where
        Self::Group: Global,
    {
        Access::<Self>::WORD.into_inner().map(|word| word.as_ptr().cast_const())
    }
}
