// `Jit` is not a registry

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}

fn configure(_: flagstone::Settings<Jit, flagstone::DefaultStore>) {}

fn main() {}
