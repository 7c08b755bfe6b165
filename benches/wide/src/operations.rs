//! The rows of the table. An operation that fails ends the run, so no error is timed by mistake.

use crate::input::{self, Setting, words};
use crate::registries::{Collections, Subject};
use crate::timer::Timer;
use clap::{Args, Command, FromArgMatches};
use fastrand::Rng;
use flagstone::audit::{Audit, CommandLines};
use flagstone::interop::{Keyed, with_flags};
use flagstone::manual::{self, Manual, Shell};
use flagstone::{Attributes, Coverage, Dialect, Error, Flag, Parser, Registry, Resolved, Settings};
use std::hint::black_box;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Barrier;

const SEED: u64 = 1;
const LINES: usize = 16;
const SETTINGS: usize = 10;

/// Several short command lines, and two long ones that set every flag.
struct Inputs {
    short: Vec<Vec<Setting>>,
    full: [Vec<Setting>; 2],
}

pub fn all<R: Subject>(timer: &mut Timer<'_>) {
    let rng = &mut Rng::with_seed(SEED);
    let inputs = Inputs {
        short: (0..LINES).map(|_| input::line::<R>(SETTINGS, rng)).collect(),
        full: [(); 2].map(|()| input::line::<R>(R::flags().len(), rng)),
    };
    parsing::<R>(timer, &inputs, rng);
    owned::<R>(timer, &inputs);
    reports::<R>(timer, "", &inputs.short);
    reports::<R>(timer, ", every flag set", &inputs.full);
    manuals::<R>(timer, &inputs);
    documents::<R>(timer, "", &inputs.short);
    documents::<R>(timer, ", every flag set", &inputs.full);
    with_clap::<R>(timer, &inputs);
    live::<R>(timer, &inputs);
}

fn map<'a, I, T>(items: &'a [I], convert: impl FnMut(&'a I) -> T) -> Vec<T> {
    items.iter().map(convert).collect()
}

fn parsed<R: Registry>(read: impl FnOnce(Parser<'_>) -> Result<(), Error>) -> Settings<R> {
    let mut settings = Settings::new();
    read(settings.parser()).unwrap();
    settings
}

fn settings<R: Registry>(line: &[Setting]) -> Settings<R> {
    parsed(|mut parser| parser.args(words(line, Dialect::Gnu)))
}

fn resolved<R: Registry>(line: &[Setting]) -> Resolved<R> {
    settings(line).resolve().unwrap()
}

fn parsing<R: Registry>(timer: &mut Timer<'_>, inputs: &Inputs, rng: &mut Rng) {
    let dialects =
        [(Dialect::Gnu, "GNU"), (Dialect::HotSpot, "HotSpot"), (Dialect::Kernel, "kernel")];
    for (dialect, name) in dialects {
        let lines = map(&inputs.short, |line| words(line, dialect));
        timer.each(&format!("Parse arguments, {name}"), &lines, |line| {
            parsed::<R>(|parser| parser.dialect(dialect).args(line))
        });
        timer.each(&format!("Parse a string, {name}"), &map(&lines, |l| l.join(" ")), |line| {
            parsed::<R>(|parser| parser.dialect(dialect).string(line))
        });
    }
    for (suffix, lines) in [("", &inputs.short[..]), (", every flag set", &inputs.full)] {
        let files = map(lines, |line| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, words(line, Dialect::Gnu).join("\n")).unwrap();
            file
        });
        timer.each(&format!("Read a file{suffix}"), &files, |file| {
            parsed::<R>(|mut parser| parser.file(file))
        });
    }
    let strings = map(&inputs.short, |line| words(line, Dialect::Gnu).join(" "));
    timer.each("Parse an option variable", &strings, |options| {
        parsed::<R>(|mut parser| parser.variable_text("APP_OPTIONS", options))
    });
    for (suffix, lines) in [("", &inputs.short[..]), (", every flag set", &inputs.full)] {
        let environments = map(lines, |line| map(line, |setting| setting.variable("APP_")));
        timer.each(&format!("Parse per-flag variables{suffix}"), &environments, |pairs| {
            let pairs = pairs.iter().map(|(name, value)| (name, value));
            parsed::<R>(|mut parser| parser.variable_pairs("APP_", pairs))
        });
    }
    timer.each("Parse one option by name", &inputs.short[0], |setting| {
        parsed::<R>(|mut parser| parser.option(setting.flag.name(), Some(&setting.value)))
    });
    let typos = map(&inputs.short[0], |setting| setting.misspelt(rng));
    timer.each("Suggest names for a typo", &typos, |typo| {
        Settings::<R>::new().parse_args([typo]).unwrap_err().suggestions().next().unwrap()
    });
}

