//! Flags that only some builds have. `tests/generated/release.rs` tries a real release build.

use crate::{refusal, resolve, try_resolve};
use flagstone::attribute::Present;
use flagstone::{Attributes, ErrorKind, Flag, Registry};

flagstone::flags! {
    /// The verifier.
    group Verifier;
    /// Follows `debug_assertions`.
    Verify: bool = false, develop;
    /// Its `cfg` holds.
    Count: u8 = 1, develop(true), live;
    /// Its `cfg` does not.
    Depth: u8 = 2, develop(all(unix, windows)), live;
    /// Its `cfg` holds.
    TraceCalls: bool = false, slow_tracing(true);
    /// Its `cfg` does not.
    TraceStores: bool = false, slow_tracing(false);
    /// Its `cfg` holds.
    Crash: bool = false, not_product(true);
    /// Its `cfg` does not.
    Hang: bool = false, not_product(false);

    rules {
        weak Crash => Depth = 7;
        strong TraceCalls => TraceStores = true;
    }
}
flagstone::registry!(Vm: (Verifier));

#[test]
fn a_develop_flag_follows_debug_assertions() {
    assert_eq!(try_resolve::<Vm>("--verify").is_ok(), cfg!(debug_assertions));
    assert_eq!(Verify::ATTRIBUTES.contains(Attributes::CONSTANT), !cfg!(debug_assertions));
}

#[test]
fn a_flag_can_be_set_where_its_own_cfg_holds() {
    fn read<F: Present>(flags: &flagstone::Resolved<Vm>) -> flagstone::Ref<'_, F> {
        flags.get::<F>()
    }
    let flags = resolve::<Vm>("--count=5 --crash");
    assert_eq!((read::<Count>(&flags), read::<Crash>(&flags)), (5, true));
    assert!(Count::address().is_some());
}

#[test]
fn elsewhere_it_is_a_constant_and_the_error_names_the_cfg() {
    assert_eq!((Depth::get(), Depth::address()), (2, None));
    assert_eq!(Vm::info::<Depth>().build(), Some("all(unix, windows)"));
    for (words, cfg) in
        [("--depth=3", "all(unix, windows)"), ("--trace-stores", "false"), ("--hang", "false")]
    {
        let error = refusal::<Vm>(words);
        assert_eq!(error.kind(), ErrorKind::ReadOnly);
        assert!(error.message().contains(&format!("only in a build with cfg({cfg})")), "{error}");
    }
}

#[test]
fn only_a_strong_rule_on_such_a_constant_is_an_error() {
    assert_eq!(resolve::<Vm>("--crash").get::<Depth>(), 2);
    let error = refusal::<Vm>("--trace-calls");
    assert!(error.message().contains("only in a build with cfg(false)"), "{error}");
}

#[test]
fn an_absent_flag_is_hidden() {
    assert!(Hang::ATTRIBUTES.contains(Attributes::ABSENT | Attributes::HIDDEN));
    assert_eq!(Crash::ATTRIBUTES, Attributes::DEVELOP);
}
