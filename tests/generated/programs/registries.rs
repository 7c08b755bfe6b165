//! Two registries in one build, which share a group.

use engine::{Jit, db, net};

flagstone::registry!(pub Server: (Jit, db::Flags as "db", net::Flags as "net"));

flagstone::registry! {
    pub Tool: (Jit);

    /// The key to the server.
    pub Key: u64 = 0, secret;
    /// Workers to start.
    pub Workers: u8 = 0, required;
}

const _: () = assert!(
    <Workers as flagstone::Flag>::ATTRIBUTES.contains(flagstone::Attributes::PINNED)
        != <Workers as flagstone::Flag>::ATTRIBUTES.contains(flagstone::Attributes::REQUIRED)
);

fn main() {}
