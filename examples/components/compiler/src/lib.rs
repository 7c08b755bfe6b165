//! The just-in-time compiler.

mod port;

use flagstone::{Flag, platform_default};
use port::Port;

flagstone::flags! {
    /// The compiler.
    pub group Compiler;

    /// Use more than one tier.
    pub TieredCompilation: bool = true;
    /// Align each method to this many bytes.
    pub CodeEntryAlignment: u32 = platform_default::<Port, Self>(), platform, range(16..=256);
    /// The largest hot method that is inlined, in bytecodes.
    pub FreqInlineSize: u32 = platform_default::<Port, Self>(), platform;
    /// Log each decision to inline.
    pub PrintInlining: bool = false, diagnostic;
}

/// What the compiler makes of its flags.
pub fn describe() -> String {
    let tiers = if TieredCompilation::get() { "tiered" } else { "one tier" };
    let manner = if PrintInlining::get() { "aloud" } else { "quietly" };
    let (size, alignment) = (FreqInlineSize::get(), CodeEntryAlignment::get());
    format!("{tiers}, inlines up to {size} bytecodes {manner}, aligns to {alignment}")
}
