// visibility qualifiers are not permitted here

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    pub rules {}
}

fn main() {}
