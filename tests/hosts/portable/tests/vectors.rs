//! The fingerprint and the manifest have the same bytes on every target.

#[path = "../../../reports/pinned.rs"]
mod pinned;
#[path = "../../../reports/vectors.rs"]
mod vectors;
