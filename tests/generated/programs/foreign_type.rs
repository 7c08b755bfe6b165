//! A flag of a type that no flag can have.

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Listen: std::net::SocketAddr = "";
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
