// flag `Turbo` cannot be changed while the program runs

use flagstone::Registry;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {
    let _ = Vm::set::<Turbo>(false);
}
