//! Random programs: flags, rules and what users say, as plain data that the library never sees.

use crate::{Comparison, Policy, Rank, Strength};
use fastrand::Rng;
use std::{boxed::Box, vec::Vec};

pub const FLAGS: usize = 8;
pub const MAX_RULES: usize = 15;
/// The first flags are presets in some programs.
const PRESETS: usize = 3;

/// A value of any kind. Text is one letter, counted from `a`.
pub type Value = Option<i8>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Switch,
    TriState,
    Number,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub struct Flag {
    pub kind: Kind,
    pub default: Value,
    pub is_constant: bool,
}

#[derive(Clone, Debug)]
pub enum When {
    Compare(usize, Comparison, Value),
    CompareFlags(usize, Comparison, usize),
    Given(usize),
    Not(Box<When>),
    All(Vec<When>),
    Any(Vec<When>),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub strength: Strength,
    pub when: When,
    pub target: usize,
    pub value: Value,
    /// The flag whose value it gives in place of `value`.
    pub source: Option<usize>,
    /// Makes it a clamp, which acts only if the target stands in this relation to the value.
    pub beyond: Option<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub flags: [Flag; FLAGS],
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub flag: usize,
    pub value: Value,
    pub rank: Rank,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub policy: Policy,
    pub settings: Vec<Setting>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Kind {
    fn value(self, rng: &mut Rng) -> Value {
        match self {
            Self::Switch => Some(rng.i8(0..=1)),
            Self::Number => Some(rng.i8(-1..=2)),
            Self::TriState | Self::Text => pick(rng, &[None, Some(0), Some(1)]),
        }
    }
}

impl Program {
    pub fn random(rng: &mut Rng) -> Self {
        let presets = pick(rng, &[0, 0, PRESETS]);
        let flags = core::array::from_fn(|flag| {
            let kinds = [Kind::Switch, Kind::Switch, Kind::TriState, Kind::Number, Kind::Text];
            match pick(rng, &kinds) {
                _ if flag < presets => {
                    Flag { kind: Kind::Switch, default: Some(0), is_constant: false }
                }
                kind => Flag { kind, default: kind.value(rng), is_constant: rng.u8(..10) == 0 },
            }
        });
        let mut program = Self { flags, rules: Vec::new() };
        // Rules among few flags make many loops.
        let among = rng.usize(presets + 2..=FLAGS);
        if presets == 0 && rng.bool() {
            program.add_ring(rng);
        }
        for _ in 0..rng.usize(..=(MAX_RULES - program.rules.len()).min(2 * among)) {
            let rule = match presets > 0 && rng.bool() {
                true => program.preset_rule(rng, among),
                false => program.rule(rng, presets..among),
            };
            program.rules.push(rule);
        }
        program
    }

    /// Makes the first few flags depend on each other, by rules that wait for some change.
    fn add_ring(&mut self, rng: &mut Rng) {
        let len = rng.usize(2..=3);
        for target in 0..len {
            let premise = (target + 1) % len;
            let when = When::Compare(premise, Comparison::NotEqual, self.flags[premise].default);
            let strength = pick(rng, &[Strength::Weak, Strength::Strong, Strength::Strong]);
            let value = self.flags[target].kind.value(rng);
            self.rules.push(Rule { strength, when, target, value, source: None, beyond: None });
        }
    }

    /// A preset sets only later flags, as presets cannot include each other.
    fn preset_rule(&self, rng: &mut Rng, among: usize) -> Rule {
        let preset = rng.usize(..PRESETS);
        let target = rng.usize(preset + 1..among);
        let when = When::Compare(preset, Comparison::Equal, Some(1));
        let value = self.flags[target].kind.value(rng);
        Rule { strength: Strength::Preset, when, target, value, source: None, beyond: None }
    }

    fn rule(&self, rng: &mut Rng, targets: core::ops::Range<usize>) -> Rule {
        use Strength::{Always, Forbid, Strong, Weak};
        let strength = pick(rng, &[Weak, Weak, Weak, Strong, Strong, Strong, Always, Forbid]);
        let (when, target) = (self.when(rng, targets.end, 2), rng.usize(targets));
        let kind = self.flags[target].kind;
        let beyond = pick(rng, &[None, Some(Comparison::Less), Some(Comparison::Greater)])
            .filter(|_| kind == Kind::Number && strength != Forbid);
        let source = self.alike(rng, target).filter(|_| strength != Forbid && rng.u8(..3) == 0);
        Rule { strength, when, target, value: kind.value(rng), source, beyond }
    }

    /// Another flag of the same kind, most often one of the first.
    fn alike(&self, rng: &mut Rng, flag: usize) -> Option<usize> {
        let mut others = (0..FLAGS)
            .filter(|&other| other != flag && self.flags[other].kind == self.flags[flag].kind);
        others.nth(rng.usize(..2))
    }

    fn when(&self, rng: &mut Rng, among: usize, depth: u32) -> When {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        let operands = |rng: &mut Rng| {
            (0..rng.usize(..=3)).map(|_| self.when(rng, among, depth - 1)).collect()
        };
        let flag = rng.usize(..among);
        match rng.u8(..10) {
            0 => When::Given(flag),
            1 if depth > 0 => When::Not(Box::new(self.when(rng, among, depth - 1))),
            2 if depth > 0 => When::All(operands(rng)),
            3 if depth > 0 => When::Any(operands(rng)),
            4 | 5 => {
                let comparison = pick(rng, &[NotEqual, Less, AtMost, Greater, AtLeast]);
                match self.alike(rng, flag).filter(|_| rng.bool()) {
                    Some(other) => When::CompareFlags(flag, comparison, other),
                    None => When::Compare(flag, comparison, self.flags[flag].kind.value(rng)),
                }
            }
            _ => When::Compare(flag, Equal, self.flags[flag].kind.value(rng)),
        }
    }

    pub fn input(&self, rng: &mut Rng) -> Input {
        use Rank::{CommandLine, Environment, File, Host, Override};
        let among = pick(rng, &[3, FLAGS]);
        let setting = |rng: &mut Rng| {
            let flag = rng.usize(..among);
            let rank = pick(rng, &[Host, File, Environment, CommandLine, CommandLine, Override]);
            Setting { flag, value: self.flags[flag].kind.value(rng), rank }
        };
        Input {
            policy: pick(rng, &[Policy::Standard, Policy::Strict, Policy::Lenient]),
            settings: (0..rng.usize(..=5)).map(|_| setting(rng)).collect(),
        }
    }
}

impl Input {
    /// The same settings, in any order that keeps the order within each rank.
    pub fn reordered(&self, rng: &mut Rng) -> Self {
        let mut left = self.settings.clone();
        let mut take = |_| {
            let rank = pick(rng, &left).rank;
            left.remove(left.iter().position(|setting| setting.rank == rank).unwrap())
        };
        Self { policy: self.policy, settings: self.settings.iter().map(&mut take).collect() }
    }
}
