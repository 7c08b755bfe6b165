//! Each mistake in `ui-tests` gives one error, with the message in the case's opening comment.

use crate::scratch::{Package, program_source, sources, target_name};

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

#[test]
fn without_alloc_a_store_must_not_hold_more_entries_than_can_be_counted() {
    let mut package = Package::new("large_store");
    package.features = &[];
    package.add("[[bin]]", &program_source("large_store.rs"));
    let fault = package.cargo("build", &[]).fault(None, "needs the feature `alloc`");
    assert_eq!(fault, None);

    package.features = &["alloc"];
    package.cargo("build", &[]).expect_success();
}
