//! Which source wins, and how lists are put together.

use crate::support::{from_sources, parsed};
use flagstone::Rank::{CommandLine, Environment, File, Host, Override};
use flagstone::{ErrorKind, Inline, Items, List, Origin, Preset, Rank, Settings, preset};

flagstone::registry! {
    Vm: ();
    /// Is claimed by everything.
    Level: u32 = 0;
    /// Claims it weakly.
    Hint: bool = false;
    /// Claims it as a preset.
    Bundle: Preset = preset![Level = 4];
    /// A list with a default.
    Path: List<&'static str> = &["std"];
    /// A list that every source adds to.
    Plugins: List<&'static str> = &["core"], gather;
    /// Text.
    Title: &'static str = "";
    /// A default that is computed from the list.
    Entries: usize = 0, computed("one a path", |flags| flags.get::<Path>().count());

    rules {
        weak Hint => Level = 1;
    }
}

#[test]
fn each_origin_beats_all_below_it_though_it_is_read_first() {
    let ladder = [
        (Override, "--level=8", 8, Origin::Override),
        (CommandLine, "--level=7", 7, Origin::CommandLine),
        (Environment, "--level=6", 6, Origin::Environment),
        (File, "--level=5", 5, Origin::File),
        (Override, "--bundle", 4, Origin::Preset),
        (Host, "--level=3", 3, Origin::Host),
        (Override, "--hint", 1, Origin::Weak),
        (Override, "", 0, Origin::Default),
    ];
    for (top, &(.., level, origin)) in ladder.iter().enumerate() {
        let sources: Vec<_> = ladder[top..].iter().map(|&(rank, line, ..)| (rank, line)).collect();
        let resolved = from_sources::<Vm>(&sources).resolve().unwrap();
        assert_eq!((resolved.get::<Level>(), resolved.origin::<Level>()), (level, origin));
    }
}

fn path(sources: &[(Rank, &str)]) -> String {
    let resolved = from_sources::<Vm>(sources).resolve().unwrap();
    resolved.get::<Path>().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_highest_rank_replaces_a_list() {
    let sources =
        [(CommandLine, "--path=c --path=d"), (File, "--path=a"), (Environment, "--path=b")];
    assert_eq!(path(&sources), "c d");
    let resolved = from_sources::<Vm>(&sources).resolve().unwrap();
    let lost: Vec<_> = resolved.why::<Path>().overridden().map(|it| it.origin()).collect();
    assert_eq!(lost, [Origin::Environment, Origin::File, Origin::Default]);
}

#[test]
fn a_list_that_gathers_has_every_rank_and_names_every_source() {
    let mut settings = Settings::<Vm>::new();
    settings.parse_args(["--plugins=d"]).unwrap();
    settings.parser().file_text("vm.flags", "plugins=a\nplugins=b").unwrap();
    settings.parser().variable_text("VM", "--plugins=c").unwrap();
    settings.parser().rank(Host).string("--plugins=host").unwrap();
    let resolved = settings.resolve().unwrap();
    assert!(resolved.get::<Plugins>().eq(["a", "b", "c", "d"]));
    assert_eq!(
        resolved.why::<Plugins>().to_string(),
        "--plugins=[a, b, c, d] (argument 1; added to variable VM; added to vm.flags, line 2; \
         added to vm.flags, line 1)"
    );
}

#[test]
fn the_first_explicit_item_replaces_any_default() {
    assert_eq!(path(&[]), "std");
    assert_eq!(path(&[(Host, "--path=a --path=b")]), "a b");
    assert_eq!(path(&[(File, "--path=c"), (Host, "--path=a --path=b")]), "c");
}

#[test]
fn an_empty_value_clears_the_items_below_it() {
    assert_eq!(path(&[(CommandLine, "--path=")]), "");
    let sources =
        [(Override, "--plugins=c"), (CommandLine, "--plugins= --plugins=b"), (File, "--plugins=a")];
    assert!(from_sources::<Vm>(&sources).resolve().unwrap().get::<Plugins>().eq(["b", "c"]));
}

#[test]
fn a_store_with_no_room_to_join_a_list_says_so() {
    let mut settings = Settings::<Vm, Inline<64, 2>>::new();
    settings.parse_str("--path=a --path=b").unwrap();
    assert_eq!(settings.resolve().unwrap_err().kind(), ErrorKind::NoRoom);
}

#[test]
fn a_result_can_be_changed_and_resolved_again() {
    let mut again = parsed::<Vm>("--path=a --path=b --level=9").resolve().unwrap().to_settings();
    again.push::<Path, _>(CommandLine, "c").unwrap();
    let resolved = again.resolve().unwrap();
    assert_eq!((resolved.get::<Level>(), resolved.get::<Entries>()), (9, 3));
}

#[test]
fn what_the_program_sets_again_takes_no_more_room() {
    let mut settings = Settings::<Vm, Inline<96, 8>>::new();
    settings.set::<Title>("first").unwrap();
    settings.parser().file_text("vm.flags", "path=kept").unwrap();
    for round in 0..500 {
        settings.set::<Title>(&format!("title {round}")).unwrap();
        settings.set_at::<Level>(File, round).unwrap();
        settings.parser().option("hint", Some(["on", "off"][round as usize % 2])).unwrap();
        settings.set::<Plugins>(Items::new(&["x"])).unwrap();
        settings.push::<Plugins, _>(CommandLine, "y").unwrap();
        settings.set::<Plugins>(Items::new(&["z"])).unwrap();
    }
    let resolved = settings.resolve().unwrap();
    assert_eq!((resolved.get::<Title>(), resolved.get::<Level>()), ("title 499", 499));
    assert!(!resolved.get::<Hint>() && resolved.get::<Plugins>().eq(["z"]));
    assert_eq!(resolved.why::<Path>().to_string(), "--path=[kept] (vm.flags, line 1)");
}

#[test]
fn setting_again_leaves_other_ranks_and_what_users_typed() {
    let mut settings = parsed::<Vm>("--level=1");
    [(Override, 2), (File, 3), (File, 4), (CommandLine, 5)]
        .into_iter()
        .for_each(|(rank, level)| settings.set_at::<Level>(rank, level).unwrap());
    let resolved = settings.resolve().unwrap();
    let lost: Vec<_> =
        resolved.why::<Level>().overridden().map(|it| it.value().to_string()).collect();
    assert_eq!((resolved.get::<Level>(), lost.join(" ")), (2, "5 1 4 0".into()));
}