fn owned<R: Subject>(timer: &mut Timer<'_>, inputs: &Inputs) {
    let said = map(&inputs.short, |line| settings::<R>(line));
    timer.each("Clone settings", &said, Settings::clone);
    timer.each("Resolve", &said, Settings::resolve);
    let full = map(&inputs.full, |line| settings::<R>(line));
    timer.each("Resolve, every flag set", &full, Settings::resolve);

    let results = map(&inputs.short, |line| resolved::<R>(line));
    timer.each("Clone a result", &results, Resolved::clone);
    timer.each("Read a number from a result", &results, Resolved::get::<R::Number>);
    timer.each("Read a string from a result", &results, Resolved::get::<R::Text>);
    let asked: Vec<_> = results.iter().zip(&inputs.short).collect();
    timer.each("Explain one flag (`--why`)", &asked, |(result, line)| {
        format!("{:#}", result.view().why(line[0].flag))
    });
}

fn reports<R: Registry>(timer: &mut Timer<'_>, suffix: &str, lines: &[Vec<Setting>]) {
    let results = map(lines, |line| resolved::<R>(line));
    let row = |name| format!("{name}{suffix}");
    timer.each(&row("Export as arguments"), &results, |r| r.export().to_arguments().unwrap());
    timer.each(&row("Export as a file"), &results, |r| r.export().to_file().unwrap());
    timer.each(&row("Make a manifest"), &results, |r| r.view().manifest(Coverage::ALL));
    let manifests = map(&results, |result| result.view().manifest(Coverage::ALL));
    timer.each(&row("Diff two manifests"), &manifests[1..], |manifest| {
        manifest.changes_since(manifests[0].as_bytes()).unwrap().to_string()
    });
    timer.each(&row("Compare two results"), &results[1..], |r| results[0].differences(r).count());
    timer.each(&row("List changed flags"), &results, |r| r.view().summary().to_string());
    timer.each(&row("List all flags"), &results[..1], |r| r.view().listing().to_string());
    timer.each(&row("List as HotSpot does"), &results[..1], |result| {
        result.view().hotspot_final().to_string()
    });
    timer.each(&row("List as JSON"), &results[..1], |r| manual::json_values(&r.view()));
}

fn manuals<R: Subject>(timer: &mut Timer<'_>, inputs: &Inputs) {
    let manual = Manual::of::<R>();
    timer.time("Help", || manual.to_string());
    timer.each("Help on one flag", &inputs.short[0], |setting| {
        manual.search(setting.flag.name()).to_string()
    });
    timer.time("Search the help", || manual.search("optimised calls").to_string());
    timer.time("Markdown reference", || manual.markdown().to_string());
    timer.time("Graph of the rules", || manual.graph().to_string());
    timer.time("Graph around one flag", || {
        manual.graph_around(inputs.short[0][0].flag, 3).to_string()
    });
    timer.time("JSON Schema", || manual.json_schema());
    timer.time("Man page", || manual.man_page(Command::new("vm"), &mut io::sink()).unwrap());
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        timer.time(&format!("Completions, {shell}"), || {
            manual.completions(Command::new("vm"), shell).unwrap()
        });
    }
    timer.time("C header of a group (20 or 1,000 flags)", || {
        manual::c_header::<<R::Number as Flag>::Group>().to_string()
    });
    timer.time("Sample file", || R::startup().sample_file().unwrap());
    timer.time("Set up the command-line generator", || CommandLines::new::<R>().unwrap());
    let mut generator = CommandLines::new::<R>().unwrap();
    let seeds: Vec<u64> = (0..LINES as u64).collect();
    timer.each("Generate a command line", &seeds, |&seed| generator.generate(seed));
}

pub fn audit<R: Registry>(timer: &mut Timer<'_>) {
    timer.time("Audit", || Audit::<R>::new().run());
}

fn documents<R: Registry>(timer: &mut Timer<'_>, suffix: &str, lines: &[Vec<Setting>]) {
    timer.each(&format!("Load JSON{suffix}"), &map(lines, |line| input::json(line)), |text| {
        let mut settings = Settings::<R>::new();
        settings.load("vm.json", &mut serde_json::Deserializer::from_str(text)).unwrap();
        settings
    });
}

fn with_clap<R: Registry>(timer: &mut Timer<'_>, inputs: &Inputs) {
    let program = || Command::new("vm").no_binary_name(true);
    let lines = map(&inputs.short[..2], |line| words(line, Dialect::Gnu));
    timer.time("Add the flags to clap", || with_flags::<R>(program()).unwrap());
    timer.each("Parse with clap, long options", &lines, |line| {
        let matches = with_flags::<R>(program()).unwrap().get_matches_from(line);
        Settings::<R>::from_arg_matches(&matches).unwrap()
    });
    let lines = map(&inputs.short[..2], |line| {
        map(&words(line, Dialect::Kernel), |word| format!("-X{word}"))
    });
    timer.each("Parse with clap, `-X`", &lines, |line| {
        let matches = Keyed::<R>::augment_args(program()).get_matches_from(line);
        Keyed::<R>::from_arg_matches(&matches).unwrap()
    });
}

