//! Which flags a topic finds.

use crate::fixtures::*;
use flagstone::{Stage, manual::Manual};

fn found(topic: &str) -> Vec<&'static str> {
    names(Manual::of::<Vm>().search(topic).flags())
}

#[test]
fn names_aliases_and_text_match_in_any_case_and_spelling() {
    for topic in ["TIER_UP", "TierUp", "--tier-up-calls", "-XX:TierUpCalls", "hotn", "LOOPS"] {
        assert_eq!(found(topic), ["tier-up-calls"], "{topic}");
    }
}

#[test]
fn every_word_must_match_even_across_lines() {
    assert_eq!(found("function is optimised"), ["tier-up-calls"]);
    assert_eq!(found("heap grows"), ["gc.growth"]);
}

#[test]
fn a_group_stage_or_attribute_finds_its_flags() {
    assert_eq!(found("gc").len(), 7);
    assert_eq!(found("Shipped"), ["temporal"]);
    assert_eq!(found("secret"), ["pin"]);
}

#[test]
fn features_are_listed_by_stage() {
    let at = |stage| names(Manual::of::<Vm>().features(stage));
    assert_eq!(at(Stage::Staged), ["decorators"]);
    assert_eq!(at(Stage::Shipped), ["temporal"]);
    assert!(at(Stage::Experimental).is_empty());
}

#[test]
fn groups_without_a_match_are_left_out_and_no_match_is_said() {
    assert_lacks(Manual::of::<Vm>().search("pause"), "Jit");
    assert_eq!(Manual::of::<Vm>().search("zebra").to_string(), "No flag matches `zebra`.\n");
}
