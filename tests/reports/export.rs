//! What an export writes, leaves out and refuses.

use crate::support::*;
use flagstone::{Dialect, ErrorKind, Inline, Items, List, Policy, Rank, Registry, Settings};

fn options(options: &str) -> String {
    resolved::<Vm>(options).export().to_options().unwrap()
}

/// The routes that refuse `settings`. The others give the same result.
fn refusals(settings: &Settings<Vm>) -> Vec<(Dialect, Form)> {
    let parent = settings.resolve().unwrap();
    let is_refused = |route: &_| {
        let error = pass_on(&parent, Settings::new(), *route).err();
        error.inspect(|error| assert_eq!(error.kind(), ErrorKind::Inexpressible)).is_some()
    };
    routes().filter(is_refused).collect()
}

fn routes_where(wanted: impl Fn(Dialect, Form) -> bool) -> Vec<(Dialect, Form)> {
    routes().filter(|&(dialect, form)| wanted(dialect, form)).collect()
}

#[test]
fn each_dialect_has_its_own_words() {
    let parent = resolved::<Vm>("--noturbo --gc.heap 512 --passes=a --passes='b c' --vectors");
    let written = DIALECTS.map(|dialect| parent.export().dialect(dialect).to_options().unwrap());
    assert_eq!(
        written,
        [
            "--no-turbo --vectors --passes= --passes=a --passes='b c' --gc.heap=512MiB",
            "-XX:-Turbo -XX:+Vectors -XX:Passes:= -XX:Passes=a -XX:Passes='b c' -XX:gc.Heap=512MiB",
            "no-turbo vectors passes= passes=a passes=\"b c\" gc.heap=512MiB",
        ]
    );
}

#[test]
fn nothing_given_is_nothing_written() {
    let parent = resolved::<Vm>("");
    assert!(parent.export().to_arguments().unwrap().is_empty());
    assert_eq!(parent.export().to_file().unwrap(), "");
}

#[test]
fn a_value_equal_to_the_default_stays_explicit() {
    assert_eq!(options("--eager --calls=3000"), "--calls=3000 --eager");
}

#[test]
fn old_names_are_not_passed_on() {
    assert_eq!(options("--hotness=5 --threshold=6 --crankshaft"), "--calls=6");
}

#[test]
fn rules_presets_host_defaults_and_ergonomics_stay_implicit() {
    let mut settings = settings::<Vm>("--jitless --eager --gc.nice=3");
    settings.set_at::<Filter>(Rank::Host, "main").unwrap();
    let parent = settings.resolve_with(|ergonomics| {
        ergonomics.propose::<Threads>(Some(8))?;
        ergonomics.force::<Nice>(4)
    });
    assert_eq!(parent.unwrap().export().to_options().unwrap(), "--jitless --eager --gc.nice=3");
}

#[test]
fn a_value_that_a_rule_overrode_is_passed_on_as_typed() {
    let typed = "--jitless --turbo --flag-processing-mode=ignore-contradictions";
    assert_eq!(options(typed), typed);
}

#[test]
fn a_forced_list_is_passed_on_as_the_user_built_it() {
    let mut settings = settings::<Vm>("--passes=c --passes=d");
    settings.parser().rank(Rank::File).string("--passes=a --passes= --passes=b").unwrap();
    let parent = settings.resolve_with(|first| first.force::<Passes>(Items::new(&["z"]))).unwrap();
    assert_eq!(parent.export().to_options().unwrap(), "--passes= --passes=b --passes=c --passes=d");
}

#[test]
fn a_child_that_inherits_a_variable_does_not_get_its_items_twice() {
    let mut inherited = Settings::<Vm>::new();
    inherited.parser().rank(Rank::Environment).string("--passes=a").unwrap();
    let mut parent = inherited.clone();
    parent.parse_str("--passes=b").unwrap();
    let route = (Dialect::Gnu, Form::Arguments);
    let child = pass_on(&parent.resolve().unwrap(), inherited, route).unwrap();
    assert!(child.get::<Passes>().eq(["b"]));
}

#[test]
fn a_list_whose_check_refuses_single_items_is_one_word() {
    flagstone::flags! {
        /// The display.
        group Screen, per_instance;
        /// Width and height.
        Mode: List<u32> = &["1", "1"], separator('x'),
            check(|mode| if mode.count() == 2 { Ok(()) } else { Err("give two numbers".into()) });
    }
    flagstone::registry!(Console: (Screen));
    assert_eq!(resolved::<Console>("--mode=80x25").export().to_options().unwrap(), "--mode=80x25");
}

#[test]
fn a_gate_that_was_closed_again_is_opened_first() {
    let typed = "--unlock-diagnostic-flags --trace --no-unlock-diagnostic-flags";
    assert_eq!(options(typed), typed);
    assert_eq!(refusals(&settings(typed)), []);
    assert_eq!(options("--no-unlock-diagnostic-flags"), "--no-unlock-diagnostic-flags");
}

