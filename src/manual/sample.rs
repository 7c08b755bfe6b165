//! A flag file that describes every flag, with each value commented out.

use super::facts::{RulesShown, signature};
use super::prose::Prose;
use super::{Manual, flow};
use crate::meta::FlagIndex;
use crate::resolve::work::{Spare, Work};
use crate::rule::entry::Mark;
use crate::rule::graph::Test;
use crate::settings::HasTable;
use crate::{Attributes, DefaultStore, Error, Export, FlagInfo, Origin, Resolved, View};
use core::fmt::Display;
use std::collections::BTreeSet;
use std::format;
use std::string::{String, ToString};

const WIDTH: usize = 77;
const HEADING: &str = "To change a flag, take the single mark from the start of its line, and edit \
    the value. As it stands, each such line says what the program does anyway.";

/// Resolves a blank set as a start-up would whose only source is this line of a file.
type Trial<'a> = &'a dyn Fn(&mut Work<'_>, &str) -> Result<(), Error>;

pub(crate) fn file<R: HasTable>(trial: Trial<'_>) -> String {
    let spell = |view: View<'_>| Export::new::<R, DefaultStore>(view).to_file();
    let spare = Resolved::<R>::spare;
    Work::with_spare(spare, |usual| {
        // A required flag is missing, say. Every flag has a value all the same.
        let failure = trial(usual, "").err().map(|error| error.to_string());
        let nodes = R::TABLE.graph.nodes.iter();
        let watched = nodes.filter(|node| node.test == Test::Given).map(|node| node.flag).collect();
        Sample { usual: usual.view(), failure, watched, trial, spare, spell }
            .write(Manual::of::<R>())
    })
}

struct Sample<'a> {
    /// The values when nothing is given.
    usual: View<'a>,
    failure: Option<String>,
    /// The flags of which a rule asks whether they were given.
    watched: BTreeSet<FlagIndex>,
    trial: Trial<'a>,
    spare: Spare,
    spell: fn(View<'_>) -> Result<String, Error>,
}

impl Sample<'_> {
    fn write(&self, manual: Manual<'_>) -> String {
        let mut out = String::new();
        comment(&mut out, &HEADING);
        for (group, flag) in manual.outline() {
            if let Some(group) = group {
                out += "\n";
                comment(&mut out, &format_args!("== {} ==", group.name()));
            }
            if !flag.has(Attributes::CONSTANT) {
                out += "\n";
                comment(&mut out, &format_args!("{flag} ({})", signature(flag)));
                comment(&mut out, &Prose(flag.help()));
                manual.facts(flag, RulesShown::FewThatSet, &mut |label, fact| {
                    comment(&mut out, &format_args!("{label}: {fact}"));
                });
                if let Some(line) = self.harmless_line(flag) {
                    out.extend(["#", &line, "\n"]);
                }
            }
        }
        out
    }

    /// A line that gives `flag` its usual value, if that is the same on every machine and saying it
    /// changes nothing else.
    fn harmless_line(&self, flag: FlagInfo) -> Option<String> {
        let (usual, index) = (&self.usual, flag.index);
        let is_fixed = !matches!(usual.origin_at(index), Origin::Computed | Origin::Ergonomic);
        if !is_fixed || flag.has(Attributes::REQUIRED) || self.watched.contains(&index) {
            return None;
        }
        Work::with_spare(self.spare, |work| {
            work.log.put(index, usual.raw(index), Mark::program(Origin::File)).ok()?;
            work.rank_alone().ok()?;
            // The words of a list count only together.
            let line = (self.spell)(work.view()).ok()?.trim_end_matches('\n').replace('\n', " ");
            work.clear();
            let failure = (self.trial)(work, &line).err().map(|error| error.to_string());
            let view = work.view();
            let is_harmless = failure == self.failure
                && usual.differing(view).next().is_none()
                && view.warnings().count() == usual.warnings().count()
                && flag.gates().all(|gate| usual.raw(gate.index).bits() != 0);
            is_harmless.then_some(line)
        })
    }
}

/// Two marks, so that a description stays a comment when one is taken away.
fn comment(out: &mut String, text: &dyn Display) {
    for line in flow::wrapped(text, WIDTH).lines() {
        out.extend([format!("## {line}").trim_end(), "\n"]);
    }
}
