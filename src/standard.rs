//! Ready-made groups. They have no global storage, so any number of registries can list them.
//!
//! Their flags have no `get()`. Read them from a [`Resolved`](crate::Resolved), or name them in
//! rules:
//!
//! ```
//! use flagstone::standard::{Listings, PrintFlagsFinal, Processing, Safety, UnlockDiagnosticFlags};
//!
//! flagstone::registry! {
//!     pub Vm: (Safety, Processing, Listings);
//!     /// Show what a bug report needs.
//!     pub Report: bool = false;
//!
//!     rules {
//!         weak Report => PrintFlagsFinal = true;
//!     }
//! }
//!
//! let mut settings = flagstone::Settings::<Vm>::new();
//! settings.parse_str("--report --unlock-diagnostic-flags")?;
//! let resolved = settings.resolve()?;
//! assert!(resolved.get::<PrintFlagsFinal>() && resolved.get::<UnlockDiagnosticFlags>());
//! # Ok::<(), flagstone::Error>(())
//! ```

use crate::{List, ProcessingMode};

/// [`Safety`] and [`Processing`]: what most programs list.
///
/// Without `Processing`, users have no way to weaken the program's policy or its freeze.
///
/// ```
/// use flagstone::{Policy, Settings};
///
/// flagstone::registry!(pub Vm: (flagstone::Standard));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--flag-processing-mode=exit-on-error")?;
/// assert_eq!(settings.resolve()?.view().policy(), Policy::Strict);
/// # Ok::<(), flagstone::Error>(())
/// ```
pub type Standard = (Safety, Processing);

crate::flags! {
    /// Gates, and the marks of a configuration that is not for production.
    pub group Safety, per_instance;

    /// Allow diagnostic flags to be set.
    pub UnlockDiagnosticFlags: bool = false, role(UnlockDiagnostic), no_fingerprint;
    /// Allow experimental flags to be set.
    pub UnlockExperimentalFlags: bool = false, role(UnlockExperimental), no_fingerprint;
    /// Is on when an experimental feature is.
    pub Experimental: bool = false, role(ExperimentalInUse), no_fingerprint;
    /// Is on when a flag has an unsafe value.
    pub TestOnlyUnsafe: bool = false, role(UnsafeInUse), no_fingerprint;
    /// Make every unsafe value an error.
    pub DisallowUnsafeFlags: bool = false, role(DisallowUnsafe), no_fingerprint;
    /// Is on when a flag for developers is in use.
    pub DeveloperOnlyFeatures: bool = false, role(DeveloperInUse), no_fingerprint;
    /// Keep every flag for developers at its default.
    pub DisallowDeveloperOnlyFeatures: bool = false, role(DisallowDeveloper), no_fingerprint;
}

crate::flags! {
    /// How flags are processed and shown.
    pub group Processing, per_instance;

    /// How to treat flags that contradict each other.
    pub FlagProcessingMode: Option<ProcessingMode> = None, role(ProcessingMode), no_fingerprint;
    /// Make the flags read-only after start-up.
    pub FreezeFlagsAfterInit: bool = true, role(Freeze), no_fingerprint;
    /// Print the value of every flag.
    pub PrintFlagValues: bool = false, role(PrintValues), no_fingerprint;
    /// Print the fingerprint of the flags.
    pub PrintFlagFingerprint: bool = false, role(PrintFingerprint), no_fingerprint;
    /// Explain why a flag has its value.
    pub Why: List<&'static str> = &[], role(Why), separator(','), no_fingerprint;
}

crate::flags! {
    /// The JVM's listings, and its way to ignore unknown options.
    pub group Listings, per_instance;

    /// Print every flag's default, and exit.
    pub PrintFlagsInitial: bool = false, role(PrintFlagsInitial), no_fingerprint;
    /// Print every flag's value and origin.
    pub PrintFlagsFinal: bool = false, role(PrintFlagsFinal), no_fingerprint;
    /// Print the range of every numeric flag.
    pub PrintFlagsRanges: bool = false, role(PrintFlagsRanges), no_fingerprint;
    /// Print the explicit settings as a command line.
    pub PrintCommandLineFlags: bool = false, role(PrintCommandLineFlags), no_fingerprint;
    /// Ignore unknown options, and values for flags that are constants in this build.
    pub IgnoreUnrecognizedVMOptions: bool = false, role(IgnoreUnknown), no_fingerprint;
}
