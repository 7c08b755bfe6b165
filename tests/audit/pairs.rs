//! Settings that the rules refuse, alone or in pairs.

use crate::{lines, vm};
use flagstone::audit::{Audit, Finding};
use flagstone::{Preset, Registry, Standard, preset};

fn clashes<R: Registry>() -> Vec<String> {
    lines(&Audit::<R>::new().run(), &["contradiction", "refused"])
}

#[test]
fn a_pair_comes_with_both_chains() {
    vm! {
        Jitless: bool = false; Maglev: bool = true; Stress: bool = false;
        { strong Jitless => Maglev = false; strong Stress => Maglev = true; }
    }
    let findings = Audit::<Vm>::new().run();
    let Finding::Contradiction { settings, why } = &findings[1] else { panic!("{findings}") };
    assert_eq!(
        settings.each_ref().map(|it| it.flag()),
        [Vm::info::<Jitless>(), Vm::info::<Stress>()]
    );
    assert!(why.contains("--no-maglev, implied by --jitless (argument 1)"), "{why}");
    assert!(why.contains("--maglev, implied by --stress (argument 2)"), "{why}");
}

#[test]
fn two_settings_that_only_fire_a_rule_together_are_found() {
    vm! {
        A: bool = false; Level: u8 = 0; Possible: bool = true, constant;
        { strong (A && Level > 200) => Possible = false; }
    }
    assert_eq!(clashes::<Vm>(), ["contradiction: --a --level=201"]);
}

#[test]
fn one_number_stands_for_all_that_clash() {
    vm! { Tiny: bool = false; Heap: u32 = 64; { strong Tiny => Heap = 8; } }
    assert_eq!(clashes::<Vm>(), ["contradiction: --heap=64 --tiny"]);
}

#[test]
fn a_setting_that_is_refused_alone_is_in_no_pair() {
    vm! { Fast: bool = true; Lazy: bool = true; { strong Fast => Lazy = true; } }
    assert_eq!(clashes::<Vm>(), ["refused alone: --no-lazy"]);
}

#[test]
fn presets_unsafe_values_and_gates_take_part() {
    vm! {
        [Standard]
        Size: u8 = 1, unsafe(> 9);
        Small: Preset = preset![Size = 0]; Big: Preset = preset![Size = 2];
        Probe: bool = false, diagnostic; Lockdown: bool = false;
        { strong Lockdown => flagstone::standard::UnlockDiagnosticFlags = false; }
    }
    let found = clashes::<Vm>();
    for pair in ["--big --small", "--disallow-unsafe-flags --size=10", "--lockdown --probe"] {
        assert!(found.contains(&format!("contradiction: {pair}")), "{pair} in {found:?}");
    }
}

#[test]
fn a_required_flag_is_supplied_and_a_secret_is_redacted() {
    vm! {
        Port: u16 = 0, required; Key: &'static str = "hunter2", secret; Open: bool = false;
        { strong Open => Key = "swordfish"; }
    }
    let text = format!("{0:#}{0:?}", Audit::<Vm>::new().run());
    assert!(text.contains("contradiction: --key=<redacted> --open"), "{text}");
    assert!(!text.contains("hunter2") && !text.contains("swordfish"), "{text}");
}
