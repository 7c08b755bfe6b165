//! Help, the documents made from the same table, and living with clap and serde.

mod clap_direct;
mod clap_keyed;
mod clap_lines;
mod fixtures;
mod graph;
mod help;
mod json;
mod markdown;
#[cfg(unix)]
mod readers;
mod rules;
mod search;
mod serde_documents;
#[cfg(unix)]
mod terminal;
mod wrapping;
