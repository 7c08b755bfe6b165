//! Features on their way to shipping: the stage gives the default, the rules and the help.

use super::{Common, Constant, Encoded, FlagId, Invalid, Raw, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use core::fmt;

/// How far a feature has come. See [`Feature`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Off. Turning it on marks the run as experimental.
    Experimental,
    /// As experimental, but on under a pre-staging umbrella.
    PreStaged,
    /// Off, but on under a staging umbrella. It can still be turned off by name.
    Staged,
    /// On, but off if a shipping umbrella is turned off.
    Shipped,
}

impl Stage {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Experimental => "experimental",
            Self::PreStaged => "pre-staged",
            Self::Staged => "staged",
            Self::Shipped => "shipped",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Features that ship under the same umbrella flags. See [`Feature`] for an example.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub(crate) name: &'static str,
    umbrellas: [&'static [FlagId]; 4],
}

impl Family {
    /// A family without umbrellas. Help shows the `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, umbrellas: [&[]; 4] }
    }

    /// Gives the switches that govern the features at one stage. Families can share them.
    #[must_use]
    pub const fn umbrellas(mut self, stage: Stage, switches: &'static [FlagId]) -> Self {
        self.umbrellas[stage as usize] = switches;
        self
    }

    /// Declares a feature as [`Stage::Experimental`].
    pub const fn experimental(&self) -> Launch {
        self.at(Stage::Experimental)
    }

    /// Declares a feature as [`Stage::PreStaged`].
    pub const fn pre_staged(&self) -> Launch {
        self.at(Stage::PreStaged)
    }

    /// Declares a feature as [`Stage::Staged`].
    pub const fn staged(&self) -> Launch {
        self.at(Stage::Staged)
    }

    /// Declares a feature as [`Stage::Shipped`].
    pub const fn shipped(&self) -> Launch {
        self.at(Stage::Shipped)
    }

    const fn at(&self, stage: Stage) -> Launch {
        Launch { family: self.name, stage, umbrellas: self.umbrellas[stage as usize] }
    }
}

/// A feature's family and stage, which stand in place of its default.
/// See [`Feature`] for an example.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    pub(crate) family: &'static str,
    pub(crate) stage: Stage,
    pub(crate) umbrellas: &'static [FlagId],
}

impl Launch {
    /// The name of the family.
    pub const fn family(&self) -> &'static str {
        self.family
    }

    /// The stage.
    pub const fn stage(&self) -> Stage {
        self.stage
    }

    pub(crate) const fn is_on(&self) -> bool {
        matches!(self.stage, Stage::Shipped)
    }
}

crate::__literal!(Launch, |launch| Constant::Feature(launch));

/// A switch whose default and rules follow its [`Stage`]. It is read as a `bool`.
///
/// ```
/// use flagstone::{Family, Feature, Flag, Settings, Stage};
///
/// const JS: Family = Family::new("JavaScript")
///     .umbrellas(Stage::Staged, &[JsStaging::ID])
///     .umbrellas(Stage::Shipped, &[JsShipping::ID]);
///
/// flagstone::flags! {
///     /// The language.
///     pub group Language;
///     /// Turn on the staged features.
///     pub JsStaging: bool = false;
///     /// Turn on the shipped features.
///     pub JsShipping: bool = true;
///     /// Decorators on classes.
///     pub Decorators: Feature = JS.staged();
///     /// Dates and times.
///     pub Temporal: Feature = JS.shipped();
/// }
/// flagstone::registry!(pub Vm: (Language));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--js-staging --no-js-shipping")?;
/// let resolved = settings.resolve()?;
/// assert!(resolved.get::<Decorators>() && !resolved.get::<Temporal>());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Debug)]
pub enum Feature {}

/// A value that is a `bool` everywhere but in its declaration's default.
macro_rules! switch_declared_by {
    ($($value:ty = $default:ty, $is_preset:literal);*) => {$(
        impl Value for $value {
            type Ref<'a> = bool;
            type Default = $default;
            type Literal = bool;
            type Bound = bool;
            type Borrowed = typenum::B0;

            super::made_as_read!();

            const TYPE: Type = bool::TYPE;
            const COMMON: Option<Common> = Some(Common::Bool);
            const IS_PRESET: bool = $is_preset;

            #[inline(always)]
            fn decode(raw: Raw<'_>) -> bool {
                bool::decode(raw)
            }

            fn encode(value: bool, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
                bool::encode(value, out)
            }

            fn read(
                text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>
            ) -> Result<Encoded, Invalid> {
                bool::read(text, syntax, out)
            }

            fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                bool::show(raw, f)
            }
        }
    )*};
}

switch_declared_by!(Feature = Launch, false; super::Preset = super::Bundle, true);
