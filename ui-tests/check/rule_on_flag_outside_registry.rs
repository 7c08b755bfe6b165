// a rule names flag `Compact`, which registry `Vm` lacks; add that flag's group to the registry

flagstone::flags! {
    /// A component.
    pub group Gc;
    /// A flag.
    pub Compact: bool = true;
}
flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        strong Jitless => Compact = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
