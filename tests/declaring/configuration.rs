//! `#[cfg]` and other attributes, on flags, rules, groups, registries and their members.

use crate::{names_in, resolve};
use flagstone::{Flag, Registry};

flagstone::flags! {
    /// The group that a build leaves out.
    #[cfg(false)]
    group Engine;
    /// Names what does not exist.
    Missing: Nothing = nothing();
}

flagstone::flags! {
    #[cfg(true)]
    /// The group that a build keeps.
    #[doc(hidden)]
    #[cfg_attr(true, derive(Default))]
    group Engine;

    #[cfg(false)]
    /// One port's.
    Width: u8 = 32;
    /// The other port's.
    #[cfg(true)]
    Width: u64 = 64;
    /// Only one of its conditions holds.
    #[cfg(true)]
    #[cfg(false)]
    Gone: bool = true;
    /// The first line.
    #[doc(hidden)]
    #[allow(non_camel_case_types)]
    #[cfg_attr(true, derive(Default))]
    #[doc(alias = "gate")]
    #[doc = concat!(" The ", "second.")]
    lower_case: bool = false;
    /// What the rules set.
    Level: u8 = 0;

    rules {
        #[cfg(false)]
        strong Gone => Level = 1;
        /// A rule may have a comment.
        #[cfg(true)]
        strong lower_case => Level = 2;
        /// So may one that is left out.
        #[cfg(false)]
        /// On either side.
        strong lower_case => Level = 3;
    }
    rules {
        weak true => Level = 4;
    }
}

flagstone::registry! {
    #[cfg(false)]
    Vm: (Nothing)
}

flagstone::registry! {
    /// The registry that a build keeps.
    #[cfg(true)]
    #[allow(clippy::upper_case_acronyms)]
    Vm: (
        #[cfg(false)] Nothing as "nothing",
        Engine,
        #[cfg(true)] Extra as "extra",
        #[cfg(false)] Nothing
    )
}

flagstone::flags! {
    /// A group that is listed on a condition.
    group Extra;
    /// A flag.
    Tail: bool = false;
}

#[test]
fn what_a_cfg_leaves_out_is_not_in_the_registry() {
    assert_eq!(names_in::<Vm>(), ["width", "lower-case", "level", "extra.tail"]);
    assert_eq!(Width::get(), 64_u64);
    assert_eq!(resolve::<Vm>("--width=4000 --level=9").get::<Level>(), 9);
}

#[test]
fn a_cfg_takes_out_only_its_own_rule() {
    assert_eq!(resolve::<Vm>("--lower-case").get::<Level>(), 2);
    assert_eq!(resolve::<Vm>("").get::<Level>(), 4);
}

#[test]
fn other_attributes_reach_the_type_and_stay_out_of_the_help() {
    assert_eq!(format!("{Engine:?} {lower_case:?}"), "Engine lower_case");
    let help: Vec<_> = Vm::info::<lower_case>().help().lines().map(str::trim).collect();
    assert_eq!(help, ["The first line.", "The second."]);
}
