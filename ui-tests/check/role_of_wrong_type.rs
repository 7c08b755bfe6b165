// flag `Calls` has the wrong type for its role

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), role(Freeze);
}

fn main() {}
