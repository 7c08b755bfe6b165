//! A server's flags, and short ways to start it.

use flagstone::{Error, ErrorKind, Registry, Settings};
use std::fmt::Debug;

/// Declares the registry `Vm`, with storage of its own, in the block where it stands.
macro_rules! vm {
    () => {
        flagstone::flags! {
            /// A server.
            group Server, retired("perm-size");
            /// Frozen.
            Port: u16 = 80;
            /// Frozen text.
            Root: &'static str = "/srv";
            /// Frozen, and the target of rules.
            Inline: bool = true;
            /// A constant.
            Checks: bool = false, constant;
            /// A number with a range.
            Limit: u32 = 100, live, range(1..=1000), deprecated_alias("quota");
            /// Must stay within `Limit`.
            Reserve: u32 = 10, live, constraint(|reserve, flags| match flags.get::<Limit>() {
                limit if reserve > limit => Err("is above the limit".into()),
                _ => Ok(()),
            });
            /// Follows `Limit`.
            Burst: u32 = 0, live, computed("twice the limit", |flags| 2 * flags.get::<Limit>());
            /// A set of bits.
            Tracing: u32 = 0, live;
            /// Text.
            Log: Option<&'static str> = Some("-"), live;
            /// A list.
            Peers: flagstone::List<&'static str> = &[], live;
            /// Behind a gate.
            Dump: bool = false, live, diagnostic;
            /// Has weak rules.
            Verbose: bool = false, live;
            /// Has a strong rule on a live flag.
            Quiet: bool = false, live;
            /// Has a strong rule on a frozen flag.
            Profile: bool = false, live;

            rules {
                weak Verbose => Tracing = 0xff;
                weak Verbose => Inline = false;
                strong Quiet => Log = None;
                strong Profile => Inline = false;
            }
        }
        flagstone::registry!(Vm: (Server, flagstone::Standard));
    };
}
pub(crate) use vm;

#[track_caller]
pub fn start<R: Registry>(line: &str) {
    R::startup().arguments(line.split_whitespace()).try_init().unwrap();
}

#[track_caller]
pub fn parsed<R: Registry>(line: &str) -> Settings<R> {
    let mut settings = Settings::new();
    settings.parse_str(line).unwrap();
    settings
}

pub fn apply<R: Registry>(line: &str) -> Result<(), Error> {
    R::apply(&parsed::<R>(line))
}

/// `write` must fail so, and change no value or origin. Returns its message.
#[track_caller]
pub fn refused<R: Registry, T: Debug>(
    kind: ErrorKind,
    write: impl FnOnce() -> Result<T, Error>,
) -> String {
    let state = || {
        let current = R::current();
        (
            R::fingerprint(),
            format!("{:?}", R::flags().map(|flag| current.view().why(flag)).collect::<Vec<_>>()),
        )
    };
    let (before, error) = (state(), write().unwrap_err());
    assert_eq!((error.kind(), state()), (kind, before), "{error}");
    error.to_string()
}
