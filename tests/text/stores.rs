//! Long values by default, and the capacities of a store that has no heap.

use crate::support::*;
use flagstone::ErrorKind::NoRoom;
use flagstone::{Inline, Settings};
use std::path::Path;

#[test]
fn long_values_need_no_tuning() {
    let (path, title) = ("/dir".repeat(1024), "a b ".repeat(25_000));
    let items: String = (0..10_000).map(|item| format!("--cores={item}\n")).collect();
    let text = format!("--log-dir={path} --title='{title}'\n{items}");
    for settings in [string::<Vm>(&text), load(Folder::new().write("vm.flags", &text))] {
        let resolved = settings.unwrap().resolve().unwrap();
        assert_eq!(resolved.get::<LogDir>(), Path::new(&path));
        assert_eq!(resolved.get::<Title>(), Some(&*title));
        assert!(resolved.get::<Cores>().eq(0..10_000));
    }
}

#[test]
fn an_inline_store_holds_exactly_its_text() {
    let mut settings = Settings::<Vm, Inline<4, 8>>::new();
    refuses(settings.parse_args(["--title=abcde"]), NoRoom, &["raise TEXT"]);
    settings.parse_args(["--title=abcd"]).unwrap();
    assert_eq!(settings.resolve().unwrap().get::<Title>(), Some("abcd"));
}

#[test]
fn an_inline_store_holds_exactly_its_settings() {
    let mut settings = Settings::<Vm, Inline<0, 2>>::new();
    refuses(settings.parse_str("--trace --no-jit --notify"), NoRoom, &["raise SETTINGS"]);
    settings.parse_str("--threads=2 --notify").unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!((resolved.get::<Trace>(), resolved.get::<Threads>()), (false, 2));
}

#[test]
fn nothing_is_cut_short_wherever_the_room_ends() {
    let mut fitted = 0;
    for len in 1..64 {
        let (item, mut settings) = ("x".repeat(len), Settings::<Vm, Inline<64, 4>>::new());
        let parsed = settings.parser().variable_text("V", format!("--filter=a --filter='{item}'"));
        match parsed.and_then(|()| settings.resolve()) {
            Ok(resolved) => {
                assert!(resolved.get::<Filter>().eq(["a", &item]));
                fitted += 1;
            }
            full => refuses(full, NoRoom, &["raise TEXT"]),
        }
    }
    assert!((1..63).contains(&fitted));
}
