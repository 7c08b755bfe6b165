// flag `Heap` needs a `unit` from 1 byte to 1 EiB

use flagstone::Size;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Heap: Size = Size::mib(1), unit(Size::kib(0));
}

fn main() {}
