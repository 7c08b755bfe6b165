//! Bounds that are computed, the check of one value, and flags that some targets fix.

use flagstone::{Attributes, Coverage, ErrorKind, Flag, Registry, Settings, Size, manual::Manual};

fn page_size() -> Size {
    Size::kib(16)
}

flagstone::registry! {
    Vm: ();
    /// A stack.
    Stack: Size = Size::mib(1), min(computed("the page size", page_size)), max(Size::gib(1));
    /// Threads.
    Threads: Option<u32> = None, max(computed("the cores", || 4)),
        check(|count| if count == Some(3) { Err("it is odd".into()) } else { Ok(()) });
    /// Asks for too little.
    Tiny: bool = false;
    /// No target has this.
    Narrow: bool = true, constant_unless(any()), live;
    /// Every target has this.
    Wide: bool = true, constant_unless(all());

    rules {
        weak Tiny => Stack = Size::kib(4);
    }
}

#[test]
fn a_computed_bound_holds_for_users_and_for_rules() {
    let mut settings = Settings::<Vm>::new();
    let error = settings.parse_str("--stack=8k").unwrap_err();
    assert!(error.to_string().ends_with("expected 16KiB (the page size) to 1GiB"), "{error}");
    assert_eq!(settings.set::<Threads>(Some(5)).unwrap_err().kind(), ErrorKind::OutOfRange);
    settings.parse_str("--threads=4").unwrap();
    assert!(settings.resolve().is_ok());
    settings.parse_str("--tiny").unwrap();
    assert_eq!(settings.resolve().unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn help_and_listings_show_a_computed_bound() {
    assert!(Manual::of::<Vm>().to_string().contains("16KiB (the page size) to 1GiB"));
    let resolved = Settings::<Vm>::new().resolve().unwrap();
    assert!(resolved.view().hotspot_ranges().to_string().contains("[ 16384 "));
}

#[test]
fn one_value_is_checked_without_a_registry() {
    let reason = |verdict: Result<(), flagstone::Violation>| verdict.unwrap_err().to_string();
    assert!(Stack::check(page_size()).is_ok() && Threads::check(None).is_ok());
    assert_eq!(reason(Stack::check(Size::kib(1))), "it is below the minimum of 16KiB");
    assert_eq!(reason(Threads::check(Some(9))), "it is above the maximum of 4");
    assert_eq!(reason(Threads::check(Some(3))), "it is odd");
}

#[test]
fn a_target_can_fix_a_flag_that_is_not_for_developers() {
    assert_eq!(Narrow::ATTRIBUTES, Attributes::CONSTANT | Attributes::LIVE);
    assert_eq!(Wide::ATTRIBUTES, Attributes::NONE);
    let mut settings = Settings::<Vm>::new();
    settings.parse_str("--no-wide --no-narrow").unwrap();
    let error = settings.resolve().unwrap_err();
    assert_eq!((error.kind(), error.flag()), (ErrorKind::ReadOnly, Some(Vm::info::<Narrow>())));
}

#[test]
fn the_key_for_native_code_follows_the_version_and_the_assertions() {
    let resolved = Settings::<Vm>::new().resolve().unwrap();
    let key = |coverage| resolved.view().manifest(coverage).as_bytes().to_vec();
    let own = Coverage::ALL.configured(Some(env!("CARGO_PKG_VERSION")), cfg!(debug_assertions));
    assert_eq!(key(Vm::NATIVE_CODE), key(own));
    let others = [
        Coverage::ALL,
        Coverage::ALL.configured(Some("99.0.0"), cfg!(debug_assertions)),
        Coverage::ALL.configured(Some(env!("CARGO_PKG_VERSION")), !cfg!(debug_assertions)),
    ];
    for other in others {
        assert_ne!(key(other), key(own));
        assert_ne!(resolved.view().fingerprint_of(other), Vm::cache_key());
    }
}