#[test]
fn the_strict_policy_cannot_open_and_close_a_gate_in_one_source() {
    let mut parent = settings::<Vm>("--no-unlock-diagnostic-flags");
    parent.parser().rank(Rank::File).string("--unlock-diagnostic-flags --trace").unwrap();
    parent.set_policy(Policy::Strict);
    assert_eq!(refusals(&parent).len(), routes().count());
}

#[test]
fn a_gate_that_the_host_opens_is_only_closed() {
    let mut host = Settings::<Vm>::new();
    host.set_policy(Policy::Strict);
    host.parser().rank(Rank::Host).string("--unlock-experimental-flags").unwrap();
    let mut parent = host.clone();
    parent.parse_str("--greedy --no-unlock-experimental-flags").unwrap();
    for route in routes() {
        pass_on(&parent.resolve().unwrap(), host.clone(), route).unwrap();
    }
}

#[test]
fn what_a_dialect_lacks_a_word_for_is_refused() {
    let with = |change: fn(&mut Settings<Vm>) -> Result<(), flagstone::Error>| {
        let mut settings = Settings::new();
        change(&mut settings).unwrap();
        refusals(&settings)
    };
    let (all, hotspot) = (routes_where(|_, _| true), routes_where(|d, _| d == Dialect::HotSpot));
    assert_eq!(with(|it| it.set::<Filter>("a\nb")), routes_where(|_, form| form == Form::File));
    assert_eq!(with(|it| it.set::<Filter>("a\0b")), routes_where(|_, form| form != Form::Options));
    assert_eq!(with(|it| it.set::<Label>(None)), routes_where(|d, _| d != Dialect::HotSpot));
    assert_eq!(with(|it| it.set::<Label>(Some(""))), hotspot);
    assert_eq!(with(|it| it.set::<Growth>(5e-324)), hotspot);
    assert_eq!(with(|it| it.set::<Vectors>(None)), all);
    assert_eq!(with(|it| it.set::<Kind>(None)), all, "`none` is one of its choices");
    assert_eq!(with(|it| it.set::<Passes>(Items::new(&[""]))), all);
    assert_eq!(with(|it| it.set::<Topics>(Items::new(&["a,b"]))), [], "it is quoted");
    assert_eq!(with(|it| it.set::<Topics>(Items::new(&[" a"]))), all);
    assert_eq!(with(|it| it.set::<Stats>(None)), [], "it is the implicit value");
    assert_eq!(with(|it| it.set::<Threads>(None)), []);
    assert_eq!(with(|it| it.set::<Label>(Some("none"))), []);
}

#[test]
fn a_refusal_names_the_flag_and_the_cause_and_writes_nothing() {
    let parent = resolved::<Vm>("--jitless --filter='a\nb'");
    let error = parent.export().write_file(|piece| panic!("wrote {piece:?}")).unwrap_err();
    assert_eq!(error.flag(), Some(Vm::info::<Filter>()));
    assert_eq!(
        error.to_string(),
        "the value of --filter cannot be written in a flag file: it holds a line break"
    );
}

#[test]
#[cfg(unix)]
fn a_path_that_is_not_utf8_needs_bytes() {
    let mut settings = Settings::<Vm>::new();
    settings.parse_args([&b"--gc.dump=caf\xe9 x"[..]]).unwrap();
    assert_eq!(refusals(&settings), routes_where(|_, form| form == Form::File));
    let error = settings.resolve().unwrap().export().to_options().unwrap_err();
    assert!(error.message().ends_with("it is not UTF-8"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_shell_splits_an_option_string_into_the_same_words() {
    let mut settings = settings::<Vm>("--jitless");
    settings.set::<Filter>("it's \"$(echo x)\" `y` \\ * ~ #\n;").unwrap();
    let parent = settings.resolve().unwrap();
    let script = format!("printf '%s|' {}", parent.export().to_options().unwrap());
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    let expected = format!("--jitless|--filter={}|", parent.get::<Filter>());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
}

#[test]
fn long_values_need_no_tuning() {
    let mut settings = Settings::<Vm>::new();
    settings.set::<Filter>(&"'\" ".repeat(33_000)).unwrap();
    settings.parse_args((0..10_000).map(|item| format!("--passes={item}"))).unwrap();
    pass_on(&settings.resolve().unwrap(), Settings::new(), (Dialect::Gnu, Form::File)).unwrap();
}

#[test]
fn a_fixed_scratch_store_says_how_to_raise_it() {
    let parent = resolved::<Vm>("--filter=0123456789");
    let error = parent.export_in::<Inline<16, 1>>().write_arguments(|_| {}).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoRoom);
    assert!(error.message().contains("export_in"), "{error}");
    assert_eq!(parent.export_in::<Inline<32, 1>>().to_options().unwrap(), "--filter=0123456789");
}
