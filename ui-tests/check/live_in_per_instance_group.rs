// flag `Turbo` is `live` in a `per_instance` group; resolve a new set instead

flagstone::flags! {
    /// A component.
    pub group Jit, per_instance;
    /// A flag.
    pub Turbo: bool = true, live;
}

fn main() {}
