// mismatched types

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = "many";
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
