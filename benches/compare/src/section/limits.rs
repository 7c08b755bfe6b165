//! The figures that CI guards, and their limits.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};

use super::{Section, size, startup::Cost};
use crate::{
    bench::Bench,
    figures::{Figures, Measure, Row},
    files, peer,
    program::Program,
    project::{Mode, Project},
    workload::Variant,
};

pub const LIMITS: Section = Section {
    name: "limits",
    title: "Guarded figures",
    method: "Start-up instructions and bytes, as in the other sections, of the table with its \
        rules and of twenty of its flags, less what `std` spends on `/proc/self/maps`. Without the \
        default features the program takes no fingerprint.",
    measure,
};

const DEFAULT: Row = Row { library: "flagstone", case: "default features" };
const SMALL: Row = Row { library: "flagstone", case: "20 flags" };
const STD: Row = Row { library: "flagstone", case: "only `std`" };
const ALLOC: Row = Row { library: "flagstone", case: "only `alloc`" };
const BARE: Row = Row { library: "flagstone", case: "no features" };

/// The most that a figure may be on V8's table, and on the generated one.
const MOST: [(Row, Measure, f64, f64); 7] = [
    (DEFAULT, Measure::Instructions(0), 26_000.0, 25_500.0),
    (DEFAULT, Measure::Instructions(10), 35_000.0, 36_500.0),
    (DEFAULT, Measure::Instructions(100), 104_000.0, 111_000.0),
    (DEFAULT, Measure::Bytes, 490_000.0, 485_000.0),
    (SMALL, Measure::Bytes, 230_000.0, 185_000.0),
    (STD, Measure::Bytes, 410_000.0, 400_000.0),
    (BARE, Measure::Bytes, 285_000.0, 290_000.0),
];

/// With fewer features, start-up may take this many times the default's instructions.
const MOST_SLOWDOWN: f64 = 2.0;

/// The lengths of the command lines for that. Without `std`, the store has no room for 100.
const SHORT_COUNTS: [usize; 2] = [0, 10];

/// A row, the features that it turns on, and the start-up that they allow.
const LEAN: [(Row, &str, &str); 3] =
    [(STD, "\"std\"", "flags::Vm::init();"), (ALLOC, "\"alloc\"", BY_STEPS), (BARE, "", BY_STEPS)];

const BY_STEPS: &str = "let mut settings = flagstone::Settings::<flags::Vm>::new();
    let words: Vec<String> = std::env::args().skip(1).collect();
    settings.parse_args(words.iter().map(String::as_str)).unwrap();
    settings.resolve().unwrap().freeze().unwrap();";

fn measure(bench: &mut Bench) -> Result<Figures> {
    let default = bench.program(&peer::FLAGSTONE, Variant::Rules)?;
    let mut figures = Figures::default();
    record(bench, DEFAULT, &default, &super::COUNTS, &mut figures)?;
    let small = bench.program(&peer::FLAGSTONE, Variant::Small)?;
    record(bench, SMALL, &small, &[], &mut figures)?;
    for (row, features, start) in LEAN {
        let lean = with_features(&default, features, start)?;
        record(bench, row, &lean, &SHORT_COUNTS, &mut figures)?;
    }
    let excesses = excesses(&figures, default.table.is_v8())?;
    ensure!(excesses.is_empty(), "some figures are over their limits\n\n{figures}\n{excesses}");
    Ok(figures)
}

fn record(
    bench: &mut Bench,
    row: Row,
    program: &Program,
    counts: &[usize],
    figures: &mut Figures,
) -> Result<()> {
    for &count in counts {
        let cost = Cost::with_arguments(bench, program, count)?;
        figures.add(row, Measure::Instructions(count), cost.instructions - cost.unsteady);
    }
    let empty = program.empty.as_ref().context("there is no empty program")?;
    figures.add(row, Measure::Bytes, size::added_bytes(&program.executable, empty)?);
    Ok(())
}

/// The declarations of `default`, in a program that has only `features` and runs `start`.
fn with_features(default: &Program, features: &str, start: &str) -> Result<Program> {
    let declarations = files::read(&default.project.build(Mode::Release)?.declarations)?;
    let main = format!(
        "#![recursion_limit = \"4096\"]
         #![allow(warnings)]
         use flagstone::{{Flag, Registry}};
         mod flags {{ {declarations} }}
         fn main() {{
             {start}
             flags::First::with(|value| {{ std::hint::black_box(&value); }});
         }}"
    );
    let dependency = format!(
        "flagstone = {{ path = $ROOT, default-features = false, features = [{features}] }}"
    );
    let name = format!("flagstone-lean{}", features.trim_matches('"'));
    let project = Project::rust(&name, &dependency, &main, None)?;
    let (table, empty) = (default.table.clone(), default.empty.clone());
    Ok(Program { executable: project.executable()?, project, table, empty, ..*default })
}

/// A line for each figure that is over its limit.
fn excesses(figures: &Figures, is_v8: bool) -> Result<String> {
    let figure = |row, measure| figures.get(row, measure).context("a limit has no figure");
    let mut limits = Vec::new();
    for (row, measure, on_v8, on_generated) in MOST {
        limits.push((row, measure, if is_v8 { on_v8 } else { on_generated }));
    }
    for measure in SHORT_COUNTS.map(Measure::Instructions) {
        let most = MOST_SLOWDOWN * figure(DEFAULT, measure)?;
        limits.extend(LEAN.map(|(row, ..)| (row, measure, most)));
    }
    let mut lines = String::new();
    for (row, measure, most) in limits {
        let value = figure(row, measure)?;
        if value > most {
            writeln!(lines, "{row}, {measure}: {value} is over {most}")?;
        }
    }
    Ok(lines)
}
