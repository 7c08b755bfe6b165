//! Registries that the topics share.

use flagstone::manual::Manual;
use flagstone::{Family, Feature, Flag, List, Preset, Registry, Size, Stage, preset};
use std::time::Duration;

const JS: Family = Family::new("JavaScript").umbrellas(Stage::Staged, &[JsStaging::ID]);

flagstone::choices!(
    pub enum Collector {
        Serial,
        MarkSweep,
        Concurrent,
    }
);

flagstone::flags! {
    /// The optimising tiers.
    pub group Jit, per_instance, retired("crankshaft");

    /// Run without generating code.
    pub Jitless: bool = false;
    /// Use the top tier.
    pub Turbo: bool = true, alias("opt"), deprecated_alias("turbofan");
    /// Calls before a function
    /// is optimised.
    ///
    /// Loops count too.
    pub TierUpCalls: u32 = 3000, range(1..=1_000_000), alias("hotness");
    /// Log each compilation.
    pub TraceJit: bool = false, diagnostic;
    /// How much to log.
    pub Level: i8 = 0, implicit(2);
    /// Check the graph after each pass.
    pub VerifyGraph: bool = false, develop(any());
    /// Dump the registers.
    pub DumpRegisters: bool = false, not_product(any());
    /// Crash on purpose.
    pub Crash: bool = false, hidden;
    /// Inline calls.
    pub Inlining: Option<bool> = None, deprecated("the compiler decides");
    /// Start quickly.
    pub Quick: Preset = preset![TierUpCalls = 50];

    rules {
        strong Jitless => Turbo = false;
        weak (TraceJit && !Jitless) => TierUpCalls = 10;
        strong (Level > 2 || !(given(Turbo) && Jitless)) => Level.at_most(100);
        forbid Jitless => Inlining;
        weak Crash => Jitless = true;
        weak DumpRegisters => TraceJit = true;
    }
}

flagstone::flags! {
    /// The collector.
    pub group Gc, per_instance;

    /// The algorithm.
    pub Kind: Collector = Collector::Serial;
    /// The whole heap.
    pub MaxHeap: Size = Size::mib(64), unit(Size::mib(1)), min(Size::mib(1));
    /// Threads that mark.
    pub Markers: u32 = 1, computed("one for each core", |_| 4);
    /// The longest pause.
    pub Pause: Duration = Duration::from_millis(10);
    /// How fast the heap grows.
    pub Growth: f32 = 1.1, range(1.0..=4.0);
    /// The cores to run on.
    pub Cores: List<u16> = &["0"], separator(',');
    /// The most objects.
    pub Limit: Option<u64> = Some(5);
}

flagstone::registry! {
    pub Vm: (Jit, Gc as "gc", flagstone::Safety);

    /// Turn on the staged features.
    pub JsStaging: bool = false;
    /// Decorators on classes.
    pub Decorators: Feature = JS.staged();
    /// Dates and times.
    pub Temporal: Feature = JS.shipped();
    /// What the process is called.
    pub Title: &'static str = "vm";
    /// Scripts to run first.
    pub Preload: List<&'static str> = &[], separator(',');
    /// Unlocks the debugger.
    pub Pin: u32 = 8642, secret;
}

/// Text that means something to a shell, a typesetter or a browser.
macro_rules! awkward {
    () => {
        r#".so "a" 'b' `touch ran` $(touch ran) $HOME | <b>c</b> &lt; \fB \N \\ *d* _e_ [f](g): --h ~i^ \"#
    };
}

pub const AWKWARD: &str = awkward!();

/// What the control characters in the help of `--controls` must become.
pub const CONTROLS: &str = r"red\u{1b}[31m bell\u{7} back\r flip\u{202e}";

flagstone::choices!(
    pub enum Style {
        Plain,
        Odd = "$(:>ran)",
        Quoted = "`:>ran`\"'",
    }
);

flagstone::registry! {
    pub Awkward: ();

    #[doc = awkward!()]
    pub Marks: bool = false;
    #[doc = "red\x1b[31m bell\x07 back\r flip\u{202e}"]
    pub Controls: bool = false;
    /// # Not a heading
    ///
    /// 1. not a list
    /// - nor this
    ///
    /// ```text
    /// 'br
    ///     indented
    /// ===
    /// ```
    pub Blocks: Style = Style::Plain;
    #[doc = awkward!()]
    pub Text: &'static str = "", deprecated(awkward!());

    rules {
        strong Marks => Text = r#""a" <b> &lt; \N \"#;
    }
}

seq_macro::seq!(N in 0..50 {
    flagstone::registry! {
        pub Hub: ();

        /// Turn everything on.
        pub All: bool = false;
        /// Is on if a part is.
        pub Any: bool = false;
        #(
            /// One part.
            pub Part~N: bool = false;
        )*
        rules {
            #(weak All => Part~N = true;)*
            #(strong Part~N => Any = true;)*
        }
    }
});

/// The lines that help has for one flag, without their indentation.
pub fn entry<R: Registry>(name: &str) -> Vec<String> {
    let help = Manual::of::<R>().width(160).to_string();
    let mut lines = help.lines().skip_while(|line| !line.starts_with(&format!("  {name} (")));
    let first = lines.next().unwrap_or_else(|| panic!("{name} is not in:\n{help}"));
    let rest = lines.take_while(|line| line.is_empty() || line.starts_with("   "));
    let lines = [first].into_iter().chain(rest).filter(|line| !line.is_empty());
    lines.map(|line| line.trim().into()).collect()
}

pub fn names(flags: impl Iterator<Item = flagstone::FlagInfo>) -> Vec<&'static str> {
    flags.map(|flag| flag.name()).collect()
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(!text.contains(part), "`{part}` is in:\n{text}");
}
