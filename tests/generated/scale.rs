//! A very large registry stays within the compiler's limits.

use crate::scratch::Package;

#[test]
#[ignore = "compiles 10,000 flags"]
fn ten_thousand_flags_compile_and_resolve() {
    let mut package = Package::on_engine("large");
    package.add_text("[dependencies.seq-macro]\nversion = \"0.3\"");
    let words = ["--j.use-feature199", "--e.feature-filter7=main"];
    package.program().assert_prints(&words, "10000 flags, [199, 801], main");
}
