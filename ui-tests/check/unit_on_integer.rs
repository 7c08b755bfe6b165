// flag `Calls` is not a `Size`; remove `unit`

use flagstone::Size;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100), unit(Size::kib(1));
}

fn main() {}
