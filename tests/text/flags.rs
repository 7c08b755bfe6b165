//! One flag of each sort, in each dialect. The fuzz targets use them too.

use flagstone::{List, Parsed, Size};
use std::{net::SocketAddr, path::Path, time::Duration};

flagstone::choices!(
    pub enum Algorithm {
        Serial,
        MarkSweep,
        Immix,
    }
);

flagstone::flags! {
    /// One flag of each sort.
    pub group Core, per_instance, retired("perm-size", "PermSize");

    /// A switch.
    pub Trace: bool = false;
    /// A switch that is on.
    pub Jit: bool = true;
    /// A name that starts like a negation.
    pub Notify: bool = false;
    /// A tri-state.
    pub Compact: Option<bool> = None;
    /// A number with a range and other names.
    pub Threads: u32 = 1, range(1..=64), alias("workers"), deprecated_alias("cpus");
    /// A signed number.
    pub Offset: i32 = 0;
    /// A float.
    pub Scale: f64 = 1.0;
    /// A size.
    pub HeapSize: Size = Size::mib(1);
    /// A duration.
    pub Pause: Duration = Duration::from_millis(10);
    /// An enum.
    pub Collector: Algorithm = Algorithm::Serial;
    /// Optional text.
    pub Title: Option<&'static str> = None;
    /// A path.
    pub LogDir: &'static Path = "logs";
    /// A list of text.
    pub Filter: List<&'static str> = &["all"];
    /// A list with a separator.
    pub Cores: List<u16> = &[], separator(',');
    /// A value that may be left out.
    pub Stats: Option<&'static str> = None, implicit(Some("stderr"));
    /// Checked text.
    pub Listen: Parsed<SocketAddr> = "127.0.0.1:9229";
    /// Secret text.
    pub Password: &'static str = "", secret;
    /// A secret number.
    pub Pin: u16 = 0, max(9999), secret;
    /// A command line, which may name these very flags.
    pub OnError: &'static str = "", command_line;
    /// A flag on its way out.
    pub OldGc: bool = false, deprecated("use --collector");
    /// A flag that is never suggested.
    pub Backdoor: bool = false, hidden;
}

flagstone::registry!(pub Vm: (Core));
flagstone::registry!(pub Jvm: (Core, flagstone::Listings), dialect(HotSpot));
flagstone::registry!(pub Kernel: (Core), dialect(Kernel));
