//! What is written about a set of values: listings, exports and cache keys.

pub(crate) mod fingerprint;

pub use fingerprint::Coverage;
