//! `flags!` and its options. They only collect: const functions check, lay out and index the rest.

#[doc = include_str!("../../docs/declaring.md")]
#[macro_export]
macro_rules! flags {
    (
        $(#$attribute:tt)*
        $vis:vis group $group:ident $(, $option:tt $(($($argument:tt)*))?)*;
        $($body:tt)*
    ) => {
        $crate::__group! {
            [$(#$attribute)*] $vis $group [$($option ($($($argument)*)?))*] []
            {
                impl $crate::__private::HasValues for $group {
                    type Shape = $crate::__shape!($group);
                }
            }
            { $($body)* }
        }
    };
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
    ([$header:ident $group:ident] export ($prefix:expr)) => { $header.export($prefix) };
    ([$header:ident $group:ident] text ($bytes:expr)) => { $header.text($bytes) };
    ([$header:ident $group:ident] align ($bytes:expr)) => { $header.align($bytes) };
    ([$header:ident $group:ident] $other:ident $arguments:tt) => {
        $crate::__mistake!($other, GroupOption, $group)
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

    // Words that are only bits come first, since each later arm parses the type again.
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

    ([$it:ident $flag:ident $value:ty] unsafe $arguments:tt) => {
        $crate::__mistake!($flag, UnsafeOption, $flag)
    };
    ([$it:ident $flag:ident $value:ty] $other:ident $arguments:tt) => {
        $crate::__mistake!($other, FlagOption, $flag)
    };
}
