//! Changes while the program runs. Each test declares a registry of its own.

mod batches;
mod callbacks;
mod export;
mod reload;
mod rules;
mod secrets;
mod sharing;
mod support;
mod threads;
mod unfrozen;
mod writes;
