//! The jobs that a flag can do for the library.

/// A job that the library gives to a flag: declare it with `role(Name)`.
///
/// [`Standard`](crate::Standard) and [`Listings`](crate::Listings) fill these. A program that
/// wants its own names, or only some of them, declares its own flags instead. Each is a `bool`
/// unless it says otherwise.
///
/// ```
/// flagstone::flags! {
///     /// The runtime.
///     pub group Runtime;
///     /// Allow diagnostic options.
///     pub UnlockDiagnosticVMOptions: bool = false, role(UnlockDiagnostic);
///     /// Show frames that are normally hidden.
///     pub ShowHiddenFrames: bool = false, diagnostic;
/// }
/// flagstone::registry!(pub Jvm: (Runtime), dialect(HotSpot));
///
/// let mut settings = flagstone::Settings::<Jvm>::new();
/// settings.parse_str("-XX:+ShowHiddenFrames")?;
/// assert!(settings.resolve().unwrap_err().to_string().contains("-XX:+UnlockDiagnosticVMOptions"));
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The gate of `diagnostic` flags.
    UnlockDiagnostic,
    /// The gate of `experimental` flags.
    UnlockExperimental,
    /// Drops unknown names, and values for constants, wherever it stands.
    IgnoreUnknown,
    /// Turned on by any unsafe value. Start-up warns when it is on.
    UnsafeInUse,
    /// Makes any unsafe value an error.
    DisallowUnsafe,
    /// Turned on by any `developer` flag.
    DeveloperInUse,
    /// Holds every `developer` flag at its default.
    DisallowDeveloper,
    /// Turned on by any experimental or pre-staged [`Feature`](crate::Feature).
    ExperimentalInUse,
    /// Picks the policy. An `Option<ProcessingMode>`.
    ProcessingMode,
    /// Start-up freezes only if this is on.
    Freeze,
    // The roles that print come last.
    /// Start-up prints every value.
    PrintValues,
    /// Start-up prints the fingerprint.
    PrintFingerprint,
    /// Start-up explains each flag that this names. A `List<&str>`.
    Why,
    /// Start-up prints HotSpot's listing of the defaults, and exits.
    PrintFlagsInitial,
    /// Start-up prints HotSpot's listing of the values.
    PrintFlagsFinal,
    /// Start-up prints HotSpot's listing of the ranges.
    PrintFlagsRanges,
    /// Start-up prints the explicit settings as one line that can be fed back.
    PrintCommandLineFlags,
}

impl Role {
    /// The attributes that put a flag behind a gate, and the role of that gate.
    pub(crate) const GATES: [(super::Attributes, Self); 2] = [
        (super::Attributes::DIAGNOSTIC, Self::UnlockDiagnostic),
        (super::Attributes::EXPERIMENTAL, Self::UnlockExperimental),
    ];
    pub(crate) const COUNT: usize = Self::PrintCommandLineFlags as usize + 1;
}
