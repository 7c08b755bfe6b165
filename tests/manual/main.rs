//! Help, the documents made from the same table, and living with clap and serde.

#[cfg(unix)]
mod agreement;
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
mod serde_numbers;
#[cfg(unix)]
mod terminal;
mod wrapping;
