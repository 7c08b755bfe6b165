// flag `Jitless` has no doc comment; write one, which is also its help

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    pub Jitless: bool = false;
    rules {
        strong Jitless => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
