//! Flags in a crate of their own, for the other programs here to read.

use flagstone::Size;

flagstone::choices!(pub enum Collector { Serial, Parallel, Regional });

flagstone::flags! {
    /// The help of the compiler's group.
    pub group Jit;

    /// Run without generating code.
    pub Jitless: bool = false;
    /// The help of the top tier.
    pub Turbo: bool = true;
    /// Calls before a function is optimised.
    pub TierUpCalls: u32 = 3000, range(1..=1_000_000), alias("hotness");
    /// Moves the threshold for inlining.
    pub Bias: i16 = -3;
    /// Seeds the hashes.
    pub Seed: usize = 7;
    /// How fast the heap grows.
    pub Growth: f64 = 1.5;
    /// The size of the heap.
    pub Heap: Size = Size::mib(64);
    /// The collector.
    pub Gc: Collector = Collector::Serial;
    /// The name of the log.
    pub Log: &'static str = "";

    /// Log each compilation.
    pub TraceJit: bool = false, live;
    /// How much to log.
    pub LogLevel: u8 = 1, live;
    /// The share of calls to sample.
    pub Sampling: f32 = 0.5, live;
    /// The heap to aim for.
    pub SoftHeap: Size = Size::mib(32), live;
    /// The collector for the next cycle.
    pub NextGc: Collector = Collector::Serial, live;

    /// Check every store.
    pub Paranoid: bool = false, constant;
    /// Check the graph after each pass.
    pub VerifyGraph: bool = false, develop;
    /// Log each bytecode.
    pub TraceBytecodes: bool = false, slow_tracing;
    /// Crash on purpose.
    pub CrashNow: bool = false, not_product;

    rules {
        strong Jitless => Turbo = false;
        weak (Gc == Collector::Regional) => Bias = 9;
    }
}

pub mod db {
    flagstone::flags! {
        /// The database.
        pub group Flags;
        /// Log each query.
        pub Verbose: bool = false;
    }
}

pub mod net {
    flagstone::flags! {
        /// The network.
        pub group Flags;
        /// Log each packet.
        pub Verbose: bool = false;
    }
}
