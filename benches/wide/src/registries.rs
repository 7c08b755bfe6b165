//! The registries that are timed. The large one repeats the small one's twenty flags.

use flagstone::attribute::{Global, Live, Present};
use flagstone::{Flag, Registry};

/// A registry, with flags for the operations that name one by its type.
pub trait Subject: Registry {
    type Number: Flag<Value = u32> + Live;
    type Text: Flag<Value = &'static str, Group: Global> + Live + Present;
}

flagstone::choices!(
    pub enum Strategy {
        Serial,
        Parallel,
        Concurrent,
    }
);

macro_rules! group {
    ($module:ident, $copies:literal) => {
        mod $module {
            use super::Strategy;
            use flagstone::{List, Size};
            use std::time::Duration;

            seq_macro::seq!(N in 0..$copies {
                flagstone::flags! {
                    /// One component of the program.
                    pub group Flags, export(stringify!($module));
                    #(
                        /// Compile hot functions with the optimising tier.
                        pub Optimize~N: bool = true, alias(concat!("opt", N));
                        /// Give up speed to save memory.
                        pub LowMemoryMode~N: bool = false;
                        /// Turn on every check that helps to find a fault.
                        pub Paranoid~N: bool = false;
                        /// Walk the heap before and after each collection.
                        pub VerifyHeap~N: bool = false;
                        /// Move objects together when pages are sparse.
                        pub Compact~N: bool = true;
                        /// Parse a function only when it is first called.
                        pub LazyParsing~N: bool = true;
                        /// Leave out the checks on array bounds that are proved to pass.
                        pub EliminateBoundsChecks~N: bool = true;
                        /// Print a line for each collection.
                        pub TraceGc~N: bool = false, live;
                        /// Count what is allocated, by type.
                        pub AllocationStatistics~N: bool = false, live;
                        /// Use huge pages. Left unset, the system decides.
                        pub HugePages~N: Option<bool> = None;
                        /// Calls before a function is optimised.
                        ///
                        /// An iteration of a loop counts as a call, so that a function which is
                        /// called once and runs for long is optimised too.
                        pub TierUpCalls~N: u32 = 3000, min(1), alias(concat!("hotness", N));
                        /// Take one sample in this many.
                        pub SampleRate~N: u32 = 100, range(1..=1_000_000), live;
                        /// Moves the point at which a function is inlined.
                        pub InliningBias~N: i64 = 0;
                        /// How fast the heap grows.
                        pub GrowthFactor~N: f64 = 1.5, range(1.0..=4.0);
                        /// The most memory that the heap may take.
                        pub MaxHeapSize~N: Size = Size::mib(64);
                        /// The longest pause to aim for.
                        pub PauseTarget~N: Duration = Duration::from_millis(10);
                        /// How the collector shares out its work.
                        pub Collector~N: Strategy = Strategy::Serial;
                        /// Where compiled code is kept.
                        pub CacheDirectory~N: &'static str = "cache";
                        /// Log only what matches this pattern.
                        pub LogFilter~N: &'static str = "*", live;
                        /// The cores to run on.
                        pub Cores~N: List<u16> = &[], separator(',');
                    )*
                    rules {
                        #(
                            strong Paranoid~N => VerifyHeap~N = true;
                            weak LowMemoryMode~N => Optimize~N = false;
                            weak (VerifyHeap~N && !Optimize~N) => TierUpCalls~N = 10;
                            weak TraceGc~N => AllocationStatistics~N = true;
                        )*
                    }
                }
            });
        }
    };
}

macro_rules! subject {
    ($name:ident, $copies:literal, typed($typed:ident), $($module:ident $prefix:literal)*) => {
        $(group!($module, $copies);)*
        flagstone::registry!(pub $name: ($($module::Flags as $prefix),*));

        impl Subject for $name {
            type Number = $typed::SampleRate0;
            type Text = $typed::LogFilter0;
        }
    };
}

subject!(Small, 1, typed(vm), vm "vm");
subject!(
    Large, 50, typed(net),
    jit "jit" heap "heap" wasm "wasm" regexp "regexp" net "net"
    storage "storage" query "query" log "log" debugger "debugger" sandbox "sandbox"
);

group!(hundred, 5);
flagstone::registry!(pub Hundred: (hundred::Flags as "vm"));
flagstone::registry!(pub Thousand: (net::Flags as "net"));

flagstone::registry! {
    pub Collections: ();
    /// A list of numbers.
    pub Ports: flagstone::List<u32> = &[], separator(',');
    /// A map of numbers.
    pub Weights: flagstone::Map<u32> = &[];
    /// A list of objects.
    pub Peers: flagstone::List<flagstone::Parsed<std::net::Ipv4Addr>> = &[], separator(',');
}

/// Switches that each turn on the next. In a loop, the last turns on the first.
macro_rules! linked {
    ($module:ident, $links:literal $(, back to $first:ident)?) => {
        pub mod $module {
            seq_macro::seq!(N in 1..$links {
                linked!(@pairs [First #(Link~N)*] [#(Link~N)* Last] $($first)?);
            });
        }
    };
    (@pairs [$($from:ident)*] [$($to:ident)*] $($first:ident)?) => {
        flagstone::registry! {
            pub Linked: ();
            /// The start.
            pub First: bool = false;
            $(
                /// Follows the one before.
                pub $to: bool = false;
            )*
            rules {
                $(strong $from => $to = true;)*
                $(strong Last => $first = true;)?
            }
        }
    };
}

linked!(short_chain, 20);
linked!(long_chain, 1000);
linked!(short_loop, 19, back to First);
linked!(long_loop, 999, back to First);
