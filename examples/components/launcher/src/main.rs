//! The only crate that knows every component.

use flagstone::{Registry, Size};

flagstone::registry! {
    /// The whole machine.
    Jvm: (runtime::Runtime, collector::Collector, compiler::Compiler, flagstone::Listings),
    dialect(HotSpot);

    /// Tune every component for a small device.
    Embedded: bool = false;

    rules {
        weak Embedded => runtime::ThreadStackSize = Size::kib(256);
        weak Embedded => collector::UseSerialGC = true;
        weak Embedded => compiler::TieredCompilation = false;
    }
}

fn main() {
    Jvm::init();
    println!("runtime: {}", runtime::describe());
    println!("collector: {}", collector::describe());
    println!("compiler: {}", compiler::describe());
}
