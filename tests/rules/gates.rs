//! Diagnostic and experimental flags need their gates.

use crate::support::{POLICIES, from_sources, refusal, resolved, under};
use flagstone::standard::UnlockDiagnosticFlags;
use flagstone::{ErrorKind::Locked, Rank};

flagstone::registry! {
    Vm: (flagstone::Safety);
    /// Behind one gate.
    Dump: bool = false, diagnostic, alias("print");
    /// Behind the other.
    Vectors: u32 = 0, experimental;
    /// Behind both.
    DumpVectors: bool = false, diagnostic, experimental, hidden;
    /// Opens a gate by a rule.
    Debug: bool = false;
    /// Sets a gated flag by a rule.
    Wide: bool = false;

    rules {
        weak Debug => UnlockDiagnosticFlags = true;
        weak Wide => Vectors = 8;
    }
}

#[test]
fn the_error_names_the_gate() {
    assert_eq!(
        refusal::<Vm>(Locked, "--dump"),
        "--dump (argument 1) is diagnostic, and needs --unlock-diagnostic-flags"
    );
    assert_eq!(
        refusal::<Vm>(Locked, "--unlock-diagnostic-flags --vectors=4"),
        "--vectors (argument 2) is experimental, and needs --unlock-experimental-flags"
    );
}

#[test]
fn no_policy_alias_or_default_value_gets_past() {
    for policy in POLICIES {
        for line in ["--print", "--no-dump", "--vectors=0"] {
            assert_eq!(under::<Vm>(policy, line).unwrap_err().kind(), Locked);
        }
    }
}

#[test]
fn a_gate_counts_when_the_flag_is_set_or_in_the_end() {
    let (on, off) = ("--unlock-diagnostic-flags", "--no-unlock-diagnostic-flags");
    assert!(resolved::<Vm>(&format!("--dump {on}")).get::<Dump>());
    assert!(resolved::<Vm>(&format!("{on} --dump {off}")).get::<Dump>());
    assert!(resolved::<Vm>("--dump --debug").get::<Dump>());
    refusal::<Vm>(Locked, &format!("{on} {off} --dump"));
}

#[test]
fn a_gate_counts_from_any_source() {
    for (flag, gate) in [(Rank::File, Rank::Override), (Rank::CommandLine, Rank::Host)] {
        let sources = [(flag, "--dump"), (gate, "--unlock-diagnostic-flags")];
        assert!(from_sources::<Vm>(&sources).resolve().unwrap().get::<Dump>());
    }
}

#[test]
fn a_flag_with_both_attributes_needs_both_gates() {
    refusal::<Vm>(Locked, "--dump-vectors --unlock-diagnostic-flags");
    refusal::<Vm>(Locked, "--dump-vectors --unlock-experimental-flags");
    let both = "--dump-vectors --unlock-diagnostic-flags --unlock-experimental-flags";
    assert!(resolved::<Vm>(both).get::<DumpVectors>());
}

#[test]
fn the_program_itself_needs_no_gate() {
    let settings = from_sources::<Vm>(&[(Rank::Host, "--dump"), (Rank::File, "--wide")]);
    let resolved = settings.resolve().unwrap();
    assert_eq!((resolved.get::<Dump>(), resolved.get::<Vectors>()), (true, 8));
}
