//! Times operations, and prints columns of times as a Markdown table.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A batch is long enough for the clock, and short enough that few are interrupted.
const BATCH: Duration = Duration::from_micros(200);
const BUDGET: Duration = Duration::from_millis(150);
const LEAST_BATCHES: usize = 3;

/// One column: the median seconds of each operation whose name holds the filter.
pub struct Timer<'a> {
    filter: &'a str,
    medians: Vec<(String, f64)>,
}

impl<'a> Timer<'a> {
    pub fn new(filter: &'a str) -> Self {
        Self { filter, medians: Vec::new() }
    }

    pub fn time<T>(&mut self, name: &str, mut operation: impl FnMut() -> T) {
        self.each(name, &[()], |()| operation());
    }

    /// Times `operation` on each of `inputs` in turn. A batch is a whole number of rounds.
    pub fn each<'i, I, T>(
        &mut self,
        name: &str,
        inputs: &'i [I],
        mut operation: impl FnMut(&'i I) -> T,
    ) {
        self.measure(name, inputs.len(), &mut |rounds| {
            for _ in 0..rounds {
                for input in inputs {
                    black_box(&operation(black_box(input)));
                }
            }
        });
    }

    /// `run` does as many rounds as it is told, each of `per_round` operations.
    pub fn measure(&mut self, name: &str, per_round: usize, run: &mut dyn FnMut(usize)) {
        if !name.contains(self.filter) {
            return;
        }
        let mut batch = |rounds| {
            let start = Instant::now();
            run(rounds);
            start.elapsed()
        };
        let mut rounds = 1;
        while batch(rounds) < BATCH {
            rounds *= 2;
        }
        let (start, mut batches) = (Instant::now(), Vec::new());
        while batches.len() < LEAST_BATCHES || start.elapsed() < BUDGET {
            batches.push(batch(rounds));
        }
        batches.sort();
        let median = batches[batches.len() / 2].as_secs_f64() / (rounds * per_round) as f64;
        self.medians.push((name.to_owned(), median));
    }
}

/// Each column but the first is followed by its ratio to the one before.
pub fn print_table<const N: usize>(headings: [&str; N], columns: [Timer<'_>; N]) {
    if columns[0].medians.is_empty() {
        return;
    }
    println!("| Operation | {} | {} | Ratio |", headings[0], headings[1..].join(" | Ratio | "));
    println!("|---|{}", "--:|".repeat(2 * N - 1));
    for (row, (name, first)) in columns[0].medians.iter().enumerate() {
        print!("| {name} | {} |", time(*first));
        for pair in columns.windows(2) {
            let (before, now) = (pair[0].medians[row].1, pair[1].medians[row].1);
            print!(" {} | {} |", time(now), figure(now / before));
        }
        println!();
    }
    println!();
}

fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

fn figure(number: f64) -> String {
    format!("{number:.0$}", usize::from(number < 10.0))
}
