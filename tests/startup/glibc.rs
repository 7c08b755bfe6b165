//! What a C runtime lets a program do: run before `main`, write its arguments, and watch `malloc`.

use flagstone::Registry;
use std::ffi::{c_char, c_int, c_void};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::Relaxed};

static ARGUMENTS: AtomicPtr<*mut c_char> = AtomicPtr::new(std::ptr::null_mut());
static MALLOCS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: glibc calls each entry of this section with the arguments of `main`. The number puts it
// before every constructor that has none.
#[unsafe(link_section = ".init_array.00200")]
#[used]
static CONSTRUCTOR: extern "C" fn(c_int, *mut *mut c_char) = construct;

extern "C" fn construct(_: c_int, arguments: *mut *mut c_char) {
    ARGUMENTS.store(arguments, Relaxed);
    if std::env::var_os(crate::PROGRAM).is_some_and(|name| name == "early") {
        crate::programs::Daemon::init();
    }
}

/// Blanks the arguments, as a server does to change what `ps` shows.
pub fn overwrite_arguments() {
    for (index, argument) in std::env::args_os().enumerate() {
        // SAFETY: each argument is that many writable bytes, and this program has one thread.
        unsafe { ARGUMENTS.load(Relaxed).add(index).read().write_bytes(0, argument.len()) };
    }
}

unsafe extern "C" {
    fn __libc_malloc(size: usize) -> *mut c_void;
}

// SAFETY: it is glibc's own `malloc`, with a count.
#[unsafe(no_mangle)]
extern "C" fn malloc(size: usize) -> *mut c_void {
    MALLOCS.fetch_add(1, Relaxed);
    // SAFETY: any size may be asked for.
    unsafe { __libc_malloc(size) }
}

pub fn count_mallocs(work: fn()) -> usize {
    let before = MALLOCS.load(Relaxed);
    work();
    let count = MALLOCS.load(Relaxed) - before;
    drop(std::hint::black_box(Box::new(0)));
    assert!(MALLOCS.load(Relaxed) > before + count, "`malloc` is not being watched");
    count
}
