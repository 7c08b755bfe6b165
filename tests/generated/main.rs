//! What the compiler makes of declarations, seen by building small crates with Cargo.

mod assembly;
mod hygiene;
mod mistakes;
mod pins;
mod release;
mod rustdoc;
mod scale;
mod scratch;
