// mismatched types

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    rules {
        weak Turbo => Calls = true;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
