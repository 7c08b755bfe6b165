//! Measured figures, by what was measured and how.

use std::fmt;

use crate::markdown;

/// A library, and the case in which it was measured.
#[derive(Clone, Copy, PartialEq)]
pub struct Row {
    pub library: &'static str,
    pub case: &'static str,
}

/// A column. A number in a variant is a count of arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Instructions(usize),
    FurtherArgument,
    HelpInstructions,
    HeapCalls,
    SystemCalls,
    PageFaults(usize),
    Time(usize),
    HelpTime,
    FingerprintInstructions,
    FingerprintTime,
    Bytes,
    Relocations,
    RelocationsPerFlag,
    ReleaseBuild,
    DebugRebuild,
    ColdRelease,
    ColdDebug,
    ReadSwitch,
    ReadInteger,
    /// Of a string of so many bytes.
    ReadText(usize),
}

/// Figures in the order in which they were taken. They display as a table.
#[derive(Default)]
pub struct Figures(Vec<(Row, Measure, f64)>);

impl Figures {
    pub fn add(&mut self, row: Row, measure: Measure, value: f64) {
        self.0.push((row, measure, value));
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The latest such figure.
    pub fn get(&self, row: Row, measure: Measure) -> Option<f64> {
        self.all(row, measure).last().map(|(_, value)| value)
    }

    /// The figure of `row` that was taken closest to that of `other`. Several sections may time one
    /// program, and the two sides of a ratio must come from the same one.
    pub fn beside(&self, row: Row, other: Row, measure: Measure) -> Option<f64> {
        let Some((place, _)) = self.all(other, measure).last() else {
            return self.get(row, measure);
        };
        self.all(row, measure).min_by_key(|(own, _)| own.abs_diff(place)).map(|(_, value)| value)
    }

    /// Each such figure, with its place among all.
    fn all(&self, row: Row, measure: Measure) -> impl Iterator<Item = (usize, f64)> {
        let places = self.0.iter().enumerate();
        let matches = places.filter(move |(_, figure)| (figure.0, figure.1) == (row, measure));
        matches.map(|(place, figure)| (place, figure.2))
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "Nothing in this run has such a figure.");
        }
        let measures = distinct(self.0.iter().map(|figure| figure.1));
        let mut heading = vec!["Library".to_owned()];
        heading.extend(measures.iter().map(Measure::to_string));

        let mut lines = vec![heading];
        for row in distinct(self.0.iter().map(|figure| figure.0)) {
            let cell = |&measure| self.get(row, measure).map(markdown::number).unwrap_or_default();
            lines.push([row.to_string()].into_iter().chain(measures.iter().map(cell)).collect());
        }
        f.write_str(&markdown::table(&lines))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.library, self.case)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Instructions(count) => return write!(f, "{count} arguments"),
            Self::Time(count) => return write!(f, "{count} arguments, us"),
            Self::PageFaults(count) => return write!(f, "{count} arguments, page faults"),
            Self::ReadText(len) => return write!(f, "{len} bytes, ns"),
            Self::FurtherArgument => "each further argument",
            Self::HelpInstructions => "`--help`",
            Self::HeapCalls => "heap calls",
            Self::SystemCalls => "system calls",
            Self::HelpTime => "`--help`, us",
            Self::FingerprintInstructions => "fingerprint",
            Self::FingerprintTime => "fingerprint, us",
            Self::Bytes => "bytes added",
            Self::Relocations => "relocations",
            Self::RelocationsPerFlag => "relocations per flag",
            Self::ReleaseBuild => "release build, s",
            Self::DebugRebuild => "debug rebuild, s",
            Self::ColdRelease => "cold release build, s",
            Self::ColdDebug => "cold debug build, s",
            Self::ReadSwitch => "`if flag`",
            Self::ReadInteger => "integer in a loop",
        })
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
