//! Operating a running program. Each test declares a registry of its own.

#![cfg(not(target_family = "wasm"))]

mod batches;
mod console;
mod futures;
mod listeners;
mod persist;
mod reload;
#[cfg(unix)]
mod socket;
mod sources;
mod support;
