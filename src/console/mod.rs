//! Text commands for a running program, behind any transport or on a Unix socket.
//!
//! A request is one line. Its reply ends with a line that is `ok` or starts with `error:`, and no
//! other line looks so. A reply holds no secret, and no control character but its line breaks.
//!
//! ```
//! use flagstone::console::Console;
//! use flagstone::{Flag, Registry};
//!
//! flagstone::registry! {
//!     pub Server: ();
//!     /// Connections at once.
//!     pub Limit: u32 = 100, live;
//! }
//! let startup = Server::startup().arguments([""; 0]);
//! startup.try_init()?;
//!
//! let console = Console::new(startup);
//! assert_eq!(console.execute("set limit 200"), "limit = 200\nok\n");
//! assert_eq!(console.execute("why limit"), "--limit=200 (live write, console)\nok\n");
//! assert!(console.execute("set limit many").starts_with("error: "));
//! assert_eq!(Limit::get(), 200);
//! # Ok::<(), flagstone::Error>(())
//! ```

mod command;
mod json;
mod reply;
mod session;
#[cfg(unix)]
mod socket;

#[cfg(unix)]
pub use socket::{Limits, Socket};

use crate::error::error;
use crate::install::operate::{Batch, lookup};
use crate::{Attributes, Error, FlagInfo, Registry, Startup};
use command::{Command, Edit, Request};
use core::fmt;
use reply::Answer;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{string::String, sync::Arc};

/// The most bytes in one request.
pub const MAX_LINE: usize = 64 << 10;

/// What listeners and explanations know the console as.
const SENDER: &str = "console";

/// Carries out commands on the flags of `R`. The [module](self) has an example.
pub struct Console<R: Registry> {
    startup: Arc<Startup<R>>,
}

impl<R: Registry> Console<R> {
    /// `reload` and `persist` use the sources of `startup`, which the program has started with.
    pub fn new(startup: impl Into<Arc<Startup<R>>>) -> Self {
        Self { startup: startup.into() }
    }

    /// Carries out one line, and returns the whole reply.
    pub fn execute(&self, line: &str) -> String {
        self.reply(line.as_bytes(), true)
    }

    /// Answers each line of `input` until that ends. A line past [`MAX_LINE`] is refused, and is
    /// never held in memory.
    ///
    /// # Errors
    ///
    /// If `input` or `output` fails.
    pub fn serve(&self, mut input: impl Read, mut output: impl Write) -> io::Result<()> {
        session::run(&mut input, &mut output, &|line, is_whole| self.reply(line, is_whole))
    }

    /// Serves on a Unix socket that only this user can use, from threads of its own, until the
    /// [`Socket`] is dropped. That has an example.
    ///
    /// # Errors
    ///
    /// If the socket cannot be made, or `path` exists and is anything but a socket that nobody
    /// listens on.
    #[cfg(unix)]
    pub fn bind(&self, path: impl AsRef<std::path::Path>) -> io::Result<Socket> {
        self.bind_with(path, Limits::default())
    }

    /// As [`bind`](Self::bind), with other limits.
    ///
    /// # Errors
    ///
    /// As [`bind`](Self::bind).
    #[cfg(unix)]
    pub fn bind_with(
        &self,
        path: impl AsRef<std::path::Path>,
        limits: Limits,
    ) -> io::Result<Socket> {
        let console = self.clone();
        let reply = move |line: &[u8], is_whole| console.reply(line, is_whole);
        Socket::bind(path.as_ref(), limits, std::boxed::Box::new(reply))
    }

    /// A line that lacks its line break may have been cut short, so it must not give a value.
    fn reply(&self, line: &[u8], is_whole: bool) -> String {
        let Request { command, wants_json } = Request::parse(line);
        let answer = command.and_then(|command| match command {
            Command::Write(..) | Command::Try(..) | Command::Persist(..) if !is_whole => {
                Err(error!(BadFile, None, "the command may be cut short; end it with a line break"))
            }
            command => {
                catch_unwind(AssertUnwindSafe(|| self.answer(command))).unwrap_or_else(|_| {
                    Err(error!(Constraint, None, "one of the program's own functions has panicked"))
                })
            }
        });
        reply::text(&answer, wants_json, &R::snapshot().view())
    }

    fn answer(&self, command: Command<'_>) -> Result<Answer, Error> {
        let flag = |name| lookup(R::TABLE, name, Some(SENDER));
        Ok(match command {
            Command::Nothing => Answer::Nothing,
            Command::Help => Answer::Help,
            Command::List(pattern) => {
                Answer::List(R::flags().filter(|&it| lists(pattern, it)).collect())
            }
            Command::Get(name) => Answer::Value(flag(name)?),
            Command::Why(name) => Answer::Why(flag(name)?),
            Command::Write(name, edit) => {
                Answer::Written(flag(name)?, batch::<R>(name, edit).apply()?)
            }
            Command::Try(name, edit) => {
                Answer::Tried(flag(name)?, batch::<R>(name, edit).dry_run()?)
            }
            Command::Persist(name, edit) => {
                Answer::Written(flag(name)?, self.startup.persist(&batch(name, edit))?)
            }
            Command::Reload => Answer::Reloaded(self.startup.reload_for(Some(SENDER))?),
        })
    }
}

fn batch<R: Registry>(name: &str, edit: Edit) -> Batch<R> {
    let batch = R::batch().sent_by(SENDER);
    match edit {
        Edit::Set(value) => batch.set(name, &value),
        Edit::Unset => batch.unset(name),
        Edit::Reset => batch.reset(name),
    }
}

/// A pattern with no `*` may be any part of a name. A hidden flag is listed only by its whole name.
fn lists(pattern: &str, flag: FlagInfo) -> bool {
    if flag.has(Attributes::HIDDEN) || flag.has(Attributes::ABSENT) {
        return !flag.has(Attributes::ABSENT) && flag.table.find(pattern.as_bytes()) == Some(flag);
    }
    let fold = |text: &str| text.to_ascii_lowercase().replace(['-', '_'], "");
    let (name, pattern) = (fold(flag.name()), fold(pattern));
    let Some((start, rest)) = pattern.split_once('*') else { return name.contains(&pattern) };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    between
        .and_then(|text| {
            middle.split('*').try_fold(text, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

impl<R: Registry> Clone for Console<R> {
    fn clone(&self) -> Self {
        Self { startup: Arc::clone(&self.startup) }
    }
}

impl<R: Registry> fmt::Debug for Console<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console").field("startup", &self.startup).finish()
    }
}
