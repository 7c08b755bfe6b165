//! Child processes that must succeed, and the processor time they use.

use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use nix::sys::{
    resource::{UsageWho, getrusage},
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
    let so_far = || -> Result<i64> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        Ok((usage.user_time() + usage.system_time()).num_microseconds())
    };
    let before = so_far()?;
    work()?;
    Ok((so_far()? - before) as f64 / 1e6)
}
