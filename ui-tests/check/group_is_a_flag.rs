// `Turbo` is not a group of flags

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub Vm: (Turbo));

fn main() {}
