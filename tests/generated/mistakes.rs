//! Each mistake in `ui-tests` gives one error, with the message in the case's opening comment.

use crate::scratch::{Package, sources, target_name};

fn each_case_fails(subcommand: &'static str) {
    let cases = sources(&format!("ui-tests/{subcommand}"));
    let mut package = Package::new("mistakes");
    cases.iter().for_each(|case| package.add("[[bin]]", case));
    let build = package.cargo(subcommand, &[]);

    let fault = |case: &std::path::PathBuf| {
        let source = std::fs::read_to_string(case).unwrap();
        let message: Vec<_> = source.lines().map_while(|line| line.strip_prefix("// ")).collect();
        assert!(!message.is_empty(), "{} does not say what it expects", case.display());
        build.fault(Some(target_name(case)), &message.join(" "))
    };
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_mistake_in_a_declaration_fails_cargo_check() {
    each_case_fails("check");
}

/// Generic code finds this, and `cargo check` does not instantiate generic code.
#[test]
fn a_flag_that_the_registry_lacks_fails_cargo_build() {
    each_case_fails("build");
}
