// flag `Calls` is `required`, yet a build can make it a constant; remove one

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), required, develop;
}

fn main() {}
