//! Flags behind `-X` in a clap program.

use crate::fixtures::*;
use clap::{Arg, Args, Command, Parser};
use flagstone::interop::Keyed;

#[derive(Debug, Parser)]
struct Cli {
    /// An option of the program's with the name of a flag.
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    flags: Keyed<Vm>,
    #[command(flatten)]
    unstable: Keyed<Hub, 'Z'>,
}

#[test]
fn names_negations_and_values_are_read_in_order() {
    let line = "vm -X turbo -Xno-opt --title own -X title=a=b -X TierUpCalls=7 -Z all";
    let cli = Cli::parse_from(line.split(' '));
    let expected = "{turbo: true, turbo: false, title: a=b, tier-up-calls: 7}";
    assert_eq!(format!("{:?}", cli.flags), expected);
    assert_eq!(cli.title.as_deref(), Some("own"));
    assert!(cli.unstable.0.resolve().unwrap().get::<Part49>());
}

#[test]
fn mistakes_are_explained() {
    let error = |word| Cli::try_parse_from(["vm", "-X", word]).unwrap_err();
    assert_has(error("trubo"), "did you mean turbo?");
    assert_has(error("hotness"), "needs a value");
    assert_has(error("gc.kind=none"), "serial, mark-sweep, concurrent");
}

#[test]
fn only_the_long_help_lists_the_flags() {
    let help = |word| Cli::try_parse_from(["vm", word]).unwrap_err();
    assert_has(help("--help"), "Rule: jitless implies no-turbo");
    assert_lacks(help("-h"), "jitless");
}

#[test]
#[should_panic = "already uses -X for its argument `method`"]
fn a_letter_that_is_taken_is_reported() {
    Keyed::<Vm>::augment_args(Command::new("vm").arg(Arg::new("method").short('X')));
}
