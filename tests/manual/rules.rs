//! Rules as data.

use crate::fixtures::*;
use flagstone::manual::{Manual, RuleInfo};
use flagstone::{Registry, Strength};

fn texts(rules: impl Iterator<Item = RuleInfo>) -> Vec<String> {
    rules.map(|rule| rule.to_string()).collect()
}

#[test]
fn a_rule_has_its_strength_target_value_and_premises() {
    let rule = Vm::info::<TierUpCalls>().rules().next().unwrap();
    assert_eq!((rule.strength(), rule.target().name()), (Strength::Weak, "tier-up-calls"));
    assert_eq!(rule.value().unwrap().to_string(), "10");
    assert_eq!(names(rule.reads()), ["trace-jit", "jitless"]);
    assert_eq!(rule.condition().to_string(), "--trace-jit and --no-jitless");
}

#[test]
fn a_rule_that_forbids_has_no_value() {
    let rule = Vm::info::<Inlining>().rules().next().unwrap();
    assert_eq!((rule.to_string().as_str(), rule.value()), ("--jitless forbids --inlining", None));
}

#[test]
fn nested_conditions_keep_their_brackets_and_read_each_flag_once() {
    let rule = Vm::info::<Level>().rules().next().unwrap();
    let text = "(--level > 2 or not (giving --turbo and --jitless)) and --level > 100";
    assert_eq!(rule.to_string(), format!("{text} implies --level=100"));
    assert_eq!(names(rule.reads()), ["level", "turbo", "jitless"]);
}

#[test]
fn unconditional_rules_and_secrets_read_well() {
    flagstone::registry! {
        Small: ();
        /// A count.
        Count: u8 = 5;
        /// A key.
        Key: u8 = 1, secret;
        rules {
            strong true => Count.at_least(2);
            weak true => Key = 77;
        }
    }
    let expected = ["--count < 2 implies --count=2", "every run weakly implies --key=<redacted>"];
    assert_eq!(texts(Manual::of::<Small>().rules()), expected);
}

#[test]
fn the_indexes_agree_with_a_search_of_all_rules() {
    let all: Vec<_> = Vm::flags().flat_map(|flag| flag.rules()).collect();
    for flag in Vm::flags() {
        let reads = |rule: &RuleInfo| rule.target() != flag && rule.reads().any(|f| f == flag);
        let mut found = [texts(flag.readers()), texts(all.iter().copied().filter(reads))];
        found.iter_mut().for_each(|rules| rules.sort());
        assert_eq!(found[0], found[1], "{flag}");
    }
    assert_eq!(Vm::info::<Jitless>().readers().count(), 4);
    // One rule names a flag that this build lacks.
    assert_eq!(Manual::of::<Vm>().hidden().rules().count(), all.len() - 1);
}

#[test]
fn a_registry_without_rules_has_none() {
    flagstone::registry!(Plain: (Gc));
    assert!(Plain::flags().all(|flag| flag.rules().chain(flag.readers()).next().is_none()));
}
