//! The definition of resolution, as plainly as it can be written. It shares no logic with the
//! resolver: it has no order of steps, no baseline, and does everything over each time.

use super::model::{FLAGS, Input, Program, Rule, Value, When};
use crate::{Comparison, Origin, Policy, Rank, Strength};
use std::{vec, vec::Vec};

/// Each flag's value and origin.
pub type Values = [(Value, Origin); FLAGS];

/// What comes of an input that is accepted.
#[derive(Debug, PartialEq)]
pub struct Observed {
    pub values: Values,
    /// The flags that draw a warning.
    pub warned: [bool; FLAGS],
}

pub struct Oracle<'a> {
    program: &'a Program,
    input: &'a Input,
    /// Whether one flag's value depends on another's, through any number of rules.
    depends: [[bool; FLAGS]; FLAGS],
}

fn compare(left: Value, comparison: Comparison, right: Value) -> bool {
    let is_ordered = left.is_some() == right.is_some();
    match comparison {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => is_ordered && left < right,
        Comparison::AtMost => is_ordered && left <= right,
        Comparison::Greater => is_ordered && left > right,
        Comparison::AtLeast => is_ordered && left >= right,
    }
}

fn mentions(when: &When, flag: usize) -> bool {
    match when {
        When::Compare(other, ..) | When::Given(other) => *other == flag,
        When::CompareFlags(left, _, right) => [*left, *right].contains(&flag),
        When::Not(operand) => mentions(operand, flag),
        When::All(operands) | When::Any(operands) => operands.iter().any(|it| mentions(it, flag)),
    }
}

fn reads(rule: &Rule, flag: usize) -> bool {
    flag != rule.target && (mentions(&rule.when, flag) || rule.source == Some(flag))
}

/// The value that `rule` gives.
fn gives(rule: &Rule, values: &Values) -> Value {
    rule.source.map_or(rule.value, |source| values[source].0)
}

fn origin(rule: &Rule) -> Origin {
    match rule.strength {
        Strength::Weak => Origin::Weak,
        Strength::Preset => Origin::Preset,
        _ => Origin::Strong,
    }
}

impl<'a> Oracle<'a> {
    pub fn new(program: &'a Program, input: &'a Input) -> Self {
        let mut oracle = Self { program, input, depends: [[false; FLAGS]; FLAGS] };
        let pairs = || (0..FLAGS).flat_map(|flag| (0..FLAGS).map(move |other| (flag, other)));
        for (flag, other) in pairs() {
            let is_read = oracle.rules(flag).any(|rule| reads(rule, other));
            oracle.depends[flag][other] = is_read;
        }
        for via in 0..FLAGS {
            for (flag, other) in pairs() {
                oracle.depends[flag][other] |=
                    oracle.depends[flag][via] && oracle.depends[via][other];
            }
        }
        oracle
    }

    pub fn has_loop(&self) -> bool {
        (0..FLAGS).any(|flag| self.depends[flag][flag])
    }

    /// The outcome, or `None` for an error.
    pub fn resolve(&self) -> Option<Observed> {
        let mut values = core::array::from_fn(|flag| self.unruled(flag));
        let mut left: Vec<usize> = (0..FLAGS).collect();
        while let Some(&next) = left.iter().find(|&&flag| {
            left.iter().all(|&other| !self.depends[flag][other] || self.depends[other][flag])
        }) {
            let members: Vec<_> =
                left.extract_if(.., |&mut flag| flag == next || self.depends[next][flag]).collect();
            values = self.settle(&members, values)?;
        }
        let mut warned = [false; FLAGS];
        for (flag, warned) in warned.iter_mut().enumerate() {
            *warned = self.judge(flag, &values)?;
        }
        Some(Observed { values, warned })
    }

    /// Whether each value is the first that exists of the six in the definition.
    pub fn is_satisfied_by(&self, values: &Values) -> bool {
        (0..FLAGS).all(|flag| self.decide(flag, values, &[]) == values[flag])
    }

