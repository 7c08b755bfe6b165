//! All flags behind one short option of a clap program: `-X name=value`.

use super::options::{apply, attach};
use super::recorder::Recorder;
use crate::manual::Manual;
use crate::{Dialect, Registry, Settings};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use core::fmt;
use std::format;
use std::string::{String, ToString};

/// What is left of 80 columns after clap has indented a long help.
const HELP_WIDTH: usize = 70;

/// Settings that a clap program takes as `-X name=value`, `-X name` and `-X no-name`, or behind
/// another `LETTER`. `-h` has one line for them, and `--help` lists them.
///
/// As `clap::Args`, it panics if the program already uses the letter.
///
/// ```
/// use clap::Parser;
/// use flagstone::interop::Keyed;
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// #[derive(Parser)]
/// struct Cli {
///     script: String,
///     #[command(flatten)]
///     flags: Keyed<Vm>,
/// }
///
/// let cli = Cli::try_parse_from(["vm", "-X", "markers=8", "main.js"])?;
/// assert_eq!(cli.flags.0.resolve()?.get::<Markers>(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Keyed<R: Registry, const LETTER: char = 'X'>(pub Settings<R>);

impl<R: Registry, const LETTER: char> Keyed<R, LETTER> {
    fn id() -> String {
        format!("flags -{LETTER}")
    }
}

impl<R: Registry, const LETTER: char> FromArgMatches for Keyed<R, LETTER> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut keyed = Self(Settings::new());
        keyed.update_from_arg_matches(matches).map(|()| keyed)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        apply(&mut self.0, Dialect::Kernel, matches, &Self::id())
    }
}

impl<R: Registry, const LETTER: char> Args for Keyed<R, LETTER> {
    fn augment_args(program: Command) -> Command {
        let manual = Manual::of::<R>().dialect(Dialect::Kernel).width(HELP_WIDTH);
        let argument = Arg::new(Self::id())
            .short(LETTER)
            .value_name("FLAG[=VALUE]")
            .help("Set a flag")
            .long_help(manual.about("Set a flag.").to_string());
        let recorder = Recorder::default();
        let arguments = std::vec![recorder.record(argument, &[])];
        attach(program, &recorder, arguments, &Self::id()).unwrap_or_else(|clash| panic!("{clash}"))
    }

    fn augment_args_for_update(program: Command) -> Command {
        Self::augment_args(program)
    }
}

impl<R: Registry, const LETTER: char> Clone for Keyed<R, LETTER> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Registry, const LETTER: char> fmt::Debug for Keyed<R, LETTER> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
