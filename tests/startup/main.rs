//! `init()` on a process's real arguments and variables.
//!
//! A test harness would read those arguments itself, so this binary has its own `main`. It runs
//! the cases, and each case runs the binary again as one of the programs.

#![cfg(unix)]
#![no_main]
#![allow(unsafe_code)]

mod cases;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc;
mod programs;

/// Tells a child which program it is.
const PROGRAM: &str = "STARTUP_TEST_PROGRAM";

// SAFETY: `no_main` leaves this the only `main`, and the C runtime may pass arguments that it
// ignores.
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    match std::env::var(PROGRAM) {
        Ok(name) => programs::run(&name),
        Err(_) => cases::run(),
    }
    0
}
