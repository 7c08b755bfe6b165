//! The values of each flag that are worth trying.
//!
//! Rules can only tell values apart by comparing them with a few landmarks: the operands of
//! conditions, the values that rules give, and the default. So one value on each landmark, and
//! one in each gap between them, stand for all.

use super::lab::{Lab, Setting};
use super::wiring;
use super::wiring::{forbids_of, loop_of, target};
use crate::meta::RuleIndex;
use crate::rule::graph::{Node, Test};
use crate::value::{Form, Raw};
use crate::{Attributes, Comparison, FlagInfo, ProcessingMode, Role, Scalar};
use std::string::{String, ToString};
use std::{format, vec, vec::Vec};

/// Tried for every type that has no better guess.
const ANY_TEXT: [&str; 8] = ["1", "0", "2", "x", "y", "1s", "true", ""];

pub(super) struct Domain {
    /// Values that the flag takes, with those that are easiest to read first.
    pub(super) values: Vec<Setting>,
    /// How many of `values` come first and are all told apart by rules. The rest repeat them.
    kinds: usize,
    /// Whether every value of the flag behaves in the rules as one of these does.
    pub(super) is_complete: bool,
    /// Whether giving the flag the value that it ends with anyway never changes anything. A
    /// search then need not try leaving it out.
    pub(super) is_transparent: bool,
}

impl Domain {
    /// One value for each way in which the rules can see the flag.
    pub(super) fn distinct(&self) -> &[Setting] {
        &self.values[..self.kinds]
    }
}

/// The domain of every flag. `samples` are more values to try.
pub(super) fn survey(lab: &mut Lab, samples: &[Setting]) -> Vec<Domain> {
    let table = lab.table;
    let readers = wiring::readers(table);
    let mut domains: Vec<_> =
        table.flags().map(|flag| domain(lab, flag, &readers[flag.index], samples)).collect();

    // Giving a flag means giving its gate too, and the order in a loop depends on what is given.
    let mut is_spreading = true;
    while core::mem::take(&mut is_spreading) {
        for flag in table.indexes() {
            let in_loop = loop_of(table, flag).filter(|&other| !is_constant(table.flag(other)));
            let mut tied = table.gates(flag).chain(in_loop);
            if domains[flag].is_transparent && tied.any(|other| !domains[other].is_transparent) {
                (domains[flag].is_transparent, is_spreading) = (false, true);
            }
        }
    }
    domains
}

pub(super) fn is_constant(flag: FlagInfo) -> bool {
    flag.has(Attributes::CONSTANT)
}

