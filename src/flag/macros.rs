//! `flags!`. It only collects: const functions check, lay out and index what it has collected.
//!
//! The matcher is shaped for rustc's macro parser, which copies all that it has matched so far
//! whenever one repetition is live as the next is entered. So each repetition starts with a
//! token, and of two optional parts the rarer comes first.

#[doc = include_str!("../../docs/declaring.md")]
#[macro_export]
macro_rules! flags {
    (
        $(#[$($meta:tt)*])*
        $vis:vis group $group:ident $(, $option:ident $(($($argument:tt)*))?)*;
        $($body:tt)*
    ) => {
        $crate::__group! {
            [$(#[$($meta)*])*] $vis $group [$($option ($($($argument)*)?))*] []
            {
                impl $crate::__private::HasValues for $group {
                    type Shape = $crate::__shape!($group);
                }
            }
            $($body)*
        }
    };
}

/// Declares a group. A registry is one too, whose `$member`s are the groups that it lists, and
/// whose `$more` items stand under the same `cfg`.
#[doc(hidden)]
#[macro_export]
macro_rules! __group {
    (
        [$(#[
            $(cfg $group_cfg:tt)? $(cfg_attr $group_if:tt)? $(allow $group_lints:tt)?
            $(doc $(($($group_how:tt)*))? $(= $group_doc:expr)?)?
        ])*]
        $group_vis:vis $group:ident [$($group_option:ident $group_arguments:tt)*]
        [$($(#[cfg $member_cfg:tt])* $member:ty $(as $prefix:literal)?),*] {$($more:tt)*}
        $(rules $first_rules:tt)*
        $(
            # $([
                $(cfg $cfg:tt)? $(cfg_attr $if:tt)? $(allow $lints:tt)?
                $(doc $(($($how:tt)*))? $(= $doc:expr)?)?
            ])#+
            $vis:vis $flag:ident: $value:ty = $default:expr
                $(, $option:ident $(($($argument:tt)*))?)*;
            $(rules $rules:tt)*
        )*
    ) => {
        $crate::__if! { [$($($group_cfg)?)*]
            $(
                $(#[cfg_attr $group_if])? $(#[allow $group_lints])?
                $(#[doc $(($($group_how)*))? $(= $group_doc)?])?
            )*
            $group_vis struct $group;

            $(
                $(
                    $(#[cfg $cfg])? $(#[cfg_attr $if])? $(#[allow $lints])?
                    $(#[doc $(($($how)*))? $(= $doc)?])?
                )+
                $vis struct $flag;
            )*

            // Without a heap, the `Violation` that a `check` returns holds its own message.
            #[allow(clippy::result_large_err, clippy::let_and_return)]
            const _: () = {
                use $crate::__private as __p;
                #[allow(unused_imports)]
                use __p::NoReason as _;

                #[allow(non_camel_case_types, clippy::all, clippy::pedantic)]
                enum __Index {
                    $($($(#[cfg $cfg])?)+ $flag,)*
                    __Count,
                }

                $(
                    $($(#[cfg $cfg])?)+
                    $crate::__unit_traits!($flag);

                    $($(#[cfg $cfg])?)+
                    impl __p::Flag for $flag {
                        type Value = $value;
                        type Group = $group;
                        type Attributes = (
                            $($crate::__flag_option!(bits $option ($($($argument)*)?)),)*
                        );

                        const DECLARED: __p::Declared<$value> = {
                            let __declared = __p::Declared::new(
                                __Index::$flag as __p::usize,
                                __p::stringify!($flag),
                                __p::concat!($($($($doc, "\n",)?)?)+),
                                __p::DefaultEncoder::<$value>::encode($default),
                                __p::Reason::<$value>::OF,
                            );
                            $(let __declared = $crate::__flag_option!(
                                [__declared $flag $value] $option ($($($argument)*)?)
                            ).with(<Self::Attributes as $crate::attribute::AttributeSet>::BITS);)*
                            __declared
                        };
                    }
                )*

                $crate::__unit_traits!($group);

                const __COUNT: __p::usize = __Index::__Count as _;
                const __HEADER: &__p::Header = &<$group as $crate::Group>::HEADER;
                // A `let` keeps the compiler from promoting each element, which is slow.
                const __FLAGS: &__p::Opaque<[__p::Declaration; __COUNT]> = &{
                    let __flags = [$($($(#[cfg $cfg])?)+ <$flag as __p::Flag>::DECLARED.untyped,)*];
                    __HEADER.finish(__flags)
                };
                // Nothing depends on this, so its failure is one error with no notes after it.
                const _: () = __HEADER.check(__FLAGS.get());
                const __RULES: &[__p::Rule] = &{
                    let __rules = $crate::__rules!($($first_rules)* $($($rules)*)*);
                    __rules
                };

                impl $crate::Group for $group {
                    type Attributes = ($($crate::__group_option!(bits $group_option),)*);

                    const HEADER: __p::Header = {
                        let __header = __p::Header::new::<Self::Attributes>(
                            __p::stringify!($group),
                            __p::concat!($($($($group_doc, "\n",)?)?)*),
                            __p::module_path!(),
                            &[
                                __p::option_env!("CARGO_PKG_VERSION"),
                                __p::Some(__p::concat!(
                                    __p::file!(), __p::line!(), ":", __p::column!()
                                )),
                                // Groups from one call of a user's macro all have its location.
                                __p::Some(__p::stringify!($($flag $value $default)*)),
                            ],
                        );
                        $(let __header = $crate::__group_option!(
                            [__header $group] $group_option $group_arguments
                        );)*
                        __header
                    };

                    const BODY: &'static __p::Opaque<__p::Body> =
                        $crate::__body!(__HEADER, __FLAGS.get(), __RULES, __COUNT);
                }

                impl $crate::Groups for $group {
                    const TREE: __p::Tree = __p::Tree::Branch(&[
                        $(
                            $(#[cfg $member_cfg])*
                            __p::Tree::Branch(&[
                                <$member as $crate::Groups>::TREE,
                                $(__p::Tree::PrefixLast($prefix),)?
                            ]),
                        )*
                        __p::Tree::Leaf(<Self as $crate::Group>::BODY),
                    ]);

                    #[allow(unused_variables, clippy::too_many_lines)]
                    fn visit<__V: $crate::Visitor>(__visitor: &mut __V) {
                        $($(#[cfg $member_cfg])* <$member as $crate::Groups>::visit(__visitor);)*
                        $($($(#[cfg $cfg])?)+ __V::visit::<$flag>(__visitor);)*
                    }
                }
            };

            $($more)*
        }
    };

    // Only a mistake comes this far. A looser match finds the flag to blame.
    (
        [$(#$group_attribute:tt)*] $group_vis:vis $group:ident $options:tt $members:tt $more:tt
        $(
            $(#$attribute:tt)* $vis:vis $name:ident $({ $($rules:tt)* })?
            $(: $value:ty $(= $default:expr)? $(, $option:ident $(($($argument:tt)*))?)*;)?
        )*
    ) => {
        $($crate::__blame!(attribute "group" $group $group_attribute);)*
        $($crate::__blame!(
            [$($attribute)*] $vis $name $({ $($rules)* })? $(: $value $(= $default)?)?
        );)*
    };
}

/// `Clone`, `Copy` and `Debug` for a unit struct. Deriving them takes the compiler longer.
#[doc(hidden)]
#[macro_export]
macro_rules! __unit_traits {
    ($unit:ident) => {
        impl $crate::__private::Copy for $unit {}

        #[automatically_derived]
        impl $crate::__private::Clone for $unit {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl $crate::__private::Debug for $unit {
            #[inline]
            fn fmt(
                &self,
                __f: &mut $crate::__private::Formatter<'_>,
            ) -> $crate::__private::FmtResult {
                __f.write_str($crate::__private::stringify!($unit))
            }
        }
    };
}

/// Keeps the items if every `cfg` holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __if {
    ([] $($items:tt)*) => { $($items)* };
    ([$($cfg:tt)+] $($items:tt)*) => {
        $(#[cfg $cfg])+
        $crate::__if! { [] $($items)* }
    };
}

/// A group's statics, and the `Body` that points to them.
#[doc(hidden)]
#[macro_export]
macro_rules! __body {
    ($header:ident, $flags:expr, $rules:ident, $count:ident) => {{
        use $crate::__private::{self as __p, core::sync::atomic};

        const LAYOUT: &__p::Layout<$count> = &__p::Layout::new($header, $flags);

        static PAGES: __p::Pages<
            <__p::Alignment<{ LAYOUT.align }> as __p::Aligned>::Type,
            { LAYOUT.words },
            { LAYOUT.records },
            { LAYOUT.set },
            { LAYOUT.text },
        > = LAYOUT.pages($flags);
        static LIVE_WORDS: [atomic::AtomicUsize; LAYOUT.live_words] = LAYOUT.live_words($flags);
        static LIVE_TEXTS: __p::LiveTexts<{ LAYOUT.live_texts }, { LAYOUT.live_text }> =
            __p::LiveTexts::new();
        static EARLY_READS: [atomic::AtomicBool; LAYOUT.early_reads] =
            [const { atomic::AtomicBool::new(false) }; LAYOUT.early_reads];
        static STORAGE: __p::Storage =
            __p::Storage::new(PAGES.region(), &LIVE_WORDS, LIVE_TEXTS.lender(), &EARLY_READS);

        &__p::Opaque::new(__p::Body {
            header: *$header,
            flags: $flags,
            rules: $rules,
            slots: &LAYOUT.slots,
            storage: if LAYOUT.has_storage { __p::Some(&STORAGE) } else { __p::None },
            footprint: LAYOUT.footprint,
        })
    }};
}

/// One word after a group's name: its bits, or what it does to the header.
#[doc(hidden)]
#[macro_export]
macro_rules! __group_option {
    (bits per_instance) => { $crate::attribute::PerInstance };
    (bits $other:ident) => { $crate::attribute::bit::NONE };

    ([$header:ident $group:ident] per_instance ()) => { $header };
    ([$header:ident $group:ident] optional ()) => { $header.optional() };
    ([$header:ident $group:ident] retired ($($name:expr),* $(,)?)) => {
        $header.retired(&[$($name),*])
    };
    ([$header:ident $group:ident] formerly ($($name:expr),* $(,)?)) => {
        $header.formerly(const { &[$($name),*] })
    };
    ([$header:ident $group:ident] release ($release:expr)) => { $header.release($release) };
    ([$header:ident $group:ident] text ($bytes:expr)) => { $header.text($bytes) };
    ([$header:ident $group:ident] align ($bytes:expr)) => { $header.align($bytes) };
    ([$header:ident $group:ident] $other:ident $arguments:tt) => {
        $crate::__private::compile_error!($crate::__private::concat!(
            "group `",
            $crate::__private::stringify!($group),
            "` has an unknown or malformed option, `",
            $crate::__private::stringify!($other),
            "`; it takes per_instance, optional, retired(names), formerly(old names), ",
            "release(number), text(bytes) and align(bytes)"
        ))
    };
}

/// One word after a flag's default: its bits, or what it does to the declaration.
#[doc(hidden)]
#[macro_export]
macro_rules! __flag_option {
    (bits constant $_:tt) => { $crate::attribute::bit::CONSTANT };
    (bits live $_:tt) => { $crate::attribute::bit::LIVE };
    (bits manageable $_:tt) => { $crate::attribute::bit::LIVE };
    (bits diagnostic $_:tt) => { $crate::attribute::bit::DIAGNOSTIC };
    (bits experimental $_:tt) => { $crate::attribute::bit::EXPERIMENTAL };
    (bits hidden $_:tt) => { $crate::attribute::bit::HIDDEN };
    (bits secret $_:tt) => { $crate::attribute::bit::SECRET };
    (bits develop $_:tt) => { $crate::attribute::bit::DEVELOP };
    (bits slow_tracing $_:tt) => { $crate::attribute::bit::DEVELOP };
    (bits developer $_:tt) => { $crate::attribute::bit::DEVELOPER };
    (bits unsafe $_:tt) => { $crate::attribute::bit::UNSAFE };
    (bits deprecated $_:tt) => { $crate::attribute::bit::DEPRECATED };
    (bits required $_:tt) => { $crate::attribute::bit::REQUIRED };
    (bits platform $_:tt) => { $crate::attribute::bit::PLATFORM };
    (bits no_fingerprint $_:tt) => { $crate::attribute::bit::NO_FINGERPRINT };
    (bits command_line $_:tt) => { $crate::attribute::bit::COMMAND_LINE };
    (bits gather $_:tt) => { $crate::attribute::bit::GATHER };
    (bits not_product ()) => { $crate::__flag_option!(bits not_product (debug_assertions)) };
    (bits not_product ($($cfg:tt)+)) => {
        <$crate::attribute::NotProduct<{ $crate::__private::cfg!($($cfg)+) }>
            as $crate::attribute::HasBits>::Bits
    };
    (bits $other:ident $_:tt) => { $crate::attribute::bit::NONE };

    ([$it:ident $flag:ident $value:ty] range ($range:expr)) => {
        $it.range($crate::__private::BoundEncoder::<$value>::range($range))
    };
    ([$it:ident $flag:ident $value:ty] min (computed($description:expr, $min:expr $(,)?))) => {
        $it.computed_min($description, $crate::__flag_option!(bound $value, $min))
    };
    ([$it:ident $flag:ident $value:ty] max (computed($description:expr, $max:expr $(,)?))) => {
        $it.computed_max($description, $crate::__flag_option!(bound $value, $max))
    };
    (bound $value:ty, $function:expr) => {|| {
        let __function: fn() -> <$value as $crate::Value>::Bound = $function;
        $crate::__private::bound($crate::__private::BoundEncoder::<$value>::encode(__function()).constant)
    }};
    ([$it:ident $flag:ident $value:ty] deprecated_in ($release:expr $(, $advice:expr)?)) => {
        $it.deprecated_in(&<<$flag as $crate::Flag>::Group as $crate::Group>::HEADER, $release)
            $(.deprecated($advice))?
    };
    ([$it:ident $flag:ident $value:ty] min ($min:expr)) => {
        $it.min($crate::__private::BoundEncoder::<$value>::encode($min))
    };
    ([$it:ident $flag:ident $value:ty] max ($max:expr)) => {
        $it.max($crate::__private::BoundEncoder::<$value>::encode($max))
    };
    ([$it:ident $flag:ident $value:ty] implicit ($implicit:expr)) => {
        $it.implicit($crate::__private::LiteralEncoder::<$value>::encode($implicit))
    };
    ([$it:ident $flag:ident $value:ty] unsafe ($comparison:tt $limit:expr)) => {
        $it.unsafe_when(
            $crate::__comparison!($comparison),
            $crate::__private::BoundEncoder::<$value>::encode($limit)
        )
    };
    ([$it:ident $flag:ident $value:ty] check ($check:expr)) => {
        $it.check(|__raw| $crate::__private::check::<$flag>(__raw, $check))
    };
    ([$it:ident $flag:ident $value:ty] constraint ($constraint:expr $(,)?)) => {
        $crate::__flag_option!(
            [$it $flag $value] constraint ($constraint, $crate::Phase::AFTER_ERGONOMICS)
        )
    };
    ([$it:ident $flag:ident $value:ty] constraint ($constraint:expr, $phase:expr $(,)?)) => {
        $it.constraint(
            |__view, __raw| $crate::__private::constrain::<$flag>(__view, __raw, $constraint),
            $phase
        )
    };
    ([$it:ident $flag:ident $value:ty] computed ($description:expr, $compute:expr $(,)?)) => {
        $it.described($description)
            .computed(|__view, __out| $crate::__private::compute::<$flag>(__view, __out, $compute))
    };
    ([$it:ident $($_:tt)*] name ($name:expr)) => { $it.name($name) };
    ([$it:ident $($_:tt)*] alias ($($name:expr),+ $(,)?)) => { $it.alias(&[$($name),+]) };
    ([$it:ident $($_:tt)*] deprecated_alias ($($name:expr),+ $(,)?)) => {
        $it.deprecated_alias(&[$($name),+])
    };
    ([$it:ident $($_:tt)*] deprecated ($advice:expr)) => { $it.deprecated($advice) };
    ([$it:ident $($_:tt)*] retired_in ($release:expr)) => { $it.retired_in($release) };
    ([$it:ident $($_:tt)*] formerly ($($name:expr),+ $(,)?)) => {
        $it.formerly(const { &[$($name),+] })
    };
    ([$it:ident $($_:tt)*] constant_unless $cfg:tt) => { $crate::__flag_option!([$it] develop $cfg) };
    ([$it:ident $($_:tt)*] role ($role:ident)) => { $it.role($crate::Role::$role) };
    ([$it:ident $($_:tt)*] unit ($unit:expr)) => {
        $it.unit($crate::__private::Measure($unit).size_or_duration())
    };
    ([$it:ident $($_:tt)*] percent_of ($description:expr, $total:expr $(,)?)) => {
        $it.percent_of($description, $total)
    };
    ([$it:ident $($_:tt)*] none ($($word:expr),+ $(,)?)) => { $it.none(&[$($word),+]) };
    ([$it:ident $($_:tt)*] tags ($($tag:expr),+ $(,)?)) => { $it.tags(&[$($tag),+]) };
    ([$it:ident $($_:tt)*] separator ($separator:expr)) => { $it.separator($separator) };
    ([$it:ident $($_:tt)*] develop ()) => {
        $crate::__flag_option!([$it] develop (debug_assertions))
    };
    ([$it:ident $($_:tt)*] develop ($($cfg:tt)+)) => {
        $it.only_under($crate::__private::cfg!($($cfg)+), $crate::__private::stringify!($($cfg)+))
    };
    ([$it:ident $($_:tt)*] not_product $cfg:tt) => { $crate::__flag_option!([$it] develop $cfg) };
    ([$it:ident $($_:tt)*] slow_tracing ()) => {
        $it.only_under(
            $crate::__private::SLOW_TRACING || $crate::__private::cfg!(debug_assertions),
            "any(debug_assertions, feature = \"flagstone/slow-tracing\")",
        )
    };
    ([$it:ident $($_:tt)*] slow_tracing $cfg:tt) => { $crate::__flag_option!([$it] develop $cfg) };

    // Words that are only bits.
    ([$it:ident $($_:tt)*] constant ()) => { $it };
    ([$it:ident $($_:tt)*] live ()) => { $it };
    ([$it:ident $($_:tt)*] manageable ()) => { $it };
    ([$it:ident $($_:tt)*] diagnostic ()) => { $it };
    ([$it:ident $($_:tt)*] experimental ()) => { $it };
    ([$it:ident $($_:tt)*] hidden ()) => { $it };
    ([$it:ident $($_:tt)*] secret ()) => { $it };
    ([$it:ident $($_:tt)*] developer ()) => { $it };
    ([$it:ident $($_:tt)*] unsafe ()) => { $it };
    ([$it:ident $($_:tt)*] deprecated ()) => { $it };
    ([$it:ident $($_:tt)*] required ()) => { $it };
    ([$it:ident $($_:tt)*] platform ()) => { $it };
    ([$it:ident $($_:tt)*] no_fingerprint ()) => { $it };
    ([$it:ident $($_:tt)*] command_line ()) => { $it };
    ([$it:ident $($_:tt)*] gather ()) => { $it };

    ([$it:ident $flag:ident $value:ty] $other:ident $arguments:tt) => {
        $crate::__private::compile_error!($crate::__private::concat!(
            "flag `",
            $crate::__private::stringify!($flag),
            "` has an unknown or malformed option, `",
            $crate::__private::stringify!($other),
            "`; the documentation of `flags!` lists the options"
        ))
    };
}
