//! Runs a test again in a process of its own, where it may crash.

use std::env;
use std::process::{Command, ExitStatus};

const IS_CHILD: &str = "FLAGSTONE_TEST_CHILD";
const ABOUT_TO_WRITE: &str = "the byte can be read, and is about to be written";

/// Asserts that the byte that `prepare` returns can be read, and that a write to it faults.
///
/// `prepare` is a closure in the test's own function, which is how the child finds the test.
pub fn assert_write_faults<Prepare: FnOnce() -> *const u8>(prepare: Prepare) {
    if env::var_os(IS_CHILD).is_some() {
        forbid_core_files();
        let byte = prepare().cast_mut();
        // SAFETY: the byte belongs to a flag, no other thread runs, and it keeps its value.
        unsafe {
            let value = byte.read_volatile();
            eprintln!("{ABOUT_TO_WRITE}");
            return byte.write_volatile(value);
        }
    }

    let (_crate, path) = std::any::type_name::<Prepare>().split_once("::").unwrap();
    let test = path.trim_end_matches("::{{closure}}");
    // A program under an emulator cannot start another directly.
    let runner = env::var("CROSS_RUNNER").unwrap_or_default();
    let this = env::current_exe().unwrap();
    let mut words = runner.split_whitespace().map(AsRef::as_ref).chain([this.as_os_str()]);
    let output = Command::new(words.next().unwrap())
        .args(words)
        .args([test, "--exact", "--nocapture"])
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains(ABOUT_TO_WRITE), "{output:?}");
    assert!(is_fault(output.status), "{output:?}");
}

#[cfg(unix)]
fn is_fault(status: ExitStatus) -> bool {
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(libc::SIGSEGV | libc::SIGBUS)
    )
}

#[cfg(windows)]
fn is_fault(status: ExitStatus) -> bool {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    status.code() == Some(ACCESS_VIOLATION.cast_signed())
}

fn forbid_core_files() {
    // SAFETY: `setrlimit` only reads the limit.
    #[cfg(unix)]
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
    }
}
