//! What rustdoc shows of a group and its flags. No other build expands these macros.

/// Declares a group with a list of its flags, and each flag with a description, after their own
/// doc comments.
#[doc(hidden)]
#[macro_export]
macro_rules! __document {
    (
        [$($group_attribute:tt)*] $group_vis:vis $group:ident $options:tt $members:tt $more:tt
        {
            $(rules $first_rules:tt)*
            $(
                # $([
                    $(cfg($($cfg:tt)*))? $(cfg_attr $if:tt)? $(allow $lints:tt)?
                    $(doc $(($($how:tt)*))? $(= $($doc:tt)+)?)?
                ])#+
                $vis:vis $flag:ident: $value:ty = $default:expr
                    $(, $option:ident $(($($argument:tt)*))?)*;
                $(rules $rules:tt)*
            )*
        }
    ) => {
        $crate::__declare! {
            unchecked
            [
                $($group_attribute)*
                #[allow(rustdoc::private_intra_doc_links)]
                #[doc = $crate::__describe!(heading $($flag)*)]
                $(#[cfg_attr(
                    all($($($($cfg)*,)?)+),
                    doc = $crate::__describe!(entry [$($($($($how)*)?)?)+] $flag $($($([$($doc)+])?)?)+)
                )])*
            ]
            $group_vis $group $options $members $more
            {
                $(rules $first_rules)*
                $(
                    $(#[
                        $(cfg($($cfg)*))? $(cfg_attr $if)? $(allow $lints)?
                        $(doc $(($($how)*))? $(= $($doc)+)?)?
                    ])+
                    #[allow(rustdoc::private_intra_doc_links)]
                    #[doc = $crate::__private::concat!(
                        "\n <dl><dt>Users type</dt><dd>",
                        $crate::__describe!(name $flag $([$option $($($argument)*)?])*),
                        "</dd></dl>\n\n - Type: ", $crate::__describe!(code $value),
                        "\n - Default: ", $crate::__describe!(default $default, $($option)*),
                        $("\n - ", $crate::__describe!(option $option $(($($argument)*))?),)*
                        "\n - Group: [`", $crate::__private::stringify!($group), "`]",
                    )]
                    $vis $flag: $value = $default $(, $option $(($($argument)*))?)*;
                    $(rules $rules)*
                )*
            }
        }
    };
    ($($mistaken:tt)*) => { $crate::__repair! { $($mistaken)* } };
}

/// One piece of Markdown. Its lines start with a blank, as those of a doc comment do.
#[doc(hidden)]
#[macro_export]
macro_rules! __describe {
    (heading) => { "" };
    (heading $($flag:ident)+) => { "\n # Flags\n\n" };

    (entry [hidden] $($_:tt)*) => { "" };
    (entry $_:tt $flag:ident $($lines:tt)*) => {
        $crate::__private::concat!(
            " - [`", $crate::__private::stringify!($flag), "`] –", $crate::__describe!(summary $($lines)*)
        )
    };
    (summary $([r""] $($_:tt)*)?) => { "" };
    (summary [$line:expr] $($lines:tt)*) => {
        $crate::__private::concat!(" ", $line, $crate::__describe!(summary $($lines)*))
    };

    (name $flag:ident [name $name:literal] $($_:tt)*) => {
        $crate::__private::concat!("<code>--", $name, "</code>")
    };
    (name $flag:ident [name $name:expr] $($_:tt)*) => { "the name that is given below" };
    (name $flag:ident $_:tt $($options:tt)*) => { $crate::__describe!(name $flag $($options)*) };
    // A macro cannot take an identifier apart, so the page does, as `base::name::derive` would.
    (name $flag:ident) => {
        $crate::__private::concat!(
            "<span>its name in small letters, with dashes between the words</span><script>",
            "document.currentScript.previousSibling.innerHTML = '<code>--' + '",
            $crate::__private::stringify!($flag),
            "'.replace(/([a-z0-9](?=[A-Z])|[A-Z](?=[A-Z][a-z]))|_/g, '$1-')",
            ".replace(/[A-Z]/g, capital => capital.toLowerCase()) + '</code>'</script>",
        )
    };

    (default $default:expr,) => { $crate::__describe!(code $default) };
    (default $default:expr, secret $($_:ident)*) => { "not shown" };
    (default $default:expr, $_:ident $($option:ident)*) => {
        $crate::__describe!(default $default, $($option)*)
    };

    (option range ($range:expr)) => {
        $crate::__private::concat!("Range: ", $crate::__describe!(code $range))
    };
    (option $option:ident $(($($argument:tt)*))?) => {
        $crate::__private::concat!(
            "Option: `` ", $crate::__private::stringify!($option),
            $("(", $crate::__private::stringify!($($argument)*), ")",)? " ``"
        )
    };

    (code $($code:tt)+) => {
        $crate::__private::concat!("`` ", $crate::__private::stringify!($($code)+), " ``")
    };
}
