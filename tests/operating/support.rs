//! A server's flags, and a folder for its files.

use flagstone::operating::Transition;
use flagstone::{Registry, Startup};
use std::path::PathBuf;
use std::sync::Arc;

/// Declares the registry `Vm`, with storage of its own, in the block where it stands.
macro_rules! vm {
    () => {
        flagstone::flags! {
            /// A server.
            group Server;
            /// Frozen.
            Port: u16 = 80;
            /// Frozen text.
            Root: &'static str = "/srv";
            /// Frozen, and the bound of `Cache`.
            Memory: u32 = 100;
            /// Frozen, and the target of a strong rule.
            Inline: bool = true;
            /// A frozen secret.
            Key: &'static str = "", secret;
            /// Names a file.
            Config: Option<&'static std::path::Path> = None;
            /// A number with a range.
            Limit: u32 = 100, live, range(1..=1000), deprecated_alias("quota");
            /// Must stay within `Memory`.
            Cache: u32 = 10, live, constraint(|cache, flags| match flags.get::<Memory>() {
                memory if cache > memory => Err("it is above the memory".into()),
                _ => Ok(()),
            });
            /// Follows `Limit`.
            Burst: u32 = 0, live, computed("twice the limit", |flags| 2 * flags.get::<Limit>());
            /// Text.
            Log: Option<&'static str> = Some("-"), live;
            /// A list.
            Peers: flagstone::List<&'static str> = &["a", "b"], live, separator(',');
            /// A live secret.
            Password: &'static str = "", live, secret;
            /// Has a weak rule.
            Verbose: bool = false, live;
            /// Is its target.
            Tracing: u32 = 0, live;
            /// Has a strong rule on a frozen flag.
            Profile: bool = false, live;
            /// Behind a gate.
            Dump: bool = false, live, diagnostic;

            rules {
                weak Verbose => Tracing = 7;
                strong Profile => Inline = false;
            }
        }
        flagstone::registry!(Vm: (Server, flagstone::Standard));
    };
}
pub(crate) use vm;

pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Starts with `text` in the file `main`, and persists in `auto`.
    #[track_caller]
    pub fn start<R: Registry>(&self, text: &str, line: &str) -> Startup<R> {
        let startup = R::startup().file(self.write("main", text)).persist_in(self.path("auto"));
        let startup = startup.arguments(line.split_whitespace());
        startup.try_init().unwrap();
        startup
    }
}

#[track_caller]
pub fn start<R: Registry>(line: &str) -> Arc<Startup<R>> {
    let startup = R::startup().arguments(line.split_whitespace());
    startup.try_init().unwrap();
    Arc::new(startup)
}

pub fn texts(transitions: &[Transition]) -> Vec<String> {
    transitions.iter().map(ToString::to_string).collect()
}
