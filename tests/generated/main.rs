//! What the compiler makes of declarations, seen by building small crates with Cargo.

mod assembly;
#[cfg(target_os = "linux")]
mod c_header;
mod hygiene;
mod mistakes;
mod pins;
mod release;
mod rustdoc;
mod scale;
mod scratch;
