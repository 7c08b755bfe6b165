// flag `Turbo` is given its `build` twice; keep one

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, develop, slow_tracing;
}

fn main() {}
