// flag `Turbo` is a switch, which needs no value; remove `implicit`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, implicit(true);
}

fn main() {}
