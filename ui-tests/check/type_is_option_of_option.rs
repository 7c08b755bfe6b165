// a flag cannot be an option of an option

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Limit: Option<Option<u32>> = None;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
