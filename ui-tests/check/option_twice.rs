// flag `Calls` is given its `max` twice; keep one

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), max(50);
}

fn main() {}
