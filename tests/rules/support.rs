//! Short ways to resolve a command line.

use flagstone::{Error, ErrorKind, Policy, Rank, Registry, Resolved, Settings};

pub const POLICIES: [Policy; 3] = [Policy::Standard, Policy::Strict, Policy::Lenient];

#[track_caller]
pub fn from_sources<R: Registry>(sources: &[(Rank, &str)]) -> Settings<R> {
    let mut settings = Settings::new();
    for (rank, line) in sources {
        settings.parser().rank(*rank).args(line.split_whitespace()).unwrap();
    }
    settings
}

#[track_caller]
pub fn parsed<R: Registry>(line: &str) -> Settings<R> {
    from_sources(&[(Rank::CommandLine, line)])
}

#[track_caller]
pub fn under<R: Registry>(policy: Policy, line: &str) -> Result<Resolved<R>, Error> {
    let mut settings = parsed::<R>(line);
    settings.set_policy(policy);
    settings.resolve()
}

#[track_caller]
pub fn resolved<R: Registry>(line: &str) -> Resolved<R> {
    parsed::<R>(line).resolve().unwrap()
}

/// The message of the error that `line` gives, which must be of this kind.
#[track_caller]
pub fn refusal<R: Registry>(kind: ErrorKind, line: &str) -> String {
    let error = parsed::<R>(line).resolve().unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    error.to_string()
}

#[track_caller]
pub fn assert_always_contradicts<R: Registry>(line: &str) {
    for policy in POLICIES {
        let kind = under::<R>(policy, line).map_err(|error| error.kind());
        assert_eq!(kind.err(), Some(ErrorKind::Contradiction), "{line} under {policy:?}");
    }
}

/// The flags that differ from their defaults, by name: `a b=2 no-c`.
pub fn changes<R: Registry>(resolved: &Resolved<R>) -> String {
    let view = resolved.view();
    let mut flags: Vec<_> = view.changed().collect();
    flags.sort_by_key(|flag| flag.name());
    let words = flags.into_iter().map(|flag| match &*view.value(flag).to_string() {
        "true" => flag.name().into(),
        "false" => format!("no-{}", flag.name()),
        value => format!("{}={value}", flag.name()),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Each line must give these [`changes`].
#[track_caller]
pub fn assert_changes<R: Registry>(cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(changes(&resolved::<R>(line)), *expected, "from `{line}`");
    }
}

pub fn warnings<R: Registry>(resolved: &Resolved<R>) -> Vec<String> {
    resolved.warnings().map(|warning| warning.to_string()).collect()
}
