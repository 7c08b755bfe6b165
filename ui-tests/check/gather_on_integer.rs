// flag `Calls` is not a `List`; remove `gather`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), gather;
}

fn main() {}
