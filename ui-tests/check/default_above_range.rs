// flag `Calls`: the default is 101, above the maximum of 100; change it or widen the range

use flagstone::Flag;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 101, range(1..=100);
}
flagstone::registry!(pub Vm: (Jit));

fn main() {
    let _ = Calls::get();
}
