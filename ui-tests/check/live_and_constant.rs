// flag `Turbo` is `constant`, so it cannot be `live` or `computed`; remove one

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, live, constant;
}

fn main() {}
