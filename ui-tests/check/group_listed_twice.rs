// group `Jit` is in `Vm` twice; list it once

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub Vm: (Jit, Jit as "again"));

fn main() {}
