//! A crate that gives its own meaning to the names that an expansion might use.

#![allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]

macro_rules! shadow {
    (modules $($name:ident)*) => { $(mod $name {})* };
    (types $($name:ident)*) => { $(struct $name;)* };
    (constants $($name:ident)*) => { $(const $name: () = ();)* };
    (macros $($name:ident)*) => { $(macro_rules! $name { (never) => {}; })* };
}

shadow!(modules core std flagstone typenum atomic);
shadow!(types Option Some None Result Ok Err u8 u64 usize str);
shadow!(types Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd Sized Sync);
shadow!(types Flag Group Groups Registry Value Sizes Arrays Names Order Baseline L V);
shadow!(constants LAYOUT PAGES STORAGE MEMBERS DRAFT USED NAMES RUNNING);
shadow!(constants bits constant declared f header inner range raw text value view visitor);
shadow!(macros assert cfg column compile_error concat file line matches module_path);
shadow!(macros option_env panic stringify check live name range);

::core::include!("../everything.rs");
