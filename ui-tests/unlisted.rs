// A registry that does not list one of two groups. Each case in `build` includes it.

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::flags! {
    /// A component.
    pub group Gc;
    /// A flag.
    pub Compact: bool = true, live;
}
flagstone::registry!(pub Vm: (Jit));
