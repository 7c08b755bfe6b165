// flag `Calls` is not a `List`; remove `separator`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), separator(',');
}

fn main() {}
