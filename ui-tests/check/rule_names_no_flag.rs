// `Jit` is not a flag

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    rules {
        strong Jit => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
