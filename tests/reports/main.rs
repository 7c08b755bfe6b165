//! What is written about a set of values: exports, listings, explanations and cache keys.

mod collisions;
mod export;
mod fingerprint;
mod hotspot;
mod listings;
mod manifest;
mod pinned;
mod printing;
mod round_trip;
mod secrets;
mod support;
mod vectors;
