//! Puts the error for a mistake at the user's own tokens.
//!
//! The compiler shows an error in another crate's macro at the whole of the outermost call. There
//! are two ways round that: [`__at!`] makes a call out of the user's tokens alone, and
//! [`__mistake!`] makes a user's word the name of a method that cannot be called.

/// Expands to `$inside`, with any error in it shown from an `$attribute` to a `$word`.
#[doc(hidden)]
#[macro_export]
macro_rules! __at {
    // No macro can be named `unsafe`, so the attribute's own first word stands in.
    ([$word:tt $($_:tt)*] $attribute:tt unsafe $inside:tt) => {
        $crate::__at! { [] $attribute $word $inside }
    };
    ($_:tt $attribute:tt $word:tt { $($inside:tt)* }) => {
        macro_rules! $word { ($_contents:meta) => { $($inside)* }; }
        $word! $attribute;
    };
}

/// An expression that fails at `$word`, with the message of one of the traits below.
#[doc(hidden)]
#[macro_export]
macro_rules! __mistake {
    ($word:ident, $mistake:ident, $subject:ty) => {{
        struct __At;
        impl __At {
            // The `for` puts off the bound until the call.
            #[allow(non_snake_case)]
            const fn $word<__T>(self) -> __T
            where
                for<'any> (): $crate::__private::mistake::$mistake<$subject>,
            {
                loop {}
            }
        }
        __At.$word()
    }};
}

macro_rules! mistakes {
    ($($Mistake:ident $message:literal $label:literal;)*) => {
        /// Traits that nothing implements, each for the sake of its message.
        #[doc(hidden)]
        pub mod mistake {$(
            #[diagnostic::on_unimplemented(message = $message, label = $label)]
            pub trait $Mistake<Name> {}
        )*}
    };
}

mistakes! {
    GroupOption "group `{Name}` has an unknown or malformed option"
        "it takes per_instance, optional, retired(names), formerly(old names), release(number), \
         export(prefix), text(bytes) and align(bytes)";
    FlagOption "flag `{Name}` has an unknown or malformed option"
        "the documentation of `flags!` lists the options";
    UnsafeOption "flag `{Name}` has a malformed option, `unsafe`"
        "write `unsafe`, or a limit as in `unsafe(> 100)`";
    NoDefault "flag `{Name}` is incomplete; write `Name: Type = default;`" "this has no default";
    NoHelp "flag `{Name}` has no doc comment; write one, which is also its help"
        "add `/// What it does.` above this";
    Strength "a rule starts with `strong`, `weak`, `always` or `forbid`" "this is none of them";
    NeedlessValue "a rule that forbids `{Name}` takes no value" "end this rule at the flag";
    NoValue "a rule on `{Name}` needs one of `= value`, `.at_least(value)` or `.at_most(value)`"
        "this rule has none of them";
    Assignment "a flag is compared with `==`, `!=`, `<`, `<=`, `>` or `>=`, not `=`"
        "write `==` after this";
}

/// A default. The compiler's error for a call that is not const can take no advice, but it does name
/// the macro that the call stands in.
#[doc(hidden)]
#[macro_export]
macro_rules! __default {
    ($default:literal) => {
        $default
    };
    ($default:expr) => {{
        // rust-analyzer sets `miri`, and completes nothing in the body of a macro.
        #[cfg(miri)]
        {
            $default
        }
        #[cfg(not(miri))]
        {
            macro_rules! a_default_must_be_const_or_use_the_option_computed {
                () => {
                    $default
                };
            }
            a_default_must_be_const_or_use_the_option_computed!()
        }
    }};
}

