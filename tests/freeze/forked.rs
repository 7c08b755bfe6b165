//! Runs a check in a forked copy of this process.

use std::os::unix::process::ExitStatusExt;
use std::panic::{UnwindSafe, catch_unwind};
use std::process::ExitStatus;

/// Asserts that `holds` returns true in a forked child. An alarm ends one that deadlocks.
pub fn assert_in_fork(holds: impl FnOnce() -> bool + UnwindSafe) {
    let mut status = 0;
    // SAFETY: the child uses only flags and the allocator, which both survive a fork, and leaves
    // by `_exit`. `status` is writable.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            libc::_exit(i32::from(!catch_unwind(holds).unwrap_or(false)));
        }
        assert!(child > 0);
        assert_eq!(libc::waitpid(child, &raw mut status, 0), child);
    }
    assert_eq!(ExitStatus::from_raw(status).code(), Some(0), "wait status {status}");
}
