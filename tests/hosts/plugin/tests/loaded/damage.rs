//! Nothing writable decides a frozen value. All of a shared library's statics are in its own
//! segments, so a forked child can overwrite every one of them and carry on.

use crate::forked::assert_in_fork;
use crate::{File, Plugin};
use flagstone::{ErrorKind, Freeze, Protection};
use libc::{PF_W, PT_LOAD, c_int, c_void, dl_phdr_info};
use std::ffi::CStr;
use std::io::Write;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::slice;

fn options() -> String {
    format!("--number=8 --short=young --long={} --items=3 --items=4", "x".repeat(100_000))
}

fn sees_its_options(plugin: &Plugin) -> bool {
    let seen = (plugin.seen)();
    (seen.number, seen.sum_of_items, seen.protection) == (8, 7, Some(Protection::Protected))
        && seen.texts == ["young", &"x".repeat(100_000), "default"]
}

/// The address and value of each byte in the segments that the loader maps writable.
fn snapshot(file: &File) -> Vec<(usize, u8)> {
    type Search<'a> = (&'a [u8], Vec<Range<usize>>);

    unsafe extern "C" fn visit(library: *mut dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the loader describes a loaded library, and hands back the pointer from below.
        let (library, name, headers, (path, segments)) = unsafe {
            let library = &*library;
            let headers = slice::from_raw_parts(library.dlpi_phdr, library.dlpi_phnum.into());
            (library, CStr::from_ptr(library.dlpi_name), headers, &mut *search.cast::<Search>())
        };
        for header in headers.iter().filter(|_| name.to_bytes() == *path) {
            if header.p_type == PT_LOAD && header.p_flags & PF_W != 0 {
                let start = (library.dlpi_addr + header.p_vaddr) as usize;
                segments.push(start..start + header.p_memsz as usize);
            }
        }
        0
    }

    let mut search: Search = (file.path.as_os_str().as_encoded_bytes(), Vec::new());
    // SAFETY: `visit` expects a `Search`.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    // SAFETY: the segments are mapped, and no other thread is in the library.
    search.1.into_iter().flatten().map(|at| (at, unsafe { (at as *const u8).read() })).collect()
}

/// Has the kernel write each byte, because it skips read-only memory where a store would fault.
fn overwrite(bytes: impl IntoIterator<Item = (usize, u8)>) {
    for (at, byte) in bytes {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(&[byte]).unwrap();
        // SAFETY: only a forked child comes here, and only the library under test is harmed.
        unsafe { libc::read(reader.as_raw_fd(), at as *mut c_void, 1) };
    }
}

#[test]
fn flipping_every_writable_byte_changes_only_live_flags() {
    let file = File::new();
    let plugin = file.load();
    (plugin.start)(&options(), Freeze::new()).unwrap();
    assert_in_fork(|| {
        overwrite(snapshot(&file).into_iter().map(|(at, byte)| (at, !byte)));
        sees_its_options(&plugin) && (plugin.level)() == u32::MAX
    });
}

/// Starts up, turns all writable memory back to how it was before, and starts up differently.
fn assert_after_turning_back(freeze: Freeze, second_start: Result<Protection, ErrorKind>) {
    let file = File::new();
    let plugin = file.load();
    let before = snapshot(&file);
    (plugin.start)(&options(), freeze).unwrap();
    assert_in_fork(|| {
        overwrite(before);
        (plugin.set)("level", "1") == Err(ErrorKind::NotInstalled)
            && (plugin.start)("--number=9", freeze) == second_start
            && sees_its_options(&plugin) == second_start.is_err()
    });
}

#[test]
fn turning_writable_memory_back_does_not_undo_a_freeze() {
    assert_after_turning_back(Freeze::new(), Err(ErrorKind::Frozen));
}

#[test]
fn turning_writable_memory_back_does_undo_a_logical_freeze() {
    assert_after_turning_back(Freeze::logical(), Ok(Protection::Logical));
}
