//! What rustdoc shows of a group and its flags.

use crate::scratch::{Package, program_source};

#[test]
fn pages_describe_each_flag_and_list_a_groups_flags() {
    let mut package = Package::new("rustdoc");
    package.add("[lib]", &program_source("documented.rs"));
    package.cargo("doc", &["--no-deps"]).expect_success();
    let page = |item: &str| {
        std::fs::read_to_string(package.output(&format!("doc/documented/{item}.html"))).unwrap()
    };

    let calls = page("struct.TierUpCalls");
    for fact in [
        "'<code>--' + 'TierUpCalls'",
        "Type: <code>u32</code>",
        "Default: <code>3000</code>",
        "Range: <code>1..=1_000_000</code>",
        r#"Option: <code>alias("calls")</code>"#,
    ] {
        assert!(calls.contains(fact), "no {fact} in:\n{calls}");
    }
    let key = page("struct.Key");
    assert!(key.contains("<code>--cache-key</code>") && !key.contains("271"));

    let group = page("struct.Jit");
    assert!(group.contains("<code>TierUpCalls</code></a> –  Calls before a function"));
    for left_out in ["Loops count", "Absent", "Bias"] {
        assert!(!group.contains(left_out), "{left_out}");
    }

    for item in ["struct.Trace", "struct.Jit", "struct.Vm", "enum.Tier"] {
        let page = page(item);
        assert!(!page.contains("typenum::uint") && !page.contains("typenum::bit"), "{item}");
    }
}