/// Checks a group, with an error in the options of the group or a flag shown at that declaration.
/// `$cfgs` has the conditions of each flag in turn.
#[doc(hidden)]
#[macro_export]
macro_rules! __check {
    (unchecked $($_:tt)*) => { () };
    (
        [
            [$(#$group_attribute:tt $(#$_group_attributes:tt)*)?]
            {
                $(rules $_first_rules:tt)*
                $(
                    #$attribute:tt $(#$_attributes:tt)* $_vis:vis $flag:ident: $_value:ty = $_default:expr
                        $(, $option:tt $(($($_first:tt)*))? $(, $_options:tt $(($($_more:tt)*))?)*)?;
                    $(rules $_rules:tt)*
                )*
            }
        ] [$($cfgs:tt)*]
        $($group_option:tt)*
    ) => {{
        let __checker = __p::Checker::new(__HEADER, __FLAGS.get());
        $crate::__check!(group [$($group_attribute)?] [$($group_option)*] { __checker.check_group() });
        $($(#[cfg(all $cfgs)] {
            $crate::__at! { $attribute $attribute $option { __checker.check_flag(__Index::$flag as __p::usize) } }
        })?)*
        __checker.finish()
    }};
    (group [$attribute:tt] [$option:tt $($_:tt)*] $check:tt) => {{
        $crate::__at! { [] $attribute $option $check }
    }};
    (group $_attribute:tt $_options:tt $check:tt) => { $check };
}

/// Takes a group that does not match, and says why. It then declares the group with what was
/// missing put in, so that the code that uses it has no errors of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! __repair {
    (
        [$(#$group_attribute:tt)*] $group_vis:vis $group:ident $options:tt $members:tt $more:tt
        {$(
            $(#$attribute:tt)* $vis:vis $name:ident $({ $($rules:tt)* })?
            $(: $value:ty $(= $default:expr)? $(, $option:ident $(($($argument:tt)*))?)*;)?
        )*}
    ) => {
        $($crate::__blame!(attribute "group" $group $group_attribute $group_attribute);)*
        $($crate::__blame!([$($attribute)*] $vis $name $({ $($rules)* })? $(: $value)?);)*
        $crate::__declare! {
            unchecked [$(#$group_attribute)*] $group_vis $group $options $members $more
            {$(
                $(#$attribute)*
                $(rules { $($rules)* })?
                $(
                    #[doc = ""]
                    $vis $name: $value = $crate::__blame!(default $name $($default)?)
                        $(, $option $(($($argument)*))?)*;
                )?
            )*}
        }
    };
}

/// Takes one item, or one part of an item, and adds no error if that is in order.
#[doc(hidden)]
#[macro_export]
macro_rules! __blame {
    (say $sort:literal $name:ident $($advice:tt)+) => {
        $crate::__private::compile_error!($crate::__private::concat!(
            $sort, " `", $crate::__private::stringify!($name), "` ", $($advice)+
        ));
    };
    (at $attribute:tt $($message:tt)+) => {
        const _: () = {
            $crate::__at! { $attribute $attribute unsafe { $crate::__blame!(say $($message)+); } }
        };
    };

    (attribute $sort:literal $name:ident $_:tt [doc $($__:tt)+]) => {};
    (attribute $sort:literal $name:ident $_:tt [cfg $__:tt]) => {};
    (attribute $sort:literal $name:ident $_:tt [cfg_attr $__:tt]) => {};
    (attribute $sort:literal $name:ident $_:tt [allow $__:tt]) => {};
    (attribute "flag" $name:ident $attribute:tt [deprecated $($_:tt)*]) => {
        $crate::__blame!(at $attribute "flag" $name
            "cannot take `#[deprecated]`; to warn those who set it, add `deprecated(\"advice\")` after its default"
        );
    };
    (attribute $sort:literal $name:ident $attribute:tt [$other:ident $($_:tt)*]) => {
        $crate::__blame!(at $attribute $sort $name
            "cannot take `#[",
            $crate::__private::stringify!($other),
            "]`; it takes `doc`, `cfg`, `cfg_attr` and `allow`"
        );
    };
    (attribute $sort:literal $name:ident $($_:tt)*) => {
        $crate::__blame!(say $sort $name
            "has an attribute that a macro has made opaque; forward it as `tt`, not `meta`"
        );
    };

    (default $name:ident $default:expr) => { $default };
    (default $name:ident) => {
        $crate::__mistake!($name, NoDefault, $name)
    };

    ([] $vis:vis $name:ident: $value:ty) => {
        const _: () = $crate::__mistake!($name, NoHelp, $name);
    };
    ([$($attribute:tt)+] $vis:vis $name:ident: $value:ty) => {
        $($crate::__blame!(attribute "flag" $name $attribute $attribute);)+
    };
    ([] $vis:vis rules $block:tt) => {
        // An `impl` refuses a visibility, as a block of rules must.
        const _: () = { struct __Rules; $vis impl __Rules {} };
    };
    ([$attribute:tt $($_:tt)*] $vis:vis rules $block:tt) => {
        $crate::__blame!(at $attribute "a block of" rules
            "takes no doc comment or attribute; move it to a rule inside"
        );
    };
    ($attributes:tt $vis:vis $name:ident $($_:tt)*) => {
        $crate::__blame!(say "flag" $name "is incomplete; write `Name: Type = default;`");
    };
}
