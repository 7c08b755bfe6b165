//! A library whose pages are read, and whose flags a C program reads.
#![deny(warnings)]

use flagstone::{Registry, Size};

flagstone::choices!(pub enum Tier { Baseline, TopTier });

flagstone::flags! {
    /// The compiler.
    pub group Jit, export("jit");
    /// Calls before a function is optimised.
    ///
    /// Loops count too, and `*/` ends no comment.
    pub TierUpCalls: u32 = 3000, range(1..=1_000_000), alias("calls");
    /// Left out by its `cfg`.
    #[cfg(false)]
    pub Absent: bool = false;
    /// Left out of the pages.
    #[doc(hidden)]
    pub Bias: i8 = -1;
    /// Registers in a frame.
    pub Registers: u8 = 16, constant;
    /// The share of time for compiling.
    pub Share: f32 = 0.5;
    /// The space for code.
    pub Space: Size = Size::kib(1);
    /// The highest tier.
    pub Highest: Tier = Tier::Baseline;
    /// Log each compilation.
    pub Trace: bool = false, live;
    /// The key of the cache.
    pub Key: u32 = 271_828, secret, name("cache-key");
}
flagstone::registry!(pub Vm: (Jit));

/// Freezes some settings, and then changes a live flag.
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    let mut settings = flagstone::Settings::<Vm>::new();
    settings.parse_str("--calls=7 --bias=-5 --share=0.25 --space=8g --highest=top-tier").unwrap();
    settings.resolve().unwrap().freeze().unwrap();
    Vm::set::<Trace>(true).unwrap();
}
