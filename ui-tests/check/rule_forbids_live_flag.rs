// flag `Turbo` is `live`, so no rule can forbid it

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, live;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        forbid Jitless => Turbo;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
