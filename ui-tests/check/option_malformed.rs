// flag `Calls` has an unknown or malformed option

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 1, range(1, 5);
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
