// group `Jit` needs an `align` that is a power of two up to 65536

flagstone::flags! {
    /// A component.
    pub group Jit, align(1000);
    /// A flag.
    pub Turbo: bool = true;
}

fn main() {}