fn live<R: Subject>(timer: &mut Timer<'_>, inputs: &Inputs) {
    resolved::<R>(&inputs.short[0]).freeze().unwrap();
    #[cfg(feature = "testing")]
    timer.each(
        "Enter and leave a test scope",
        &map(&inputs.short, |line| words(line, Dialect::Gnu).join(" ")),
        |options| flagstone::testing::scope::<R>(options).unwrap(),
    );

    let number = |turn: usize| R::set::<R::Number>(1 + turn as u32 % 1000).unwrap();
    let text = |turn: usize| R::set::<R::Text>(["gc", "jit,wasm", "net.*"][turn % 3]).unwrap();
    writes(timer, "number", &number);
    writes(timer, "string", &text);
    timer.time("Read a live string", || R::Text::with(|text| black_box(text).len()));

    let fresh = map(&inputs.short, |line| resolved::<R>(line));
    timer.each("Reload", &fresh, |fresh| R::reload(fresh, |flag| _ = black_box(flag)).unwrap());
    let is_live = |setting: &&Setting| setting.flag.attributes().contains(Attributes::LIVE);
    let batches = map(&inputs.full, |line| {
        let words = line.iter().filter(is_live).map(|setting| setting.word(Dialect::Gnu));
        parsed::<R>(|mut parser| parser.args(words))
    });
    timer.each("Write every live flag in a batch", &batches, |batch| R::apply(batch).unwrap());
    let fresh = map(&inputs.full, |line| resolved::<R>(line));
    timer.each("Write them, then reload every flag", &[0, 1], |&turn| {
        R::apply(&batches[turn]).unwrap();
        R::reload(&fresh[turn], |flag| _ = black_box(flag)).unwrap();
    });
}

/// With two threads, the time is that of all the writes over their number.
fn writes(timer: &mut Timer<'_>, kind: &str, write: &(dyn Fn(usize) + Sync)) {
    const TURNS: usize = 600;
    let turns = |rounds| (0..rounds * TURNS).for_each(write);
    timer.measure(&format!("Write a live {kind}"), TURNS, &mut |rounds| turns(rounds));
    timer.measure(&format!("Write a live {kind}, two threads"), 2 * TURNS, &mut |rounds| {
        let start = Barrier::new(2);
        let writer = || {
            start.wait();
            turns(rounds);
        };
        std::thread::scope(|scope| {
            scope.spawn(writer);
            writer();
        });
    });
}

/// Gives one flag `len` items, in no order.
pub fn collections(timer: &mut Timer<'_>, len: usize) {
    let rng = &mut Rng::with_seed(SEED);
    let numbers: Vec<_> = (0..len).map(|_| rng.u32(..)).collect();
    for (sort, name, items) in [
        ("list", "ports", map(&numbers, u32::to_string)),
        ("map", "weights", map(&numbers, |number| format!("k{number:x}={number}"))),
        ("list of `Parsed`", "peers", map(&numbers, |&bits| Ipv4Addr::from(bits).to_string())),
    ] {
        let resolve = |words: &[String]| {
            parsed::<Collections>(|mut parser| parser.args(words)).resolve().unwrap()
        };
        let whole = [format!("--{name}={}", items.join(","))];
        let apart = map(&items, |item| format!("--{name}={item}"));
        timer.time(&format!("Resolve a {sort} from one word"), || resolve(&whole));
        timer.time(&format!("Resolve a {sort} from a word for each item"), || resolve(&apart));
        let result = resolve(&whole);
        timer.time(&format!("Export a {sort}"), || result.export().to_arguments().unwrap());
        let value = result.view().value(Collections::find(name).unwrap());
        timer.time(&format!("The text of a {sort}"), || value.text().unwrap().to_string());
    }
}

/// Turns on the first of a row of switches that each turn on the next.
pub fn linked<R: Registry>(timer: &mut Timer<'_>, shape: &str) {
    let said = parsed::<R>(|mut parser| parser.string("--first"));
    let (result, last) = (said.resolve().unwrap(), R::find("last").unwrap());
    assert_eq!(result.view().value(last).to_string(), "true");
    timer.time(&format!("Resolve a {shape}"), || black_box(&said).resolve());
    timer.time(&format!("Explain the end of a {shape}"), || {
        format!("{:#}", result.view().why(last))
    });
}
