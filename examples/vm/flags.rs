//! Every flag of the machine. Tracing and limits do not shape the code, so they are
//! `no_fingerprint` and leave the cache alone.

use flagstone::{Family, Feature, Flag, Size, Stage};
use std::path::Path;

flagstone::flags! {
    /// The optimising tier.
    pub group Jit;

    /// Only interpret.
    pub Jitless: bool = false;
    /// Optimise hot functions.
    pub Turbo: bool = true;
    /// Inline small functions that take no arguments.
    pub Inline: bool = true;
    /// Calls before a function is optimised.
    pub TierUpCalls: u32 = 100, range(1..=1_000_000);
    /// Optimise every function at its first call.
    pub StressTurbo: bool = false;
    /// Log each function that is optimised.
    pub TraceTurbo: bool = false, live, no_fingerprint;

    rules {
        strong Jitless => Turbo = false;
        strong !Turbo => Inline = false;
        strong StressTurbo => Turbo = true;
        weak StressTurbo => TierUpCalls = 1;
    }
}

flagstone::flags! {
    /// The heap.
    pub group Gc;

    /// The most that live pairs may take.
    pub MaxHeap: Size = Size::mib(16), range(Size::kib(1)..=Size::gib(4)), no_fingerprint;
    /// Log each collection.
    pub TraceGc: bool = false, live, no_fingerprint;
}

const LANGUAGE: Family = Family::new("language")
    .umbrellas(Stage::Staged, &[Staging::ID])
    .umbrellas(Stage::Shipped, &[Shipping::ID]);

flagstone::flags! {
    /// The language.
    pub group Language;

    /// Turn on the staged features.
    pub Staging: bool = false;
    /// Turn on the shipped features.
    pub Shipping: bool = true;
    /// Calls in tail position reuse their frame.
    pub TailCalls: Feature = LANGUAGE.shipped();
    /// The operator `pow`.
    pub Power: Feature = LANGUAGE.staged();
    /// The operator `xor`.
    pub Xor: Feature = LANGUAGE.experimental();
    /// Stop when arithmetic overflows. Without this, it wraps.
    pub OverflowChecks: bool = true, unsafe;
    /// The most calls that may be under way.
    pub MaxDepth: usize = 10_000, min(1), no_fingerprint;
}

flagstone::registry! {
    /// Running scripts.
    pub Vm: (Jit, Gc, Language, flagstone::Standard);

    /// Run this text in place of a script file.
    pub Eval: Option<&'static str> = None, no_fingerprint;
    /// Keep compiled and optimised code in this folder.
    pub Cache: Option<&'static Path> = None, no_fingerprint;
    /// Report the freeze, and the number of instructions that ran.
    pub Stats: bool = false, no_fingerprint;
    /// Save memory.
    pub Lite: bool = false, no_fingerprint;
    /// Log everything.
    pub Trace: bool = false, live, no_fingerprint;
    /// Print the rules as a graph for Graphviz.
    pub PrintRules: bool = false, no_fingerprint;

    rules {
        strong Lite => Jitless = true;
        weak Lite => MaxHeap = Size::kib(64);
        weak Trace => TraceGc = true;
        weak Trace => TraceTurbo = true;
    }
}
