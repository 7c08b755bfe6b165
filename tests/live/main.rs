//! Changes while the program runs. Each test declares a registry of its own.

mod batches;
mod reload;
mod rules;
mod sharing;
mod support;
mod threads;
mod unfrozen;
mod writes;
