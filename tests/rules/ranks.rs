//! Which source wins, and how lists accumulate.

use crate::support::{from_sources, parsed};
use flagstone::Rank::{CommandLine, Environment, File, Host, Override};
use flagstone::{ErrorKind, Inline, List, Origin, Preset, Rank, Settings, preset};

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
fn lists_accumulate_by_rank() {
    assert_eq!(
        path(&[(CommandLine, "--path=c --path=d"), (File, "--path=a"), (Environment, "--path=b")]),
        "a b c d"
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
    assert_eq!(
        path(&[(Override, "--path=c"), (CommandLine, "--path= --path=b"), (File, "--path=a")]),
        "b c"
    );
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
