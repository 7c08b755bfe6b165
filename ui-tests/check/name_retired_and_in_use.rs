// flag `Turbo` in `Jit` and the retired name `turbo` in `Vm` are both named `turbo`

flagstone::flags! {
    /// A component.
    pub group Jit, retired("turbo");
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