    /// The rules that give `flag` a value. A weak rule on a constant is ignored.
    fn rules(&self, flag: usize) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let is_constant = self.program.flags[flag].is_constant;
        self.program.rules.iter().filter(move |rule| {
            let is_ignored = is_constant && origin(rule) != Origin::Strong;
            rule.target == flag && rule.strength != Strength::Forbid && !is_ignored
        })
    }

    fn explicit(&self, flag: usize) -> impl Iterator<Item = (Rank, Value)> {
        let settings = self.input.settings.iter();
        settings
            .filter(move |it| it.flag == flag && it.rank != Rank::Host)
            .map(|it| (it.rank, it.value))
    }

    fn is_given(&self, flag: usize) -> bool {
        self.explicit(flag).next().is_some()
    }

    fn unruled(&self, flag: usize) -> (Value, Origin) {
        let declared = self.program.flags[flag];
        let settings = self.input.settings.iter().filter(|it| it.flag == flag);
        match settings.max_by_key(|it| it.rank) {
            Some(last) if !declared.is_constant => (last.value, last.rank.into()),
            _ => (declared.default, Origin::Default),
        }
    }

    fn holds(&self, when: &When, seen: &Values) -> bool {
        match when {
            When::Compare(flag, comparison, value) => compare(seen[*flag].0, *comparison, *value),
            When::CompareFlags(left, comparison, right) => {
                compare(seen[*left].0, *comparison, seen[*right].0)
            }
            When::Given(flag) => self.is_given(*flag),
            When::Not(operand) => !self.holds(operand, seen),
            When::All(operands) => operands.iter().all(|it| self.holds(it, seen)),
            When::Any(operands) => operands.iter().any(|it| self.holds(it, seen)),
        }
    }

    fn fires(&self, rule: &Rule, values: &Values) -> bool {
        let mut seen = *values;
        seen[rule.target] = self.unruled(rule.target);
        self.holds(&rule.when, &seen)
            && rule
                .beyond
                .is_none_or(|beyond| compare(seen[rule.target].0, beyond, gives(rule, values)))
    }

    /// Whether the preset `outer` turns on the preset `inner`, perhaps through others.
    fn includes(&self, outer: &When, inner: &When) -> bool {
        let (&When::Compare(preset, ..), &When::Compare(flag, ..)) = (outer, inner) else {
            unreachable!("a preset's condition is its own switch")
        };
        self.rules(flag)
            .filter(|it| it.strength == Strength::Preset && it.value == Some(1))
            .any(|parent| mentions(&parent.when, preset) || self.includes(outer, &parent.when))
    }

    /// The strongest rules that hold, read no `open` flag, and outrank what was said.
    fn deciding(&self, flag: usize, values: &Values, open: &[usize]) -> Vec<&'a Rule> {
        let counts = |rule: &&Rule| {
            origin(rule) > self.unruled(flag).1
                && self.fires(rule, values)
                && !open.iter().any(|&other| reads(rule, other))
        };
        let rules: Vec<_> = self.rules(flag).filter(counts).collect();
        let beats = |other: &Rule, rule: &Rule| match (origin(other), origin(rule)) {
            (Origin::Preset, Origin::Preset) => self.includes(&other.when, &rule.when),
            (other, own) => other > own,
        };
        rules.iter().copied().filter(|rule| !rules.iter().any(|other| beats(other, rule))).collect()
    }

    /// While a loop is on its way, rules may disagree: the present value stays, or the least wins.
    fn decide(&self, flag: usize, values: &Values, open: &[usize]) -> (Value, Origin) {
        let preference = |rule: &&Rule| {
            let was_ruled =
                [Origin::Weak, Origin::Preset, Origin::Strong].contains(&values[flag].1);
            let value = gives(rule, values);
            (!was_ruled || value != values[flag].0, value.is_none(), value)
        };
        match self.deciding(flag, values, open).into_iter().min_by_key(preference) {
            Some(rule) if !self.program.flags[flag].is_constant => {
                (gives(rule, values), origin(rule))
            }
            _ => self.unruled(flag),
        }
    }

    /// Fixes `members` in order of origin, and then iterates until a state comes again.
    fn settle(&self, members: &[usize], mut values: Values) -> Option<Values> {
        let rank = |origin: Origin| if origin.is_explicit() { Origin::File } else { origin };
        let mut open = members.to_vec();
        open.retain(|&flag| !self.program.flags[flag].is_constant);
        while !open.is_empty() {
            let offers: Values = core::array::from_fn(|flag| self.decide(flag, &values, &open));
            let highest = open.iter().map(|&flag| rank(offers[flag].1)).max();
            for flag in open.extract_if(.., |&mut flag| Some(rank(offers[flag].1)) == highest) {
                values[flag] = offers[flag];
            }
        }
        let mut seen = vec![];
        while !seen.contains(&values) {
            seen.push(values);
            let before = values;
            members.iter().for_each(|&flag| values[flag] = self.decide(flag, &before, &[]));
        }
        (seen.last() == Some(&values)).then_some(values)
    }

    /// Whether only rules that read `other` take the explicit value of `flag` away.
    fn is_overridden_by(&self, flag: usize, other: usize, values: &Values) -> bool {
        self.is_given(flag)
            && values[flag].0 != self.unruled(flag).0
            && self.deciding(flag, values, &[]).iter().all(|rule| reads(rule, other))
    }

    /// The table of policies. Returns whether `flag` draws a warning, or `None` for an error.
    fn judge(&self, flag: usize, values: &Values) -> Option<bool> {
        let (declared, (said, _)) = (self.program.flags[flag], self.unruled(flag));
        let (rules, explicit) = (self.deciding(flag, values, &[]), || self.explicit(flag));
        let differ = |(rank, value)| explicit().any(|other| other.0 == rank && other.1 != value);
        let forbids = |rule: &Rule| rule.strength == Strength::Forbid && rule.target == flag;

        let repeats = explicit().any(differ);
        let is_overridden = (self.is_given(flag) || declared.is_constant)
            && rules.iter().any(|rule| gives(rule, values) != said);
        let is_lost = declared.is_constant && explicit().any(|(_, value)| value != said);
        let is_fatal = rules.iter().any(|rule| gives(rule, values) != gives(rules[0], values))
            || (is_overridden && rules.iter().any(|rule| rule.strength == Strength::Always))
            || (self.is_given(flag)
                && self.program.rules.iter().any(|it| forbids(it) && self.fires(it, values)))
            || (0..FLAGS).any(|other| {
                self.is_overridden_by(flag, other, values)
                    && self.is_overridden_by(other, flag, values)
            });
        let is_error = match self.input.policy {
            Policy::Standard => is_overridden || is_lost,
            Policy::Strict => is_overridden || is_lost || repeats,
            Policy::Lenient => false,
        };
        (!is_fatal && !is_error).then_some(is_overridden || is_lost)
    }
}
