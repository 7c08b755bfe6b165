//! Accepting what is known, and failing on what is not.

use flagstone::audit::{Audit, Findings};

crate::vm! {
    A: bool = false; B: bool = false; C: bool = false;
    { strong A => B = true; strong A => C = true; }
}

fn findings() -> Findings {
    Audit::<Vm>::new().run()
}

#[test]
fn its_own_text_is_accepted_with_or_without_reasons_and_with_any_line_ending() {
    let findings = findings();
    findings.assert_known(&findings.to_string());
    findings.assert_known(&format!("# Checked.\n\n{findings:#}").replace('\n', "\r\n"));
}

#[test]
#[should_panic = "list them:\ncontradiction: --a --no-c\n  # contradictory values for --c:"]
fn a_new_finding_fails_with_its_reason() {
    findings().assert_known("contradiction: --a --no-b");
}

#[test]
#[should_panic = "take them off:\nnever on: --c"]
fn a_line_that_is_no_longer_found_fails() {
    findings().assert_known(&format!("{}never on: --c", findings()));
}

#[test]
fn except_leaves_only_the_new() {
    let new = findings().except("contradiction: --a --no-c\nnever on: --c");
    assert_eq!(new.to_string(), "contradiction: --a --no-b\n");
}
