//! Whole command lines under clap: subcommands, negative numbers, and words after a switch.

use crate::fixtures::*;
use clap::{Arg, Args, Command, FromArgMatches, Parser, Subcommand};
use flagstone::interop::{Keyed, with_flags};
use flagstone::{List, Settings};
use std::path::PathBuf;

#[derive(Debug, Subcommand)]
enum Action {
    Run {
        words: Vec<String>,
    },
    #[command(subcommand)]
    Cache(Cache),
}

#[derive(Debug, Subcommand)]
enum Cache {
    Clear,
}

#[derive(Debug, Parser)]
struct FlagsFirst<F: Args> {
    #[command(flatten)]
    flags: F,
    #[arg(short)]
    quiet: bool,
    #[arg(default_value = "1")]
    script: PathBuf,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, Parser)]
struct FlagsLast<F: Args> {
    #[arg(short)]
    quiet: bool,
    #[arg(default_value = "1")]
    script: PathBuf,
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    flags: F,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    ["vm"].into_iter().chain(line.split(' '))
}

/// The settings or the error of a line, with the flags as the first field and as the last.
fn both<F: Args + std::fmt::Debug>(line: &str) -> [String; 2] {
    let first = FlagsFirst::<F>::try_parse_from(words(line)).map(|cli| cli.flags);
    let last = FlagsLast::<F>::try_parse_from(words(line)).map(|cli| cli.flags);
    [first, last].map(|read| read.map_or_else(|error| error.to_string(), |it| format!("{it:?}")))
}

#[track_caller]
fn assert_means(read: [String; 2], line: &str) {
    let mut expected = Settings::<Vm>::new();
    expected.parse_str(line).unwrap();
    assert_eq!(read, [(); 2].map(|()| format!("{expected:?}")));
}

#[test]
fn flags_count_in_order_on_every_side_of_subcommands() {
    let options = ["--turbo", "--no-turbo", "--hotness 1", "--hotness=2", "--preload a", "--opt"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..25 {
        let [a, b, c] = [(); 3].map(|()| {
            let count = random.usize(1..4);
            (0..count).map(|_| random.choice(options).unwrap()).collect::<Vec<_>>().join(" ")
        });
        let read = both::<Settings<Vm>>(&format!("{a} cache {b} clear {c}"));
        assert_means(read, &format!("{a} {b} {c}"));
    }
    let keyed = both::<Keyed<Vm>>("-X preload=a -X level=1 run -X preload=b x -X level=2");
    assert_means(keyed, "--preload=a --level=1 --preload=b --level=2");
    both::<Settings<Vm>>("--hotness=0 run --hotness=1")
        .iter()
        .for_each(|it| assert_has(it, "range"));
}

#[test]
fn a_command_keeps_its_lines_apart_and_a_subcommand_sees_the_whole_line() {
    let mut program = with_flags::<Vm>(Command::new("vm")).unwrap().subcommand(Command::new("run"));
    let first = program.try_get_matches_from_mut(words("--level=1 run --level=2")).unwrap();
    program.try_get_matches_from_mut(words("--jitless run --turbo --typo")).unwrap_err();
    let second = program.clone().get_matches_from(words("run --level=3"));
    let read = |matches| format!("{:?}", Settings::<Vm>::from_arg_matches(matches).unwrap());
    assert_eq!(read(&first), "{level: 1, level: 2}");
    assert_eq!(read(first.subcommand().unwrap().1), read(&first));
    assert_eq!(read(&second), "{level: 3}");
}

#[test]
fn a_subcommand_that_is_given_the_flags_too_has_settings_of_its_own() {
    let run = with_flags::<Vm>(Command::new("run")).unwrap();
    let program = with_flags::<Vm>(Command::new("vm").subcommand(run)).unwrap();
    let matches = program.get_matches_from(words("--level=1 run --level=2"));
    let read = |matches| format!("{:?}", Settings::<Vm>::from_arg_matches(matches).unwrap());
    assert_eq!(read(&matches), "{level: 1}");
    assert_eq!(read(matches.subcommand().unwrap().1), "{level: 2}");
}

#[test]
fn a_clash_in_a_subcommand_is_named() {
    let run = Command::new("run").arg(Arg::new("heading").long("title"));
    let error = with_flags::<Vm>(Command::new("vm").subcommand(run)).unwrap_err();
    assert_has(error, "--title for the argument `heading` of `run`");
}

flagstone::registry! {
    Signed: ();
    /// A whole number.
    Shift: i32 = 0;
    /// A fraction.
    Gain: f64 = 0.0;
    /// Several numbers.
    Steps: List<i8> = &[], separator(',');
    /// Any text.
    Label: &'static str = "";
}

#[test]
fn a_negative_number_in_any_form_is_a_value() {
    for (name, typed, expected) in [
        ("shift", "-7", "-7"),
        ("shift", "-0x10", "-16"),
        ("shift", "-1_000", "-1000"),
        ("gain", "-1.5e3", "-1500.0"),
        ("gain", "-25E-2", "-0.25"),
        ("gain", "-.5", "-0.5"),
        ("steps", "-1,-2", "[-1, -2]"),
        ("label", "-7", "-7"),
    ] {
        let direct = both::<Settings<Signed>>(&format!("run --{name} {typed}"));
        let keyed = both::<Keyed<Signed>>(&format!("-X {name}={typed}"));
        direct.iter().chain(&keyed).for_each(|read| assert_has(read, &format!(" {expected}}}")));
    }
}

#[test]
fn an_option_is_never_taken_for_a_number() {
    for line in ["--shift --label=hidden", "--shift -q", "--gain -- hidden"] {
        for error in both::<Settings<Signed>>(line) {
            assert_has(&error, "needs a value");
            assert_lacks(&error, "hidden");
        }
    }
}

#[test]
fn a_word_for_true_or_false_after_a_switch_is_refused() {
    let direct = ["--jitless false", "-q --no-turbo ON", "--opt 0 run", "run a --jitless no b"];
    let keyed = both::<Keyed<Vm>>("-X jitless false");
    for error in direct.into_iter().flat_map(both::<Settings<Vm>>).chain(keyed) {
        assert_has(error, "a switch takes its value after `=`");
    }
    for line in
        ["--jitless", "--jitless -q", "false --jitless", "--jitless=on 0", "run --jitless a 0"]
    {
        assert_means(both::<Settings<Vm>>(line), "--jitless");
    }
}

#[test]
fn the_program_keeps_its_own_parser_of_positional_words() {
    let mode = Arg::new("mode").value_parser(["fast", "safe"]).ignore_case(true);
    let program = with_flags::<Vm>(Command::new("vm").arg(mode)).unwrap();
    let parse = |line| program.clone().try_get_matches_from(words(line));
    assert_eq!(parse("--turbo Safe").unwrap().get_one::<String>("mode").unwrap(), "Safe");
    assert_has(parse("slow").unwrap_err(), "[possible values: fast, safe]");
}
