//! What flagstone aims for, held against the figures of one run.

use crate::{
    figures::{Figures, Measure, Row},
    markdown::{self, number},
    peer::{self, ARGH, BY_HAND, CLAP, CVARS, FLAGSTONE, GFLAGS, V8},
    section::{COUNTS, build::cold, reads, text},
    workload::Variant::{Groups, Large, Plain, Rules, Small, SmallWithoutFloats},
};

/// What one of flagstone's figures must not exceed.
#[derive(Clone, Copy)]
enum Limit {
    Absolute(f64),
    /// This share of the same figure in another row.
    Share(f64, Row),
    /// Strictly less than the same figure in another row.
    Below(Row),
    /// This multiple of another figure in the same row.
    Growth(f64, Measure),
}

fn targets(figures: &Figures) -> Vec<(Row, Measure, Limit)> {
    use {Limit::*, Measure::*};

    let (rules, plain) = (FLAGSTONE.row(Rules), FLAGSTONE.row(Plain));
    let (v8, argh, gflags) = (V8.row(Rules), ARGH.row(Plain), GFLAGS.row(Plain));
    let mut targets = Vec::new();

    targets.extend(COUNTS.map(|count| (rules, Instructions(count), Share(0.2, v8))));
    targets.extend(COUNTS.map(|count| (rules, Time(count), Share(0.4, v8))));
    targets.extend([
        (rules, Instructions(10), Absolute(25e3)),
        (rules, Instructions(100), Absolute(75e3)),
        (rules, HeapCalls, Absolute(0.0)),
        (rules, RelocationsPerFlag, Absolute(2.0)),
        (rules, FingerprintInstructions, Share(0.1, v8)),
        (rules, HelpInstructions, Share(1.0 / 3.0, v8)),
        (plain, FurtherArgument, Share(0.8, cheapest_per_argument(figures))),
        (plain, Instructions(10), Share(0.5, argh)),
        (plain, Instructions(100), Share(0.5, argh)),
        (plain, Instructions(100), Below(BY_HAND.row(Plain))),
        (FLAGSTONE.row(Small), Bytes, Absolute(110e3)),
        (FLAGSTONE.row(SmallWithoutFloats), Bytes, Below(GFLAGS.row(Small))),
        (FLAGSTONE.row(Small), Instructions(10), Share(0.5, ARGH.row(Small))),
        (cold(FLAGSTONE.name), ColdRelease, Share(0.5, cold(CLAP.name))),
        (cold(FLAGSTONE.name), ColdDebug, Share(0.5, cold(CLAP.name))),
    ]);

    for read in [ReadSwitch, ReadInteger] {
        targets.push((reads::CONSTANT, read, Absolute(0.0)));
        targets.push((reads::FROZEN, read, Share(1.0, reads::GLOBAL)));
    }
    for row in [reads::START_UP, reads::LIVE] {
        let limits = [Absolute(1.0), Share(0.5, reads::ABSEIL), Share(0.5, reads::ONCE_LOCK)];
        targets.extend(limits.map(|limit| (row, ReadInteger, limit)));
    }

    targets
        .extend(text::LENGTHS.map(|len| (text::WITH, ReadText(len), Share(0.5, text::GET_FLAG))));

    for row in [plain, rules] {
        targets.extend([
            (row, Bytes, Share(0.85, argh)),
            (row, ReleaseBuild, Share(0.5, gflags)),
            (row, ReleaseBuild, Share(0.5, CVARS.row(Plain))),
            (row, DebugRebuild, Share(0.8, gflags)),
            (row, Instructions(1000), Growth(12.0, Instructions(100))),
        ]);
    }
    for row in [FLAGSTONE.row(Large), FLAGSTONE.row(Groups)] {
        let measures = COUNTS.map(Instructions).into_iter().chain([ReleaseBuild]);
        targets.extend(measures.map(|measure| (row, measure, Share(12.0, rules))));
    }
    targets
}

/// The peer with the cheapest further argument. A slope below zero is no cost
/// of parsing: it is clap, which spends more on a default than on an argument.
fn cheapest_per_argument(figures: &Figures) -> Row {
    peer::ALL
        .iter()
        .filter(|peer| peer.name != FLAGSTONE.name)
        .map(|peer| peer.row(Plain))
        .filter_map(|row| Some((row, figures.get(row, Measure::FurtherArgument)?)))
        .filter(|&(_, cost)| cost > 0.0)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(CVARS.row(Plain), |(row, _)| row)
}

pub fn table(figures: &Figures) -> String {
    let heading = ["Figure", "Target", "Ours", "Against", "Ratio", "Result"];
    let mut lines = vec![heading.map(str::to_owned).to_vec()];
    for (row, measure, limit) in targets(figures) {
        let (target, factor, against) = match limit {
            Limit::Absolute(most) => (format!("at most {}", number(most)), 1.0, Some(most)),
            Limit::Share(share, other) => {
                (format!("at most {} x {other}", number(share)), share, figures.get(other, measure))
            }
            Limit::Below(other) => (format!("below {other}"), 1.0, figures.get(other, measure)),
            Limit::Growth(times, other) => {
                (format!("at most {times} x {other}"), times, figures.get(row, other))
            }
        };
        let ours = match limit {
            Limit::Share(_, other) | Limit::Below(other) => figures.beside(row, other, measure),
            Limit::Absolute(_) | Limit::Growth(..) => figures.get(row, measure),
        };
        let both = ours.zip(against);
        let ratio = both.map(|(ours, against)| ours / against).filter(|ratio| ratio.is_finite());
        let result = match (both, limit) {
            (None, _) => "not measured",
            (Some((ours, against)), Limit::Below(_)) if ours == against => "**missed**",
            (Some((ours, against)), _) if ours <= factor * against => "met",
            _ => "**missed**",
        };
        let mut line = vec![format!("{row}: {measure}"), target];
        line.extend([ours, against, ratio].map(|value| value.map(number).unwrap_or_default()));
        line.push(result.to_owned());
        lines.push(line);
    }
    markdown::table(&lines)
}
