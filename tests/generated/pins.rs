//! `FLAGSTONE_PIN` turns flags into constants, or fails the build.

use crate::scratch::Package;

#[test]
fn a_pinned_flag_is_a_constant() {
    const BRANCHES: [&str; 3] =
        ["in the turbo branch", "in the patient branch", "in the serial branch"];
    let fingerprint = |printed: String| printed.lines().last().unwrap().to_owned();

    let mut package = Package::on_engine("vm");
    let tunable = package.program();
    assert_eq!(BRANCHES.map(|branch| tunable.holds(branch)), [true; 3]);
    let unpinned = tunable.run(&[]).map(fingerprint).unwrap();

    // Nothing but the variable changes, so Cargo must be tracking it.
    package.pins = Some(
        "jitless=yes, hotness=9 hotness=0x10,Jit.Gc=Regional trace_jit=1 net.Flags.verbose=on turbo=0"
            .into(),
    );
    let pinned = package.program();
    assert_eq!(BRANCHES.map(|branch| pinned.holds(branch)), [false; 3]);
    assert_ne!(pinned.run(&[]).map(fingerprint).unwrap(), unpinned);

    // The bias comes from a rule on a pinned flag.
    pinned.assert_prints(&[], "calls 16, bias 9");
    pinned.assert_prints(&[], "db false, net true");
    pinned.assert_prints(&[], "live write: Err(ReadOnly)");
    pinned.assert_prints(&["--tier-up-calls=16", "--bias=2"], "calls 16, bias 2");
    pinned.assert_refuses(
        &["--tier-up-calls=17"],
        "--tier-up-calls is pinned to 16 by FLAGSTONE_PIN in this build",
    );
}

#[test]
fn a_wrong_pin_fails_the_build() {
    let mut package = Package::on_engine("registries");
    for (pins, message) in [
        ("turbo", "FLAGSTONE_PIN has `turbo`; write each pin as `name=value`"),
        ("turbo=maybe", "flag `Turbo`: FLAGSTONE_PIN gives `maybe`, which is not a `bool`"),
        ("bias=40000", "flag `Bias`: FLAGSTONE_PIN gives `40000`, which is out of range for `i16`"),
        ("hotness=0", "flag `TierUpCalls`: the value in FLAGSTONE_PIN is 0, below the minimum"),
        ("growth=2", "flag `Growth` cannot be pinned"),
        ("paranoid=true", "flag `Paranoid` is a constant in this build already"),
        ("Tool:key=1", "flag `Key` is `secret`; take it out of FLAGSTONE_PIN"),
        ("Tool:trubo=false", "names `trubo`, which is not a flag of `Tool`"),
        ("workers=2", "names `workers`, which is not a flag of `Server`"),
        (
            "Server:verbose=1",
            "two flags of `Server`; give the path of one, such as `engine.db.Flags.Verbose`",
        ),
        ("Server:net.verbose=1", "write `engine.net.Flags.Verbose`"),
        ("Server:turbo=false", "it also fixes a flag of `Tool`, `engine.Jit.Turbo`"),
    ] {
        package.pins = Some(pins.into());
        if let Some(fault) = package.cargo("check", &[]).fault(None, message) {
            panic!("{pins}: {fault}");
        }
    }
}

#[test]
fn a_pin_can_say_which_registries_have_its_flag() {
    let mut package = Package::on_engine("registries");
    let pins =
        "bias=-32768 Server:Tool:turbo=false Server:engine.db.Flags.Verbose=1 Tool:workers=2";
    package.pins = Some(pins.into());
    package.cargo("check", &[]).expect_success();
}

#[test]
fn a_pin_that_a_rule_contradicts_fails_the_build() {
    let mut package = Package::on_engine("vm");
    package.pins = Some("jitless=true turbo=true".into());
    let message =
        "flag `Turbo` is a constant, yet with no arguments the rule on `Jitless` makes it";
    assert_eq!(package.cargo("check", &[]).fault(None, message), None);
}
