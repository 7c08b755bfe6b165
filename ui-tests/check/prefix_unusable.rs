// `Vm` cannot use the name "jit="

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub Vm: (Jit as "jit="));

fn main() {}
