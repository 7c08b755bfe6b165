//! Features on their way to shipping, in two families that share umbrellas.

use crate::support::{assert_changes, refusal};
use flagstone::{ErrorKind, Family, Feature, Flag, Registry, Stage};

const JS: Family = Family::new("JavaScript")
    .umbrellas(Stage::PreStaged, &[Fuzzing::ID])
    .umbrellas(Stage::Staged, &[JsStaging::ID, Future::ID])
    .umbrellas(Stage::Shipped, &[JsShipping::ID]);

const WASM: Family = Family::new("Wasm")
    .umbrellas(Stage::PreStaged, &[Fuzzing::ID])
    .umbrellas(Stage::Staged, &[WasmStaging::ID, Future::ID]);

flagstone::flags! {
    /// One family.
    group Js, optional;
    /// Its staging umbrella.
    JsStaging: bool = false;
    /// Its shipping umbrella.
    JsShipping: bool = true;
    /// Experimental.
    Structs: Feature = JS.experimental();
    /// Pre-staged.
    Realms: Feature = JS.pre_staged();
    /// Staged.
    Decorators: Feature = JS.staged();
    /// Staged too.
    Defer: Feature = JS.staged();
    /// Shipped.
    Temporal: Feature = JS.shipped();
    /// Shipped too.
    Sets: Feature = JS.shipped();
    /// Not in this build.
    #[cfg(any())]
    Intl: Feature = JS.staged();
}

flagstone::flags! {
    /// The other.
    group Wasm;
    /// Its staging umbrella.
    WasmStaging: bool = false;
    /// Pre-staged.
    Stacks: Feature = WASM.pre_staged();
    /// Staged.
    Memory64: Feature = WASM.staged();
    /// Shipped, with no umbrella.
    Simd: Feature = WASM.shipped();
}

flagstone::registry! {
    Vm: (Js, Wasm, flagstone::Safety);
    /// Both families' staging umbrella.
    Future: bool = false;
    /// Both families' pre-staging umbrella.
    Fuzzing: bool = false;
}

#[test]
fn only_shipped_features_are_on_by_default() {
    let defaults = [Structs::get(), Realms::get(), Decorators::get(), Temporal::get()];
    assert_eq!(defaults, [false, false, false, true]);
    assert_changes::<Vm>(&[("", "")]);
}

#[test]
fn an_umbrella_covers_its_own_stage_in_each_family_that_lists_it() {
    assert_changes::<Vm>(&[
        ("--js-staging", "decorators defer js-staging"),
        ("--wasm-staging", "memory64 wasm-staging"),
        ("--future", "decorators defer future memory64"),
        ("--fuzzing", "experimental fuzzing realms stacks"),
    ]);
}

#[test]
fn one_staged_feature_can_be_turned_off_under_its_umbrella() {
    assert_changes::<Vm>(&[("--no-defer --js-staging", "decorators js-staging")]);
}

#[test]
fn the_shipping_umbrella_turns_off_every_shipped_feature() {
    assert_changes::<Vm>(&[
        ("--no-js-shipping", "no-js-shipping no-sets no-temporal"),
        ("--no-sets", "no-sets"),
    ]);
    refusal::<Vm>(ErrorKind::Contradiction, "--no-js-shipping --sets");
}

#[test]
fn only_the_early_stages_mark_the_run_as_experimental() {
    assert_changes::<Vm>(&[("--structs", "experimental structs"), ("--defer", "defer")]);
}

#[test]
fn features_can_be_listed_by_stage_without_one_that_is_absent() {
    let staged = Vm::flags().filter_map(|flag| {
        let launch = flag.launch().filter(|launch| launch.stage() == Stage::Staged)?;
        Some((launch.family(), flag.name()))
    });
    assert!(staged.eq([
        ("JavaScript", "decorators"),
        ("JavaScript", "defer"),
        ("Wasm", "memory64")
    ]));
    assert!(Vm::find("intl").is_none());
}
