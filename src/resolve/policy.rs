//! How sources rank, and how conflicts are judged.

use crate::rule::Origin;

/// How conflicts are judged. Rules of equal strength that disagree, `always` rules and forbidden
/// flags are errors under every policy.
///
/// | | Standard | Strict | Lenient |
/// |---|---|---|---|
/// | Two explicit values of one rank | the last wins | error | the last wins |
/// | A strong rule against an explicit value | error | error | the rule wins, with a warning |
/// | Another value for a constant | error | error | ignored, with a warning |
///
/// ```
/// use flagstone::{Policy, Settings};
///
/// flagstone::flags! {
///     /// The parser.
///     pub group Parser;
///     /// Compile functions when they are first called.
///     pub Lazy: bool = true;
/// }
/// flagstone::registry!(pub Vm: (Parser));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--lazy --no-lazy")?;
/// assert!(settings.resolve().is_ok());
/// settings.set_policy(Policy::Strict);
/// assert!(settings.resolve().is_err());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Nothing that a user asks for is silently lost.
    #[default]
    Standard,
    /// For tests: a repeated flag must agree with itself, too.
    Strict,
    /// For fuzzers: run anyway where there is a clear winner.
    Lenient,
}

crate::choices! {
    /// V8's names for the policies, as `--flag-processing-mode` takes them.
    /// [`Standard`](crate::Standard) has an example.
    pub enum ProcessingMode {
        /// [`Policy::Strict`], and start-up aborts on an error.
        AbortOnError,
        /// [`Policy::Strict`], and start-up exits on an error.
        ExitOnError,
        /// [`Policy::Lenient`].
        IgnoreContradictions,
    }
}

impl From<ProcessingMode> for Policy {
    fn from(mode: ProcessingMode) -> Self {
        match mode {
            ProcessingMode::AbortOnError | ProcessingMode::ExitOnError => Self::Strict,
            ProcessingMode::IgnoreContradictions => Self::Lenient,
        }
    }
}

/// The rank of a source. A higher rank wins whichever is read first; within one, the last wins.
/// [`Settings`](crate::Settings) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rank {
    /// A default of the host program's. It is not explicit: presets and strong rules replace it.
    Host,
    /// A flag file.
    File,
    /// An environment variable.
    Environment,
    /// The command line.
    CommandLine,
    /// Above the command line, as `_JAVA_OPTIONS` is.
    Override,
}

impl From<Rank> for Origin {
    fn from(rank: Rank) -> Self {
        match rank {
            Rank::Host => Self::Host,
            Rank::File => Self::File,
            Rank::Environment => Self::Environment,
            Rank::CommandLine => Self::CommandLine,
            Rank::Override => Self::Override,
        }
    }
}
