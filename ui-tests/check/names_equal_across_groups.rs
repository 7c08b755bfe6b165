// flag `Turbo` in `Jit` and an alias of `Fast` in `Gc` are both named `turbo`; rename one, or give
// a group a prefix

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
    pub Fast: bool = true, alias("turbo");
}
flagstone::registry!(pub Vm: (Jit, Gc));

fn main() {}
