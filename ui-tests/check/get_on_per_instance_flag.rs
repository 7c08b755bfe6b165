// group `Jit` is `per_instance`, so its flags have no global value

use flagstone::Flag;

flagstone::flags! {
    /// A component.
    pub group Jit, per_instance;
    /// A flag.
    pub Turbo: bool = true;
}

fn main() {
    Turbo::get();
}
