//! Once sealed, the flags' pages cannot be made writable, replaced or unmapped.

use crate::faults::page_size;
use crate::{long_text, resolved, vm};
use flagstone::{Flag, Freeze, Protection};
use libc::{MAP_ANON, MAP_FAILED, MAP_FIXED, MAP_PRIVATE, PROT_READ, PROT_WRITE, c_void};

/// What asking for a seal should reach on this kernel.
fn best_level() -> Protection {
    const MSEAL: libc::c_long = 462;
    // SAFETY: sealing no bytes does nothing.
    let has_mseal = unsafe { libc::syscall(MSEAL, 0_usize, 0_usize, 0_usize) } == 0;
    if has_mseal { Protection::Sealed } else { Protection::Protected }
}

fn page_of<T>(address: *const T) -> *mut c_void {
    address.map_addr(|address| address - address % page_size()).cast_mut().cast()
}

fn can_unprotect<T>(address: *const T) -> bool {
    // SAFETY: more access breaks nothing.
    unsafe { libc::mprotect(page_of(address), page_size(), PROT_READ | PROT_WRITE) == 0 }
}

#[test]
fn pages_that_are_only_protected_can_be_unprotected() {
    vm!();
    resolved::<Vm>("").freeze().unwrap();
    assert!(can_unprotect(Threads::address().unwrap()));
}

#[test]
fn sealed_pages_cannot_be_changed() {
    vm!();
    let values = resolved::<Vm>(&format!("--threads=8 --name={}", long_text()));
    let level = values.freeze_with(Freeze::new().seal()).unwrap().protection();
    assert_eq!(level, best_level());

    let text = Name::get().as_bytes();
    for address in [Threads::address().unwrap().cast(), text.as_ptr(), text.last().unwrap()] {
        assert_eq!(can_unprotect(address), level != Protection::Sealed);
        if level == Protection::Sealed {
            let (page, replace) = (page_of(address), MAP_FIXED | MAP_PRIVATE | MAP_ANON);
            // SAFETY: the page is sealed, so both calls fail.
            unsafe {
                assert_eq!(libc::mmap(page, page_size(), PROT_WRITE, replace, -1, 0), MAP_FAILED);
                assert_eq!(libc::munmap(page, page_size()), -1);
            }
        }
    }
    assert_eq!((Threads::get(), Name::get()), (8, &*long_text()));
}

#[test]
fn a_seal_can_follow_a_freeze_and_a_freeze_a_seal() {
    vm!();
    let values = resolved::<Vm>("--threads=8");
    values.freeze().unwrap();
    assert_eq!(values.freeze_with(Freeze::new().seal()).unwrap().protection(), best_level());
    assert_eq!(values.freeze().unwrap().get::<Threads>(), 8);
}

#[test]
fn sealing_one_group_does_not_stop_the_freeze_of_another() {
    vm!();
    flagstone::registry! {
        Host: (Heap);
        /// Installed together with the heap's text.
        Motto: &'static str = "";
    }
    let name = format!("--name={}", long_text());
    let host = resolved::<Host>(&format!("{name} --motto={}", long_text()));
    host.install().unwrap();
    resolved::<Vm>(&name).freeze_with(Freeze::new().seal()).unwrap();
    assert_eq!(host.freeze().unwrap().protection(), Protection::Protected);
}
