//! A key-value server on the loopback interface that can be operated while it runs.
//!
//! ```text
//! cargo run --example server --features console,serde -- --console=kv.sock --persist=kv.auto --port=0
//! nc -U kv.sock
//! ```
//!
//! `SIGHUP` reloads its files, and its pool follows `--workers`. docs/operating.md has a session.

mod flags;
mod pool;
mod service;

use flags::Server;
use flagstone::{Flag, Registry, Startup};
use std::error::Error;
use std::fmt::Display;
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;

fn main() -> ExitCode {
    let startup = Arc::new(flags::startup());
    // A start-up would stop at bad settings before it could tell that it was only to check them.
    if std::env::args_os().any(|word| word == "--check") {
        return check(&startup);
    }
    startup.init();
    if flags::Check::get() {
        return check(&startup);
    }
    let result = if flags::Sample::get() { print_sample(&startup) } else { serve(startup) };
    result.map_or_else(|error| fail([error]), |()| ExitCode::SUCCESS)
}

fn check(startup: &Startup<Server>) -> ExitCode {
    startup.check().map_or_else(fail, |resolved| {
        resolved.warnings().for_each(|warning| log(format_args!("warning: {warning}")));
        ExitCode::SUCCESS
    })
}

fn print_sample(startup: &Startup<Server>) -> Result<(), Box<dyn Error>> {
    Ok(std::io::stdout().write_all(startup.sample_file()?.as_bytes())?)
}

fn serve(startup: Arc<Startup<Server>>) -> Result<(), Box<dyn Error>> {
    let _log = Server::listen(|update| {
        let who = update.sender().unwrap_or("the server");
        update.transitions().iter().for_each(|it| log(format_args!("{who} has changed {it}")));
    });
    let (pool, _resizer) = pool::Threads::start();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, flags::Port::get()))?;
    let address = listener.local_addr()?;
    std::thread::spawn(move || service::run(&listener, pool));
    operate(startup, || _ = writeln!(std::io::stdout(), "listening on {address}"))
}

/// Serves the console and reloads on `SIGHUP`, until the server is told to end.
#[cfg(unix)]
fn operate(startup: Arc<Startup<Server>>, announce: impl FnOnce()) -> Result<(), Box<dyn Error>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // A limit on the size of files is then an error of `persist`, and does not end the server.
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM, SIGXFSZ])?;
    let console = flagstone::console::Console::new(Arc::clone(&startup));
    let bind = |path| console.bind(path).map_err(|why| format!("cannot serve on {path:?}: {why}"));
    let _socket = flags::Console::get().map(bind).transpose()?;
    announce();
    let signals = signals.forever().filter(|&signal| signal != SIGXFSZ);
    for _ in signals.take_while(|&signal| signal == SIGHUP) {
        match startup.reload_and_report() {
            Ok(report) => log(format!("reloaded\n{report}").trim_end()),
            Err(error) => log(format_args!("not reloaded: {error}")),
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn operate(startup: Arc<Startup<Server>>, announce: impl FnOnce()) -> Result<(), Box<dyn Error>> {
    if flags::Console::get().is_some() {
        return Err("on this system the console is on standard input, and has no socket".into());
    }
    announce();
    Ok(flagstone::console::Console::new(startup).serve(std::io::stdin(), std::io::stdout())?)
}

fn fail(errors: impl IntoIterator<Item: Display>) -> ExitCode {
    errors.into_iter().for_each(|error| log(format_args!("error: {error}")));
    ExitCode::from(2)
}

/// A server goes on when nobody reads its log any more.
fn log(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
