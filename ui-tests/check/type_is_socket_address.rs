// SocketAddr` is not a type that a flag can have

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Listen: std::net::SocketAddr = "127.0.0.1:80", live;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
