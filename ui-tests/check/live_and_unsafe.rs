// flag `Turbo` is both `unsafe` and `live`; an unsafe flag must be frozen

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, live, unsafe;
}

fn main() {}
