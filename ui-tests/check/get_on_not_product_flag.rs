// flag `Turbo` is `not_product`, and does not exist in this build

use flagstone::Flag;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, not_product(false);
}

fn main() {
    Turbo::get();
}
