// this registry lacks flag `Compact`; add its group, `Gc`

use flagstone::Registry;

include!("../unlisted.rs");

fn main() {
    Vm::frozen().unwrap().get::<Compact>();
}
