//! What a release binary leaves out, and what it says when asked for that.

use crate::scratch::Package;

const HELP: [&str; 2] = ["The help of the compiler's group", "The help of the top tier"];

#[test]
fn the_dead_branch_of_a_constant_is_absent() {
    let package = Package::on_engine("vm");
    let program = package.program();
    assert!(program.holds("in the turbo branch"));
    for branch in ["paranoid", "verifying", "tracing"] {
        assert!(!program.holds(&format!("in the {branch} branch")), "{branch}");
    }
}

#[test]
fn setting_a_debug_only_flag_names_the_build_that_has_it() {
    let package = Package::on_engine("vm");
    let program = package.program();
    program.assert_refuses(&["--verify-graph"], "--verify-graph can be set only in a debug build");
    program.assert_refuses(&["--crash-now"], "--crash-now can be set only in a debug build");
    program.assert_refuses(&["--trace-bytecodes"], "flagstone/slow-tracing");
    program.assert_refuses(&["--paranoid"], "--paranoid is the constant false");
    program.assert_prints(&["--no-verify-graph", "--no-paranoid"], "in the turbo branch");
}

#[test]
fn features_drop_the_help_and_bring_back_slow_tracing() {
    let words = ["--hotness=5", "--gc", "regional", "--db.verbose", "--no-turbo"];
    let values = |printed: String| printed.lines().take(2).collect::<Vec<_>>().join("; ");

    let mut package = Package::on_engine("vm");
    for has_help in [true, false] {
        let program = package.program();
        assert_eq!(HELP.map(|help| program.holds(help)), [has_help; 2]);
        assert_eq!(program.run(&words).map(values).unwrap(), "calls 5, bias 9; db true, net false");
        package.features = &["protect", "fxhash", "slow-tracing"];
    }
    package.program().assert_prints(&["--trace-bytecodes"], "in the tracing branch");
}
