//! An error leads back to what was typed, on both sides.

use crate::support::{parsed, refusal};
use flagstone::ErrorKind::Contradiction;

flagstone::registry! {
    Vm: ();
    /// The start of one chain.
    Lite: bool = false;
    /// Its middle.
    Jitless: bool = false;
    /// The start of the other.
    Stress: bool = false;
    /// Its middle.
    Eager: bool = false;
    /// Where they meet.
    Turbo: bool = true;
    /// A number in a condition.
    Depth: u32 = 1;
    /// A value that is never shown.
    Token: &'static str = "", secret;

    rules {
        strong Lite => Jitless = true;
        strong Jitless => Turbo = false;
        weak Stress => Eager = true;
        strong (Eager && Depth > 0) => Turbo = true;
        strong Lite => Token = "built-in";
        forbid Jitless => Depth;
    }
}

#[test]
fn two_chains_are_both_shown() {
    let message = refusal::<Vm>(Contradiction, "--stress --lite");
    let mut lines: Vec<_> = message.lines().collect();
    lines[1..].sort_unstable();
    let expected = [
        "contradictory values for --turbo:",
        "  --no-turbo, implied by --jitless, implied by --lite (argument 2)",
        "  --turbo, implied by [--eager, weakly implied by --stress (argument 1)] and --depth=1 (default)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_chain_ends_at_the_line_of_a_file() {
    let mut settings = parsed::<Vm>("--turbo");
    settings.parser().file_text("vm.flags", "# small\nlite\n").unwrap();
    assert_eq!(
        settings.resolve().unwrap_err().to_string(),
        "contradictory values for --turbo:\n  --no-turbo, implied by --jitless, implied by --lite (vm.flags, line 2)\n  --turbo (argument 1)"
    );
}

#[test]
fn a_forbidden_flag_shows_what_forbids_it() {
    assert_eq!(
        refusal::<Vm>(Contradiction, "--depth=1 --lite"),
        "--depth=1 (argument 1) is forbidden by [--jitless, implied by --lite (argument 2)]"
    );
}

#[test]
fn a_secret_is_shown_on_neither_side() {
    let message = refusal::<Vm>(Contradiction, "--lite --token=hunter2");
    assert!(message.contains("--token"), "{message}");
    assert!(!message.contains("hunter2") && !message.contains("built-in"), "{message}");
}
