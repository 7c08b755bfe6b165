//! The names that users type: derived, given, and aliases.

use crate::{names_in, refusal, resolve};
use flagstone::{Dialect, ErrorKind, Registry};

flagstone::flags! {
    /// Many shapes of name.
    group Shapes, retired("crankshaft");
    /// Words.
    TierUpCalls: u32 = 1, alias("hotness", "threshold"), deprecated_alias("ticks");
    /// An acronym in front.
    GCTimeRatio: u8 = 0;
    /// Acronyms at the end.
    UseG1GC: bool = false;
    /// Digits.
    Sse42: bool = false;
    /// One letter.
    X: bool = false;
    /// An underscore.
    #[allow(non_camel_case_types)]
    Max_Depth: u8 = 0;
    /// Not ASCII.
    Größe: u8 = 0;
    /// A given name.
    Level3: bool = false, name("x86-64-v3");
    /// A keyword.
    #[allow(non_camel_case_types)]
    r#type: u8 = 0, name("type");
    /// It only looks like a negation.
    Node: bool = false;
    /// Nothing is called `cache`.
    NoCache: bool = false;
}
flagstone::registry!(Vm: (Shapes));

#[test]
fn a_name_is_derived_from_the_type_unless_it_is_given() {
    let expected = "tier-up-calls gc-time-ratio use-g1-gc sse42 x max-depth größe \
                    x86-64-v3 type node no-cache";
    assert_eq!(names_in::<Vm>().join(" "), expected);
    assert_eq!(Vm::info::<UseG1GC>().name_in(Dialect::HotSpot), "UseG1GC");
    assert_eq!(Vm::info::<Level3>().name_in(Dialect::HotSpot), "x86-64-v3");
    assert_eq!(Vm::find("level3"), None);
}

#[test]
fn a_name_that_starts_with_no_is_not_a_negation() {
    let flags = resolve::<Vm>("--node --no-cache");
    assert!(flags.get::<Node>() && flags.get::<NoCache>());
}

#[test]
fn aliases_set_the_flag_and_only_an_old_one_warns() {
    for (words, warnings) in [("--hotness=7", 0), ("--threshold 7", 0), ("--ticks=7", 1)] {
        let flags = resolve::<Vm>(words);
        assert_eq!((flags.get::<TierUpCalls>(), flags.warnings().count()), (7, warnings));
    }
    assert!(Vm::info::<TierUpCalls>().aliases().eq(["hotness", "threshold"]));
}

#[test]
fn a_retired_name_is_accepted_but_is_no_flag() {
    assert_eq!(resolve::<Vm>("--crankshaft").warnings().count(), 1);
    assert_eq!(Vm::find("crankshaft"), None);
    assert_eq!(refusal::<Vm>("--camshaft").kind(), ErrorKind::UnknownFlag);
}
