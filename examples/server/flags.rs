//! The server's settings, and where they come from.

use flagstone::{Location, Registry, Size, Startup};
use std::path::Path;
use std::time::Duration;

flagstone::registry! {
    pub Server: (crate::pool::Pool, flagstone::Standard);

    /// The port on the loopback interface, or 0 for any that is free.
    pub Port: u16 = 7379;
    /// Clients that are served at once.
    pub MaxClients: u32 = 100, live, range(1..=10_000);
    /// How long a client may be silent.
    pub ClientTimeout: Duration = Duration::from_secs(300), live, min(Duration::from_millis(1));
    /// What a client must give with AUTH, unless it is empty.
    pub Password: &'static str = "", live, secret;
    /// The answer to PING.
    pub Greeting: &'static str = "PONG", live;
    /// Log each request.
    pub Verbose: bool = false, live;

    /// The most that keys and values may take together.
    pub MaxMemory: Size = Size::mib(64), min(Size::kib(1));
    /// The longest line that a client may send.
    pub MaxRequest: Size = Size::kib(1), live, min(Size::bytes(64)),
        constraint(|request, flags| match request > flags.get::<MaxMemory>() {
            true => Err("it is above --max-memory".into()),
            false => Ok(()),
        });

    /// A TOML file of settings.
    pub Config: Option<&'static Path> = None;
    /// A folder of flag files, which are read after that.
    pub ConfigDir: Option<&'static Path> = None;
    /// The flag file that the console's `persist` writes. It wins over the others.
    pub Persist: Option<&'static Path> = None;
    /// The Unix socket to serve the console on.
    pub Console: Option<&'static Path> = None;
    /// Check the settings, print every error, and exit.
    pub Check: bool = false;
    /// Print a flag file that describes every setting, and exit.
    pub Sample: bool = false;
}

pub fn startup() -> Startup<Server> {
    Server::startup()
        .about("A key-value server. Clients send PING, AUTH password, GET key, SET key value or DEL key.")
        .document(Location::named_by::<Config>(), |text| toml::from_str(text))
        .file(Location::named_by::<ConfigDir>().folder())
        .persist_in(Location::named_by::<Persist>())
        .variables_and_files("KV_")
        .warn_of_unknown_in_files()
}
