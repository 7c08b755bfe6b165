//! The heap.

use flagstone::{Flag, Size, View, Violation};

flagstone::flags! {
    /// The collector.
    pub group Collector;

    /// The size of the whole heap.
    pub MaxHeapSize: Size = Size::mib(256), min(Size::mib(1));
    /// The size of the young generation.
    pub NewSize: Size = Size::mib(1), computed("a quarter of the heap", quarter), constraint(fits);
    /// Collect on one thread.
    pub UseSerialGC: bool = false;
    /// Threads that collect.
    pub ParallelGCThreads: u32 = 4, range(1..=256);

    rules {
        strong UseSerialGC => ParallelGCThreads = 1;
    }
}

fn quarter(flags: &View<'_>) -> Size {
    Size::bytes(flags.get::<MaxHeapSize>().get() / 4)
}

fn fits(young: Size, flags: &View<'_>) -> Result<(), Violation> {
    match flags.get::<MaxHeapSize>() {
        heap if young >= heap => Err(Violation::new(format_args!("the heap is only {heap}"))),
        _ => Ok(()),
    }
}

/// What the collector makes of its flags.
pub fn describe() -> String {
    let (heap, young, threads) = (MaxHeapSize::get(), NewSize::get(), ParallelGCThreads::get());
    format!("a heap of {heap}, {young} of it young, threads: {threads}")
}
