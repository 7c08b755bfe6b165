//! The exact text of each compile error, on the one compiler that the snapshots were taken with.
//!
//! `tests/generated/mistakes.rs` checks the messages alone, on every compiler. To take the
//! snapshots again, run this test with `TRYBUILD=overwrite`.

#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots are those of rustc 1.95")]
#[test]
fn errors_match_their_snapshots() {
    trybuild::TestCases::new().compile_fail("ui-tests/check/*.rs");
}
