//! A library that is loaded again starts afresh.

use crate::File;
use crate::forked::assert_in_fork;
use flagstone::{ErrorKind, Freeze, Protection};

fn is_mapped(file: &File) -> bool {
    let name = file.path.file_name().unwrap().to_str().unwrap();
    std::fs::read_to_string("/proc/self/maps").unwrap().contains(name)
}

#[test]
fn it_is_unmapped_and_can_be_frozen_with_other_values() {
    let file = File::new();
    for number in 2..5 {
        let plugin = file.load();
        assert_eq!((plugin.set)("level", "7"), Err(ErrorKind::NotInstalled));
        let options = format!("--number={number} --long={}", "x".repeat(100_000));
        assert_eq!((plugin.start)(&options, Freeze::new()), Ok(Protection::Protected));
        assert_eq!((plugin.level)(), 0);
        (plugin.set)("level", "7").unwrap();
        assert_eq!(((plugin.seen)().number, (plugin.level)()), (number, 7));

        assert!(is_mapped(&file));
        drop(plugin);
        assert!(!is_mapped(&file));
    }
}

#[test]
fn a_later_fork_does_not_call_into_it() {
    let file = File::new();
    (file.load().start)("", Freeze::new()).unwrap();
    assert_in_fork(|| !is_mapped(&file));
}

#[test]
fn a_sealed_library_stays_mapped() {
    let file = File::new();
    let level = (file.load().start)("", Freeze::new().seal()).unwrap();
    assert_eq!(is_mapped(&file), level == Protection::Sealed);
}
