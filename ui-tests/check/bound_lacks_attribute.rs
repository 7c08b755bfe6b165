// flag `Turbo` is not diagnostic

use flagstone::attribute::{Diagnostic, Live};

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, live;
}

fn describe<F: Live + Diagnostic>() {}

fn main() {
    describe::<Turbo>();
}
