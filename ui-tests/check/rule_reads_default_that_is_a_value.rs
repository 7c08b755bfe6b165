// flag `Calls` has a value for its default, which rules cannot read

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: flagstone::Parsed<u32> = &10;
    /// A flag.
    pub Turbo: bool = false;

    rules {
        weak (Calls == "10") => Turbo = true;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
