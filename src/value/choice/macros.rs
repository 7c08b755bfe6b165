//! `choices!`, and the macros that sort its attributes.

/// Declares an enum that a flag can have. Users type a variant in any case, with `-` or `_`, or
/// by its name in Rust.
///
/// `MarkSweep` is `mark-sweep`, unless a name is given after `=`. Ranges and rules order the
/// variants as they are listed.
///
/// The enum is `Clone`, `Copy`, `Debug`, `Display`, `Eq`, `Ord` and `Hash`, and `Default` if a variant
/// is marked `#[default]`. It and its variants take further derives and any other attribute.
///
/// ```
/// use flagstone::Scalar;
///
/// flagstone::choices! {
///     pub enum Collector {
///         #[default]
///         Serial,
///         MarkSweep,
///         G1 = "garbage first",
///     }
/// }
///
/// assert_eq!(Collector::parse("Mark_Sweep"), Ok(Collector::MarkSweep));
/// assert_eq!(Collector::parse("G1"), Ok(Collector::G1));
/// assert_eq!(Collector::G1.to_string(), "garbage first");
/// assert_eq!(Collector::default(), Collector::Serial);
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$enum_word:tt $($enum_rest:tt)*])*
        $vis:vis enum $enum:ident {
            $($(#[$word:tt $($rest:tt)*])* $variant:ident $(= $name:literal)?),+ $(,)?
        }
    ) => {
        $crate::__derives! { [] [$($($word)*)+] [$($enum_word ($($enum_rest)*))*] {
            #[doc = ""]
            $vis enum $enum { $($(#[$word $($rest)*])* #[doc = ""] $variant,)+ }
        } }

        $crate::__literal!($enum, |__value| $crate::__private::Constant::Bits(__value as _));

        #[allow(deprecated)]
        const _: () = {
            use $crate::__private as __p;

            // The enum is in order and has no gaps, so each variant that exists knows its place.
            const __COUNT: __p::usize = {
                let mut __count = 0;
                $($crate::__under_cfgs! { [$($word ($($rest)*))*] { __count += 1; } })+
                __count
            };
            const __WRITTEN: &[&[&__p::str]] = &{
                let mut __written: [&[&__p::str]; __COUNT] = [&[]; __COUNT];
                $($crate::__under_cfgs! { [$($word ($($rest)*))*] {
                    __written[$enum::$variant as __p::usize] = &[__p::stringify!($variant) $(, $name)?];
                } })+
                __written
            };
                        const __FIRST: $enum = {
                let mut __all = [__p::None; __COUNT];
                $($crate::__under_cfgs! { [$($word ($($rest)*))*] {
                    __all[$enum::$variant as __p::usize] = __p::Some($enum::$variant);
                } })+
                __all[0].expect("an enum of choices needs a variant")
            };
            const __IDENTS: &[&__p::str; __COUNT] = &__p::choice::idents(__WRITTEN);
            const __TEXT: &[__p::u8; __p::choice::room(__WRITTEN)] =
                &__p::choice::spell(__WRITTEN, b'-');
            const __NAMES: &[&__p::str; __COUNT] = &__p::choice::split(__TEXT);
            const _: () = __p::choice::check(__p::stringify!($enum), __NAMES);

            impl $crate::Scalar for $enum {
                type Literal = Self;

                const KIND: $crate::Type = __p::choice::kind(__p::stringify!($enum), __NAMES);
                const SNAKE_NAMES: &'static [&'static __p::str] = &__p::choice::split::<__COUNT>(
                    const { &__p::choice::spell::<{ __TEXT.len() }>(__WRITTEN, b'_') },
                );

                #[inline]
                fn from_bits(__bits: __p::u64) -> Self {
                    // The compiler sees that this is the identity, short of a bounds check.
                                        if __bits < __COUNT as __p::u64 {
                        $($crate::__under_cfgs! { [$($word ($($rest)*))*] {
                            if __bits == Self::$variant as __p::u64 {
                                return Self::$variant;
                            }
                        } })+
                    }
                    __FIRST

                }

                fn to_bits(self) -> __p::u64 {
                    self as _
                }

                fn parse(__text: &__p::str) -> __p::core::result::Result<Self, $crate::Invalid> {
                    __p::choice::find(__NAMES, __text.as_bytes())
                        .or_else(|_| __p::choice::find(__IDENTS, __text.as_bytes()))
                        .map(<Self as $crate::Scalar>::from_bits)
                }

                fn write(self, __f: &mut __p::core::fmt::Formatter<'_>) -> __p::core::fmt::Result {
                    __f.write_str(__NAMES[self as __p::usize])
                }
            }

            impl __p::core::fmt::Display for $enum {
                fn fmt(&self, __f: &mut __p::core::fmt::Formatter<'_>) -> __p::core::fmt::Result {
                    __f.pad(__NAMES[*self as __p::usize])
                }
            }
        };
    };
}

/// Declares an enum with the traits that it needs, whether or not its attributes derive them too.
///
/// The lists hold the attributes that are done, the words among which `default` asks for `Default`,
/// and the attributes to come.
#[doc(hidden)]
#[macro_export]
macro_rules! __derives {
    ([$($done:tt)*] $words:tt [derive (($($traits:tt)*)) $($rest:tt)*] $enum:tt) => {
        $crate::__derives! { traits [$($traits)*] [$($done)*] $words [$($rest)*] $enum }
    };
    ([$($done:tt)*] [$($word:tt)*] [$(doc ($($doc:tt)*))*] { $($enum:tt)* }) => {
        // A pattern for each word finds one in any number of them without recursion.
        macro_rules! __derive_default {
            $(($word $_enum:item) => { #[derive($crate::__private::Default)] $_enum };)*
            ($_:tt $_enum:item) => { $_enum };
        }
        __derive_default! { default
            #[derive(
                $crate::__private::Clone, $crate::__private::Copy, $crate::__private::Debug,
                $crate::__private::PartialEq, $crate::__private::Eq, $crate::__private::PartialOrd,
                $crate::__private::Ord, $crate::__private::Hash,
            )]
            $($done)* $(#[doc $($doc)*])* $($enum)*
        }
    };
    // Four lines of a long comment at a time spare the recursion limit.
    (
        [$($done:tt)*] $words:tt
        [doc ($($a:tt)*) doc ($($b:tt)*) doc ($($c:tt)*) doc ($($d:tt)*) $($rest:tt)*] $enum:tt
    ) => {
        $crate::__derives! {
            [$($done)* #[doc $($a)*] #[doc $($b)*] #[doc $($c)*] #[doc $($d)*]] $words [$($rest)*] $enum
        }
    };
    ([$($done:tt)*] $words:tt [$word:tt ($($arguments:tt)*) $($rest:tt)*] $enum:tt) => {
        $crate::__derives! { [$($done)* #[$word $($arguments)*]] $words [$($rest)*] $enum }
    };

    (traits [] $($rest:tt)*) => { $crate::__derives! { $($rest)* } };
    (traits [$(::)? core::$module:ident::$($more:tt)*] $($rest:tt)*) => {
        $crate::__derives! { traits [$($more)*] $($rest)* }
    };
    (traits [$(::)? std::$($more:tt)*] $($rest:tt)*) => {
        $crate::__derives! { traits [core::$($more)*] $($rest)* }
    };
    (traits [Default $(, $($more:tt)*)?] [$($done:tt)*] $_:tt $($rest:tt)*) => {
        $crate::__derives! {
            traits [$($($more)*)?] [$($done)* #[derive($crate::__private::Default)]] [] $($rest)*
        }
    };
    (
        traits [
            $(Clone)? $(Copy)? $(Debug)? $(PartialEq)? $(Eq)? $(PartialOrd)? $(Ord)? $(Hash)?
            $(, $($more:tt)*)?
        ]
        $($rest:tt)*
    ) => {
        $crate::__derives! { traits [$($($more)*)?] $($rest)* }
    };
    (traits [$trait:path $(, $($more:tt)*)?] [$($done:tt)*] $($rest:tt)*) => {
        $crate::__derives! { traits [$($($more)*)?] [$($done)* #[derive($trait)]] $($rest)* }
    };
}

/// Keeps a block if every `cfg` among a variant's attributes holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __under_cfgs {
    ([$(doc $_:tt)*] $block:tt) => { $block };
    ([cfg ($cfg:tt) $($rest:tt)*] $block:tt) => {
        #[cfg $cfg]
        $crate::__under_cfgs! { [$($rest)*] $block }
    };
    ([$_word:tt $_:tt $($rest:tt)*] $block:tt) => { $crate::__under_cfgs! { [$($rest)*] $block } };
}
