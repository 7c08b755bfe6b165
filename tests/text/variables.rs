//! A string of options in one variable, and one variable for each flag.

use crate::support::*;
use flagstone::ErrorKind::{BadFile, BadValue, UnexpectedWord};
use flagstone::{Origin, Registry, Rest, Settings};

fn pairs<R: Registry>(prefix: &str, pairs: &[(&str, &str)]) -> Outcome<R> {
    read(|mut parser| parser.variable_pairs(prefix, pairs.iter().copied()))
}

#[test]
fn every_word_of_a_variable_must_be_understood() {
    let (mut settings, mut ignore) = (Settings::<Vm>::new(), |_: Rest<'_>| {});
    let mut parser = settings.parser().on_rest(&mut ignore);
    refuses(parser.variable_text("OPTS", "main.js"), UnexpectedWord, &["variable OPTS"]);
    refuses(parser.variable_text("OPTS", "--title='a"), BadFile, &["variable OPTS"]);
}

#[test]
fn a_variable_under_the_prefix_sets_its_flag_to_its_whole_text() {
    let variables =
        [("VM_HEAP_SIZE", "2m"), ("VM_TITLE", "'a' b"), ("VM_WORKERS", "2"), ("VMWARE_HOME", "/")];
    for prefix in ["VM_", "VM"] {
        let settings = pairs::<Vm>(prefix, &variables).unwrap();
        assert_eq!(changes(&settings), "threads=2; heap-size=2MiB; title='a' b");
        assert_eq!(warnings(&settings), [""; 0]);
        assert_eq!(settings.resolve().unwrap().origin::<Title>(), Origin::Environment);
    }
    gives(pairs::<Jvm>("VM_", &[("VM_JIT", "off")]), "jit=false");
}

#[test]
fn a_groups_prefix_is_part_of_the_name() {
    flagstone::registry!(pub Host: (Core as "js"));
    gives(pairs::<Host>("APP_", &[("APP_JS_HEAP_SIZE", "2m")]), "js.heap-size=2MiB");
}

#[test]
fn a_misspelt_variable_draws_a_warning_with_a_suggestion() {
    let settings = pairs::<Vm>("VM_", &[("VM_HEAPSIZE", "2m"), ("VM_HOME", "/")]).unwrap();
    let expected = [
        "variable VM_HEAPSIZE names no flag; did you mean VM_HEAP_SIZE?",
        "variable VM_HOME names no flag",
    ];
    assert_eq!(
        (&*changes(&settings), warnings(&settings)),
        ("", expected.map(String::from).into())
    );
}

#[test]
fn a_wrong_value_names_its_variable() {
    for value in ["", "4\r", "many"] {
        refuses(pairs::<Vm>("VM_", &[("VM_THREADS", value)]), BadValue, &["variable VM_THREADS"]);
    }
}