fn domain(
    lab: &mut Lab,
    flag: FlagInfo,
    readers: &[(RuleIndex, &Node)],
    samples: &[Setting],
) -> Domain {
    if is_constant(flag) {
        return Domain { values: Vec::new(), kinds: 0, is_complete: true, is_transparent: false };
    }
    let (table, index, kind) = (flag.table, flag.index, flag.kind());
    let operands = readers.iter().filter(|(_, node)| matches!(node.test, Test::Compare(_)));
    let partners = wiring::partners(table, index, readers);
    let landmarks: Vec<_> = (operands.map(|(_, node)| node.operand))
        .chain(wiring::values_given(table, index))
        .chain(partners.iter().flat_map(|&partner| wiring::values_mentioned(table, partner)))
        .chain([table.row(index).default])
        .map(|bits| Setting::new(flag, bits))
        .collect();

    let [min, max] = table.bounds(index);
    let ends = [min, max].into_iter().flatten().map(|bits| Setting::new(flag, bits));
    let marks: Vec<_> = landmarks.iter().cloned().chain(ends).collect();
    let mut values: Vec<_> =
        samples.iter().filter(|sample| sample.flag() == flag).cloned().collect();
    values.extend(marks.iter().filter(|mark| lab.admits(mark)).cloned());
    values.extend(guesses(flag, &marks).iter().filter_map(|text| lab.parse(flag, text)));
    if table.role(Role::ProcessingMode) == Some(index) {
        let lenient = Raw::Bits(ProcessingMode::IgnoreContradictions.to_bits());
        values.retain(|value| value.raw() != lenient);
    }

    let (mut distinct, mut repeats, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    for value in values {
        let relations: Vec<_> = landmarks.iter().map(|mark| relation(&value, mark)).collect();
        if !seen.contains(&relations) || (!partners.is_empty() && !distinct.contains(&value)) {
            seen.push(relations);
            distinct.push(value);
        } else if !distinct.contains(&value) && !repeats.contains(&value) {
            repeats.push(value);
        }
    }

    let is_enumerated = !kind.is_list()
        && !matches!(kind.form(), Form::Text | Form::Path | Form::Parsed | Form::Custom);
    let only_asks_equality = readers.iter().all(|(_, node)| {
        matches!(node.test, Test::Given | Test::Compare(Comparison::Equal | Comparison::NotEqual))
    });
    let has_stranger = distinct.iter().any(|value| !landmarks.contains(value));
    // No few values stand for all where two flags meet, unless they are all the values.
    let is_few = matches!(kind.form(), Form::Switch | Form::Choice) && !kind.is_list();
    let is_complete = !table.extra(index).options.has_check
        && (partners.is_empty() || is_few)
        && (is_enumerated || (only_asks_equality && has_stranger));
    let minds_being_given = forbids_of(table, index).next().is_some()
        || table.role(Role::ProcessingMode) == Some(index)
        || readers
            .iter()
            .any(|&(rule, node)| node.test == Test::Given || target(table, rule) == index);

    let kinds = distinct.len();
    distinct.extend(repeats);
    Domain {
        values: distinct,
        kinds,
        is_complete,
        is_transparent: is_complete && !minds_being_given,
    }
}

/// All that a rule can learn from comparing `value` with `landmark`.
fn relation(value: &Setting, landmark: &Setting) -> [bool; 4] {
    let kind = value.flag().kind();
    let is = |it: Comparison| it.holds(kind.repr, kind.optional, value.raw(), landmark.raw());
    [value == landmark, is(Comparison::Less), is(Comparison::Equal), is(Comparison::Greater)]
}

/// Text for values beside `marks`. The parser decides which of it is valid.
fn guesses(flag: FlagInfo, marks: &[Setting]) -> Vec<String> {
    let kind = flag.kind();
    let mut texts: Vec<String> = match kind.form() {
        Form::Switch => vec!["true".into(), "false".into()],
        Form::Choice => kind.choices().iter().map(ToString::to_string).collect(),
        _ => Vec::new(),
    };
    let beside = marks.iter().filter(|mark| !kind.is_list() && !mark.value().is_none());
    texts.extend(beside.flat_map(neighbours));
    texts.extend(ANY_TEXT.map(String::from));
    if kind.is_optional() && !kind.is_text() {
        texts.push("none".into());
    }
    texts.extend(flag.words_for_none().first().map(ToString::to_string));

    if flag.table.extra(flag.index).options.has_check && kind.form() != Form::Float {
        texts.extend((2..64).map(|power| (1_u64 << power).to_string()));
    }
    if kind.is_map() {
        texts.iter_mut().filter(|text| !text.is_empty()).for_each(|text| text.insert_str(0, "k="));
    }
    texts
}

fn neighbours(mark: &Setting) -> Vec<String> {
    let (flag, bits) = (mark.flag(), mark.raw().bits());
    let text = mark.value().revealed().to_string();
    match flag.kind().form() {
        Form::Integer => [1, -1]
            .into_iter()
            .filter_map(|step| match text.parse::<u128>() {
                Ok(number @ 1..) => Some(number.checked_add_signed(step)?.to_string()),
                _ => Some(text.parse::<i128>().ok()?.checked_add(step)?.to_string()),
            })
            .collect(),
        Form::Size | Form::Duration | Form::FileMode => {
            [bits.saturating_add(1), bits.saturating_sub(1)]
                .map(|bits| flag.show(Raw::Bits(bits)).revealed().to_string())
                .into()
        }
        Form::Float => {
            let (wide, narrow) = (f64::from_bits(bits), f64::from_bits(bits) as f32);
            let round = [wide + 1.0, wide - 1.0, wide / 2.0, -wide];
            let nearest = match flag.kind().name() {
                "f32" => [narrow.next_up(), narrow.next_down()].map(f64::from),
                _ => [wide.next_up(), wide.next_down()],
            };
            round.iter().chain(&nearest).map(|number| format!("{number:?}")).collect()
        }
        Form::Text | Form::Path => vec![text + "x"],
        _ => Vec::new(),
    }
}
