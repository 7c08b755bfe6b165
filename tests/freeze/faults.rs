//! A write to a frozen value faults, and all other memory stays writable.

use crate::child::assert_write_faults;
use crate::{long_text, resolved, vm};
use flagstone::{Flag, Freeze, List, Protection, Registry};
use std::cell::Cell;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[test]
fn a_write_to_a_number_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>("--threads=8").freeze().unwrap();
        Threads::address().unwrap().cast()
    });
}

#[test]
fn a_write_to_a_number_at_its_default_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>("").freeze().unwrap();
        Threads::address().unwrap().cast()
    });
}

#[test]
fn a_write_to_the_bytes_of_a_string_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>("--name=young").freeze().unwrap();
        assert_eq!(Name::get(), "young");
        Name::get().as_ptr()
    });
}

#[test]
fn a_write_to_the_length_of_a_string_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>("--name=young").freeze().unwrap();
        Name::get().as_ptr().wrapping_sub(size_of::<usize>())
    });
}

#[test]
fn a_write_to_a_default_string_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>("").freeze().unwrap();
        Name::get().as_ptr()
    });
}

#[test]
fn a_write_to_the_start_of_a_100_kb_string_faults() {
    vm!();
    assert_write_faults(|| {
        resolved::<Vm>(&format!("--name={}", long_text())).freeze().unwrap();
        assert_eq!(Name::get(), long_text());
        Name::get().as_ptr()
    });
}

#[test]
fn a_write_to_the_end_of_a_100_kb_string_that_was_installed_earlier_faults() {
    vm!();
    assert_write_faults(|| {
        let values = resolved::<Vm>(&format!("--name={}", long_text()));
        values.install().unwrap();
        values.freeze().unwrap();
        Name::get().as_bytes().last().unwrap()
    });
}

#[test]
fn a_write_to_an_item_of_a_list_faults() {
    flagstone::flags! {
        /// A loader.
        group Loader;
        /// Where to look.
        Search: List<&'static str> = &[];
    }
    flagstone::registry!(Vm: (Loader));
    assert_write_faults(|| {
        resolved::<Vm>("--search=lib --search=vendor").freeze().unwrap();
        Search::get().last().unwrap().as_ptr()
    });
}

#[test]
fn a_write_faults_after_a_logical_freeze_is_raised() {
    vm!();
    assert_write_faults(|| {
        let values = resolved::<Vm>("--threads=8");
        values.freeze_with(Freeze::logical()).unwrap();
        assert_eq!(values.freeze().unwrap().protection(), Protection::Protected);
        Threads::address().unwrap().cast()
    });
}

#[test]
fn a_write_faults_after_the_one_call_start_up() {
    vm!();
    assert_write_faults(|| {
        Vm::startup().arguments(["--threads=8"]).init();
        Threads::address().unwrap().cast()
    });
}

#[test]
fn neighbouring_statics_and_live_flags_stay_writable() {
    static BEFORE: AtomicUsize = AtomicUsize::new(1);
    vm!();
    static AFTER: AtomicUsize = AtomicUsize::new(1);

    resolved::<Vm>("--threads=8").freeze().unwrap();
    for neighbour in [&BEFORE, &AFTER] {
        black_box(neighbour).fetch_add(1, Relaxed);
        assert_eq!(neighbour.load(Relaxed), 2);
    }
    Vm::set::<Level>(3).unwrap();
    assert_eq!((Threads::get(), Level::get()), (8, 3));
}

/// Emulators accept an `mprotect` that a kernel with larger pages would refuse.
#[test]
fn a_group_is_whole_pages_of_the_size_that_the_system_has() {
    vm!();
    thread_local!(static RANGE: Cell<(usize, usize)> = const { Cell::new((0, 0)) });
    let note = |start: *const u8, len| {
        RANGE.set((start.addr(), len));
        true
    };
    resolved::<Vm>("--name=young").freeze_with(Freeze::new().hook(note)).unwrap();

    let (start, len) = RANGE.get();
    assert_eq!((start % page_size(), len % page_size()), (0, 0));
    let holds = |address| (start..start + len).contains(&address);
    assert!(holds(Threads::address().unwrap().addr()) && holds(Name::get().as_ptr().addr()));
    assert!(!holds(Level::address().unwrap().addr()));
    if let Ok(emulated) = std::env::var("CROSS_PAGE_SIZE") {
        assert_eq!(page_size().to_string(), emulated);
    }
}

pub fn page_size() -> usize {
    // SAFETY: `sysconf` has no preconditions.
    #[cfg(unix)]
    return unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.try_into().unwrap();
    #[cfg(windows)]
    return 4096;
}
