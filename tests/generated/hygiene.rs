//! The macros compile in unfriendly crates: those in `ui-tests/pass`, which rename this one.

use crate::scratch::{Package, sources};

fn each_case_passes(edition: u32, features: &'static [&'static str]) {
    let mut package = Package::new("hygiene");
    (package.edition, package.import, package.features) = (edition, "renamed", features);
    for case in sources("ui-tests/pass") {
        package.add("[[example]]\ncrate-type = [\"lib\"]", &case);
    }
    // Clippy is an optional part of a toolchain.
    let clippy = std::process::Command::new(env!("CARGO")).args(["clippy", "-V"]).output().unwrap();
    let subcommand = if clippy.status.success() { "clippy" } else { "check" };
    package.cargo(subcommand, &["--examples"]).expect_success();
}

#[test]
fn expansions_compile_in_edition_2024() {
    each_case_passes(2024, &["default"]);
}

#[test]
fn expansions_compile_in_edition_2021_without_std() {
    each_case_passes(2021, &[]);
}
