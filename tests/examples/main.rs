//! The examples, built by Cargo and run as a user would run them.

mod components;
mod process;
#[cfg(unix)]
mod server;
mod vm;
