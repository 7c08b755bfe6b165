// flag `Calls`: the value that a rule gives it is 500, above the maximum of 100

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    /// A flag.
    pub Patient: flagstone::Preset = flagstone::preset![Calls = 500];
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
