// flag `NoTurbo` is named `no-turbo`, which is how users turn off `Turbo`; rename it

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub NoTurbo: bool = false;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
