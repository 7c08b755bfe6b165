// group `Jit` has an unknown or malformed option

flagstone::flags! {
    /// A component.
    pub group Jit, global;
    /// A flag.
    pub Turbo: bool = true;
}

fn main() {}
