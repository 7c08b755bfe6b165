// `Calls` has no `VALUE`; declare it `constant`, or read it with `get()`

use flagstone::Flag;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: usize = 4;
}

fn main() {
    let _ = [0; Calls::VALUE];
}
