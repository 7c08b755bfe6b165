//! Flags as the long options of a clap program.

use crate::fixtures::*;
use clap::{Arg, Command, CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use flagstone::{Origin, Resolved, Settings, interop::with_flags};

/// Runs a script.
#[derive(Debug, Parser)]
#[command(name = "vm")]
struct Cli {
    /// Say less.
    #[arg(short, long)]
    quiet: bool,
    script: Option<String>,
    #[command(flatten)]
    flags: Settings<Vm>,
}

fn parse(line: &str) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(["vm"].into_iter().chain(line.split_whitespace()))
}

fn resolve(line: &str) -> Resolved<Vm> {
    parse(line).unwrap().flags.resolve().unwrap()
}

#[test]
fn the_program_keeps_its_own_arguments() {
    let cli = parse("--gc.kind Mark_Sweep -q --jitless main.js").unwrap();
    assert_eq!((cli.quiet, cli.script.as_deref()), (true, Some("main.js")));
    let resolved = cli.flags.resolve().unwrap();
    assert_eq!((resolved.get::<Kind>(), resolved.get::<Turbo>()), (Collector::MarkSweep, false));
    assert_eq!(resolved.origin::<Jitless>(), Origin::CommandLine);
}

#[test]
fn a_line_means_what_it_means_without_clap() {
    let words = [
        "--turbo",
        "--no-turbo",
        "--opt",
        "--no-opt",
        "--turbofan",
        "--no-turbofan",
        "--turbo=off",
        "--hotness=5",
        "--tier-up-calls 6",
        "--level",
        "--level=-4",
        "--gc.cores=1,2",
        "--gc.cores 3",
        "--gc.cores=",
        "--title=",
        "--crash",
        "--crankshaft",
        "--no-crankshaft",
    ];
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..100 {
        let line: Vec<_> = (0..random.usize(..8)).map(|_| words[random.usize(..18)]).collect();
        let (line, mut own) = (line.join(" "), Settings::<Vm>::new());
        own.parse_str(&line).unwrap();
        assert_eq!(format!("{:?}", parse(&line).unwrap().flags), format!("{own:?}"), "{line}");
    }
}

#[test]
fn old_and_retired_names_warn() {
    assert_eq!(resolve("--no-turbofan --crankshaft=3").warnings().count(), 2);
    assert_eq!(resolve("--no-opt").warnings().count(), 0);
}

#[test]
fn a_bad_value_is_an_error_of_clap_that_changes_nothing_and_shows_no_secret() {
    let matches = Cli::command().get_matches_from(["vm", "--jitless", "--hotness=0"]);
    let mut settings = Settings::<Vm>::new();
    let error = settings.update_from_arg_matches(&matches).unwrap_err();
    assert_eq!((error.kind(), format!("{settings:?}")), (ErrorKind::ValueValidation, "{}".into()));
    assert_has(error, "(command line) is out of range: expected 1 to 1000000");
    assert_lacks(parse("--pin=12x4").unwrap_err(), "12x4");
    assert_eq!(parse("--dump-registers").unwrap_err().kind(), ErrorKind::UnknownArgument);
}

#[test]
fn help_has_the_program_and_the_flags() {
    let help = parse("--help").unwrap_err();
    for part in ["Runs a script", "Say less", "Jit:", "Range: 1 to 1000000", "Off: --no-turbo"] {
        assert_has(&help, part);
    }
    for hidden in ["--crash", "turbofan", "crankshaft", "8642"] {
        assert_lacks(&help, hidden);
    }
    assert_has(parse("-h").unwrap_err(), "Calls before a function is optimised.");
    let awkward = with_flags::<Awkward>(Command::new("vm")).unwrap().render_long_help();
    [AWKWARD, CONTROLS].iter().for_each(|text| assert_has(&awkward, text));
}

#[test]
fn every_clash_is_named() {
    let program = Command::new("vm")
        .arg(Arg::new("optimise").long("opt"))
        .arg(Arg::new("slow").long("slow").alias("no-jitless"))
        .subcommand(Command::new("name").long_flag("title"));
    let error = with_flags::<Vm>(program).unwrap_err();
    assert_has(
        &error,
        "--no-jitless for its argument `slow` and --opt for its argument `optimise`",
    );
    assert_has(&error, "--title for its subcommand `name`");

    flagstone::registry! {
        Helpful: ();
        /// Print the usage.
        Help: bool = false;
    }
    assert_has(with_flags::<Helpful>(Command::new("vm")).unwrap_err(), "--help for its argument");
    assert!(with_flags::<Helpful>(Command::new("vm").disable_help_flag(true)).is_ok());
}

#[test]
fn two_registries_and_a_positional_of_the_same_name_live_together() {
    let program = with_flags::<Vm>(Command::new("vm").arg(Arg::new("title"))).unwrap();
    let program = with_flags::<Hub>(program).unwrap();
    let matches = program.get_matches_from(["vm", "--all", "--title=a", "b"]);
    assert_eq!(matches.get_one::<String>("title").unwrap(), "b");
    assert_eq!(format!("{:?}", Settings::<Vm>::from_arg_matches(&matches).unwrap()), "{title: a}");
    assert_eq!(
        format!("{:?}", Settings::<Hub>::from_arg_matches(&matches).unwrap()),
        "{all: true}"
    );
}

#[test]
fn the_program_may_refer_to_arguments_that_it_adds_later() {
    let program = Command::new("vm").arg(Arg::new("a").short('a').requires("b"));
    let program = with_flags::<Vm>(program).unwrap().arg(Arg::new("b").short('b'));
    assert!(program.try_get_matches_from(["vm", "-a1", "-b2", "--turbo"]).is_ok());
}
