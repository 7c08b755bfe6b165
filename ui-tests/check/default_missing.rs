// flag `Calls` is incomplete; write `Name: Type = default;`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32;
}

fn main() {}
