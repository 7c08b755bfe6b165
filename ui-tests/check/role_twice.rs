// flags `FreezeFlagsAfterInit` and `Turbo` have the same role; keep one of them

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, role(Freeze);
}
flagstone::registry!(pub Vm: (flagstone::Standard, Jit));

fn main() {}
