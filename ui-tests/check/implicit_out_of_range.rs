// flag `Calls`: the implicit value is 0, below the minimum of 1

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), implicit(0);
}

fn main() {}
