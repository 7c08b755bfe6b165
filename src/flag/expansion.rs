//! The items that a group expands to.
//!
//! The matcher is shaped for rustc's macro parser, which copies all that it has matched so far
//! whenever one repetition is live as the next is entered. So each repetition starts with a
//! token, and of two optional parts the rarer comes first. Nothing matches `$never`: it only lets
//! the expansion put in tokens for the flags that have options, which spares the others a `let`.

/// Declares a group. A registry is one too, whose `$member`s are the groups that it lists, and
/// whose `$more` items stand under the same `cfg`.
#[doc(hidden)]
#[macro_export]
macro_rules! __group {
    ($attributes:tt $vis:vis $group:ident $options:tt $members:tt $more:tt $body:tt) => {
        #[cfg(doc)]
        $crate::__document! { $attributes $vis $group $options $members $more $body }
        #[cfg(not(doc))]
        $crate::__declare! { [$attributes $body] $attributes $vis $group $options $members $more $body }
    };
}

/// Takes the attributes and the body twice: first as they are `$written`, which is where errors
/// point, and then to take them apart. In place of the first, `unchecked` leaves out the checks.
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    (
        $written:tt
        [$(#[
            $(cfg $group_cfg:tt)? $(cfg_attr $group_if:tt)? $(allow $group_lints:tt)?
            $(doc $(($($group_how:tt)*))? $(= $group_doc:expr)?)?
        ])*]
        $group_vis:vis $group:ident [$($group_option:tt $group_arguments:tt)*]
        [$($(#[cfg $member_cfg:tt])* $member:ty $(as $prefix:literal)?),*] {$($more:tt)*}
        {
            $(rules $first_rules:tt)*
            $(
                # $([
                    $(cfg $cfg:tt)? $(cfg_attr $if:tt)? $(allow $lints:tt)?
                    $(doc $(($($how:tt)*))? $(= $doc:expr)?)?
                ])#+
                $vis:vis $flag:ident: $value:ty = $default:expr
                    $(, $($option:ident $(($($argument:tt)*))?),+ $(@ $never:tt)?)?;
                $(rules $rules:tt)*
            )*
        }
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
                use __p::{NoReason as _, ValueCheck as _};

                // A type that no flag can have fails here, and the compiler then says nothing more
                // of what depends on this constant.
                #[allow(path_statements, clippy::no_effect)]
                const __TYPES_ARE_VALUES: __p::bool = {
                    $($($(#[cfg $cfg])?)+ __p::TypeCheck::<$value>::demand::<$value>;)*
                    true
                };
                type __Gate = __p::Gate<__TYPES_ARE_VALUES>;
                #[cfg(not(doc))]
                type __Value<__V> = <__Gate as __p::Through<__V>>::Value;
                #[cfg(doc)]
                type __Value<__V> = __V;
                type __Encoder<__V> = <__Gate as __p::Through<__V>>::Encoder;

                #[allow(non_camel_case_types, clippy::all, clippy::pedantic)]
                enum __Index {
                    $($($(#[cfg $cfg])?)+ $flag,)*
                    __Count,
                }

                $crate::__unit_traits!([] $group $([$($($cfg)?)+] $flag)*);

                $(
                    $($(#[cfg $cfg])?)+
                    impl __p::Flag for $flag {
                        type Value = __Value<$value>;
                        type Group = $group;
                        type Attributes = (
                            $($($crate::__flag_option!(bits $option ($($($argument)*)?)),)+)?
                        );

                        const DECLARED: __p::Declared<__Value<$value>> = {
                            $($($never)? let __declared =)? __p::declare(
                                __Index::$flag as __p::usize,
                                __p::stringify!($flag),
                                __p::concat!($($($($doc, "\n",)?)?)+),
                                __Encoder::<$value>::encode($crate::__default!($default)),
                            )
                            $(; $(let __declared = $crate::__flag_option!(
                                [__declared $flag __Value<$value>] $option ($($($argument)*)?)
                            ).with(<Self::Attributes as $crate::attribute::AttributeSet>::BITS);)+
                            __declared)?
                        };
                    }
                )*

                const __COUNT: __p::usize = __Index::__Count as _;
                const __HEADER: &__p::Header = &<$group as $crate::Group>::HEADER;
                // A `let` keeps the compiler from promoting each element, which is slow.
                const __FLAGS: &__p::Opaque<[__p::Declaration; __COUNT]> = &{
                    let __flags = [$($($(#[cfg $cfg])?)+ <$flag as __p::Flag>::DECLARED.untyped,)*];
                    let __reasons = [$($($(#[cfg $cfg])?)+ __p::Reason::<$value>::OF,)*];
                    __HEADER.finish(&__flags, &__reasons)
                };
                // Nothing depends on this, so its failure is one error with no notes after it.
                const _: () = $crate::__check!($written [$(($($(all $cfg,)?)+))*] $($group_option)*);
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
                            __p::option_env!("CARGO_PKG_VERSION"),
                            __p::concat!(__p::file!(), __p::line!(), ":", __p::column!()),
                            __p::stringify!($($flag $value $default)*),
                        );
                        $(let __header = $crate::__group_option!(
                            [__header $group] $group_option $group_arguments
                        );)*
                        __header
                    };

                    const BODY: &'static __p::Opaque<__p::Body> = $crate::__body!(
                        __HEADER, __FLAGS.get(), __RULES, __COUNT,
                        [$($group_option $group_arguments)*]
                    );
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
                        let __visits: [__p::Visit<__V>; __COUNT] =
                            [$($($(#[cfg $cfg])?)+ <$flag as __p::Visited<__V>>::VISIT,)*];
                        __p::Visit::all(&__visits, __visitor);
                    }
                }
            };

            $($more)*
        }
    };

    // Only a mistake comes this far.
    (unchecked $($_:tt)*) => {};
    ($written:tt $($group:tt)*) => { $crate::__repair! { $($group)* } };
}

/// `Clone`, `Copy` and `Debug` for unit structs. Deriving them takes the compiler longer.
#[doc(hidden)]
#[macro_export]
macro_rules! __unit_traits {
    ($([$($cfg:tt)*] $unit:ident)*) => {$(
        $(#[cfg $cfg])*
        impl __p::Copy for $unit {}

        $(#[cfg $cfg])*
        #[automatically_derived]
        impl __p::Clone for $unit {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        $(#[cfg $cfg])*
        impl __p::Debug for $unit {
            #[inline]
            fn fmt(&self, __f: &mut __p::Formatter<'_>) -> __p::FmtResult {
                __p::write_name(__f, __p::stringify!($unit))
            }
        }
    )*};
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
    ($header:ident, $flags:expr, $rules:ident, $count:ident, $options:tt) => {{
        use $crate::__private::{self as __p, core::sync::atomic};

        const LAYOUT: &__p::Layout<$count> = &__p::Layout::new($header, $flags);

        $crate::__exported! { $options "frozen" always
            static PAGES: __p::Pages<
                <__p::Alignment<{ LAYOUT.align }> as __p::Aligned>::Type,
                { LAYOUT.words },
                { LAYOUT.records },
                { LAYOUT.set },
                { LAYOUT.text },
            > = LAYOUT.pages($flags);
        }
        $crate::__exported! { $options "live" always
            static LIVE_WORDS: [atomic::AtomicUsize; LAYOUT.live_words] = LAYOUT.live_words($flags);
        }
        $crate::__exported! { $options "layout" only
            static DIGEST: __p::u64 = __p::layout_digest($flags);
        }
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
            homes: &LAYOUT.homes,
            storage: if LAYOUT.has_storage { __p::Some(&STORAGE) } else { __p::None },
            footprint: LAYOUT.footprint,
        })
    }};
}

/// Gives a static its symbol for C, if the group's options have `export`. Every symbol starts with
/// this library's name, so that it cannot take the place of another library's. A static that is
/// `only` for C is otherwise left out.
#[doc(hidden)]
#[macro_export]
macro_rules! __exported {
    ([] $part:literal only $static:item) => {};
    ([] $part:literal always $static:item) => { $static };
    ([export ($prefix:expr) $($_:tt)*] $part:literal $when:ident $static:item) => {
        #[unsafe(export_name = $crate::__private::concat!("flagstone_", $prefix, "_", $part))]
        $static
    };
    ([$_option:tt $_arguments:tt $($options:tt)*] $part:literal $when:ident $static:item) => {
        $crate::__exported! { [$($options)*] $part $when $static }
    };
}
