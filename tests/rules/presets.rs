//! Named bundles of values, which nest.

use crate::support::{assert_always_contradicts, assert_changes, resolved};
use flagstone::{Preset, preset};

flagstone::registry! {
    Isa: ();
    /// Set by the outermost.
    Avx512: bool = false;
    /// Set by the innermost.
    Sse: bool = false;
    /// Set by all.
    Width: u32 = 64;
    /// The innermost.
    V2: Preset = preset![Sse = true, Width = 128];
    /// The middle.
    V3: Preset = preset![V2 = true, Width = 256], name("x86-64-v3");
    /// The outermost.
    V4: Preset = preset![Width = 512, V3 = true, Avx512 = true];
    /// Unrelated to those.
    Tiny: Preset = preset![Width = 32];
    /// Unrelated, but in agreement.
    Simd: Preset = preset![Sse = true];
    /// Overrides any preset.
    Emulate: bool = false;
    /// Turns a preset on by a rule.
    Native: bool = false;

    rules {
        strong Emulate => Sse = false;
        weak Native => V3 = true;
    }
}

#[test]
fn an_outer_preset_includes_and_overrules_the_inner_ones() {
    assert_changes::<Isa>(&[
        ("--v2", "sse v2 width=128"),
        ("--x86-64-v3", "sse v2 width=256 x86-64-v3"),
        ("--v4 --v2", "avx512 sse v2 v4 width=512 x86-64-v3"),
        ("--native", "native sse v2 width=256 x86-64-v3"),
    ]);
}

#[test]
fn an_explicit_value_wins_wherever_it_stands() {
    assert_changes::<Isa>(&[
        ("--width=1 --v2", "sse v2 width=1"),
        ("--v2 --no-sse", "v2 width=128"),
        ("--no-v2 --v4", "avx512 v4 width=512 x86-64-v3"),
    ]);
}

#[test]
fn a_strong_rule_wins_without_a_conflict() {
    assert_changes::<Isa>(&[("--v2 --emulate", "emulate v2 width=128")]);
}

#[test]
fn unrelated_presets_must_agree_unless_the_user_decides() {
    assert_always_contradicts::<Isa>("--v4 --tiny");
    assert_changes::<Isa>(&[
        ("--v2 --simd", "simd sse v2 width=128"),
        ("--v2 --tiny --width=8", "sse tiny v2 width=8"),
    ]);
}

#[test]
fn a_value_is_explained_through_each_preset() {
    assert_eq!(
        resolved::<Isa>("--v4").why::<Sse>().to_string(),
        "--sse, set by the preset --v2, set by the preset --x86-64-v3, set by the preset --v4 (argument 1)"
    );
}
