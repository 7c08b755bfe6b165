//! Child processes that must succeed, and the processor time and page faults that they cost.

use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use nix::sys::{
    resource::{Usage, UsageWho, getrusage},
    time::TimeValLike,
};

/// Runs a command that must end with the given exit status.
pub fn expect(command: &mut Command, status: i32) -> Result<Output> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.code() == Some(status),
        "{command:?} ended with {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr),
    );
    Ok(output)
}

/// Runs a command that must succeed, and returns what it printed.
pub fn stdout(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(expect(command, 0)?.stdout)?)
}

/// The user and system seconds of the child processes that `work` waits for.
pub fn cpu_seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    growth(|usage| (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6, work)
}

/// The page faults of the child processes that `work` waits for.
pub fn page_faults<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    growth(|usage| usage.minor_page_faults() as f64 + usage.major_page_faults() as f64, work)
}

fn growth<T>(count: fn(Usage) -> f64, work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let so_far = || getrusage(UsageWho::RUSAGE_CHILDREN).map(count);
    let before = so_far()?;
    work()?;
    Ok(so_far()? - before)
}
