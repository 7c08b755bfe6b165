//! Says what is wrong with a declaration that `flags!` cannot match.

/// Takes one item, or one attribute of an item, and expands to nothing if that is in order.
#[doc(hidden)]
#[macro_export]
macro_rules! __blame {
    (say $sort:literal $name:ident $($advice:tt)+) => {
        $crate::__private::compile_error!($crate::__private::concat!(
            $sort, " `", $crate::__private::stringify!($name), "` ", $($advice)+
        ));
    };

    (attribute $sort:literal $name:ident [doc $($_:tt)+]) => {};
    (attribute $sort:literal $name:ident [cfg $_:tt]) => {};
    (attribute $sort:literal $name:ident [cfg_attr $_:tt]) => {};
    (attribute $sort:literal $name:ident [allow $_:tt]) => {};
    (attribute "flag" $name:ident [deprecated $($_:tt)*]) => {
        $crate::__blame!(say "flag" $name
            "cannot take `#[deprecated]`; to warn those who set it, add `deprecated(\"advice\")` after its default"
        );
    };
    (attribute $sort:literal $name:ident [$other:ident $($_:tt)*]) => {
        $crate::__blame!(say $sort $name
            "cannot take `#[",
            $crate::__private::stringify!($other),
            "]`; it takes `doc`, `cfg`, `cfg_attr` and `allow`"
        );
    };
    (attribute $sort:literal $name:ident $_:tt) => {
        $crate::__blame!(say $sort $name
            "has an attribute that a macro has made opaque; forward it as `tt`, not `meta`"
        );
    };

    ([] $vis:vis $name:ident: $value:ty = $default:expr) => {
        $crate::__blame!(say "flag" $name "has no doc comment; write one, which is also its help");
    };
    ([$($attribute:tt)+] $vis:vis $name:ident: $value:ty = $default:expr) => {
        $($crate::__blame!(attribute "flag" $name $attribute);)+
    };
    ([] $vis:vis rules $block:tt) => {
        // An `impl` refuses a visibility, as a block of rules must.
        const _: () = { struct __Rules; $vis impl __Rules {} };
    };
    ($attributes:tt $vis:vis rules $block:tt) => {
        $crate::__blame!(say "a block of" rules
            "takes no doc comment or attribute; move it to a rule inside"
        );
    };
    ($attributes:tt $vis:vis $name:ident $($_:tt)*) => {
        $crate::__blame!(say "flag" $name "is incomplete; write `Name: Type = default;`");
    };
}
