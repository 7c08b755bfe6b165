// flag `Turbo` has an unknown or malformed option

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, lve;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
