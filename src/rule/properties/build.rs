//! Builds a random program's table at run time, with the const code that `registry!` calls.

use super::model::{FLAGS, Input, Kind, MAX_RULES, Program, Rule, Value, When};
use super::oracle::{Observed, Values};
use crate::__private::{Arrays, Baseline, Body, Declaration, Labels, Member, Order, Table, Tree};
use crate::compose::conventions::{Conventions, NameCase, Presets};
use crate::flag::layout::Footprint;
use crate::meta::FlagIndex;
use crate::meta::storage::Home;
use crate::rule::graph::FlatRule;
use crate::rule::{Condition, Effect};
use crate::settings::HasTable;
use crate::value::{Constant, Encoded, Raw};
use crate::{Attributes, Flag, FlagId, Group, Resolved, Strength, View, rule};
use fastrand::Rng;
use std::{boxed::Box, vec::Vec};

crate::flags! {
    /// One flag of each kind, to copy.
    group Kinds, per_instance;
    /// A switch.
    Switch: bool = false;
    /// A tri-state.
    TriState: Option<bool> = None;
    /// A number.
    Number: i32 = 0;
    /// Text.
    Text: Option<&'static str> = None;
}

seq_macro::seq!(N in 0..8 {
    crate::registry! {
        /// Sizes the memory of a resolution.
        pub Frame: ();
        #(
            /// One of the flags.
            Slot~N: bool = false;
        )*

        // As many as a program can have. They copy, and make one loop of all the flags.
        rules {
            #(weak Slot~N => Slot0 = Slot1;)*
            weak true => Slot1 = Slot0;
            weak true => Slot2 = Slot1;
            weak true => Slot3 = Slot1;
            weak true => Slot4 = Slot1;
            weak true => Slot5 = Slot1;
            weak true => Slot6 = Slot1;
            weak true => Slot7 = Slot1;
        }
    }
});

const GROUPS: usize = 3;
const NODES: usize = 24 * MAX_RULES;

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn constant(kind: Kind, value: Value) -> Constant {
    match (kind, value) {
        (_, None) => Constant::Unset,
        (Kind::Text, Some(letter)) => Constant::Text(["a", "b"][letter as usize]),
        (_, Some(number)) => Constant::Bits(i64::from(number) as u64),
    }
}

/// Where each flag of a program is declared.
struct Layout<'a> {
    program: &'a Program,
    ids: [FlagId; FLAGS],
}

impl Layout<'_> {
    fn declaration(&self, flag: usize) -> Declaration {
        let flag = self.program.flags[flag];
        let kinds = [
            Switch::DECLARED.untyped,
            TriState::DECLARED.untyped,
            Number::DECLARED.untyped,
            Text::DECLARED.untyped,
        ];
        Declaration {
            default: constant(flag.kind, flag.default),
            attributes: if flag.is_constant { Attributes::CONSTANT } else { Attributes::NONE },
            is_ordinary: false,
            ..*kinds[flag.kind as usize].get()
        }
    }

    fn condition(&self, when: &When) -> Condition {
        let all =
            |operands: &[When]| &*Vec::leak(operands.iter().map(|it| self.condition(it)).collect());
        match when {
            &When::Compare(flag, comparison, value) => {
                let value = constant(self.program.flags[flag].kind, value);
                Condition::Compare(self.ids[flag], comparison, value)
            }
            &When::CompareFlags(left, comparison, right) => {
                Condition::CompareFlags(self.ids[left], comparison, self.ids[right])
            }
            When::Given(flag) => Condition::Given(self.ids[*flag]),
            When::Not(operand) => Condition::Not(leak(self.condition(operand))),
            When::All(operands) => Condition::All(all(operands)),
            When::Any(operands) => Condition::Any(all(operands)),
        }
    }

    fn rule(&self, rule: &Rule) -> rule::Rule {
        let value = constant(self.program.flags[rule.target].kind, rule.value);
        let effect = match (rule.strength, rule.beyond) {
            (Strength::Forbid, _) => Effect::Forbid,
            (_, beyond) if rule.source.is_some() => {
                Effect::Copy(beyond, self.ids[rule.source.unwrap()])
            }
            (_, Some(beyond)) => Effect::Clamp(beyond, value),
            (_, None) => Effect::Set(value),
        };
        let (when, target) = (self.condition(&rule.when), self.ids[rule.target]);
        rule::Rule { strength: rule.strength, when, target, effect }
    }
}

/// A program as the library has it, with its flags, rules and groups in a random order.
pub struct Built<'a> {
    program: &'a Program,
    table: &'static Table,
    /// The table's index of each of the program's flags.
    indexes: [FlagIndex; FLAGS],
}

impl<'a> Built<'a> {
    /// Panics, as the compiler would, if the defaults contradict each other.
    pub fn new(program: &'a Program, rng: &mut Rng) -> Self {
        let mut order: [usize; FLAGS] = core::array::from_fn(|flag| flag);
        rng.shuffle(&mut order);
        let (mut layout, mut flags) =
            (Layout { program, ids: [Switch::ID; FLAGS] }, [const { Vec::new() }; GROUPS]);
        for flag in order {
            let group = rng.usize(..GROUPS);
            layout.ids[flag] = FlagId { group: group as u64, index: flags[group].len(), ident: "" };
            flags[group].push(layout.declaration(flag));
        }
        let mut rules = [const { Vec::new() }; GROUPS];
        program.rules.iter().for_each(|rule| rules[rng.usize(..GROUPS)].push(layout.rule(rule)));

        let groups = flags.into_iter().zip(rules).zip(0..).map(|((flags, mut rules), id)| {
            rng.shuffle(&mut rules);
            rules.push(rule::Rule::END);
            let mut header = Kinds::HEADER;
            header.id = id;
            let (flags, rules) = (flags.leak(), rules.leak());
            let body = Body {
                header,
                flags,
                rules,
                slots: &[0; FLAGS],
                homes: &[Home::Nowhere; FLAGS],
                storage: None,
                footprint: Footprint::ZERO,
            };
            Tree::Leaf(leak(crate::cell::Opaque::new(body)))
        });
        let table = table(Tree::Branch(Vec::leak(groups.collect())).flatten(Kinds::BODY).get());
        Self { program, table, indexes: layout.ids.map(|id| table.position(&id).unwrap()) }
    }

    pub fn resolve(&self, input: &Input) -> Option<Resolved<Frame>> {
        use crate::rule::entry::{Action, Mark};
        let mut resolved = Resolved::<Frame>::blank();
        resolved.settings.set_policy(input.policy);
        let mut work = resolved.work();
        work.log.table = self.table;
        for setting in &input.settings {
            let (flag, mark) = (self.indexes[setting.flag], Mark::program(setting.rank.into()));
            let value = constant(self.program.flags[setting.flag].kind, setting.value);
            let encode = |out: &mut dyn crate::base::buffer::Buffer<u8>| {
                Ok(match value.raw(self.table.row(flag).repr) {
                    Raw::Bits(bits) => Encoded::Bits(bits),
                    Raw::Text(text) => out.append(text.as_bytes()).map(|()| Encoded::Appended)?,
                    _ => Encoded::Unset,
                })
            };
            work.log.set(flag, Action::Set, mark, encode).unwrap();
        }
        work.resolve(None).ok()?;
        Some(resolved)
    }

    pub fn view<'r>(&self, resolved: &'r Resolved<Frame>) -> View<'r> {
        View { table: self.table, ..resolved.view() }
    }

    pub fn values(&self, view: &View<'_>) -> Values {
        self.indexes.map(|flag| {
            let value = match view.raw(flag) {
                Raw::Bits(bits) if self.table.row(flag).is_optional && bits > 1 => None,
                Raw::Bits(bits) => Some(bits as i8),
                raw => raw.bytes().map(|text| (text[0] - b'a') as i8),
            };
            (value, view.origin_at(flag))
        })
    }

    pub fn outcome(&self, view: &View<'_>) -> Observed {
        let is_warned = |flag| view.warnings().any(|it| it.flag() == Some(self.table.flag(flag)));
        Observed { values: self.values(view), warned: self.indexes.map(is_warned) }
    }
}

const USUAL: Conventions = Conventions { case: NameCase::Dashed, presets: Presets::AsDefaults };

fn table(members: &[Member; GROUPS]) -> &'static Table {
    type Draft = Arrays<FLAGS, FLAGS, GROUPS, 0, 0, 0, NODES, MAX_RULES, 1024, 256, FLAGS>;
    let spelt = Draft::spelt(Labels::new(members, USUAL).get(), USUAL.case);
    let draft = leak(Draft::draft(spelt, members, USUAL));
    let mut parts = draft.get().filled();
    // The number of rules is a const generic, so the rest are rules that never hold.
    let never = rule::graph::Node { test: rule::graph::Test::Any, ..rule::graph::Node::BLANK };
    let mut rules = parts.rules.to_vec();
    let when = crate::meta::NodeIndex::new(parts.nodes.len());
    rules.resize(MAX_RULES, FlatRule { when, strength: Strength::Forbid, ..FlatRule::BLANK });
    parts.nodes = [parts.nodes, &[never]].concat().leak();

    let order = leak(Order::<{ FLAGS + 1 }, MAX_RULES, NODES>::new(&rules, parts.nodes));
    let graph = parts.graph(order.get());
    let baseline = leak(Baseline::<{ FLAGS + 1 }, 1, MAX_RULES>::new(graph, members));
    let (baseline_rules, baseline_copies, baseline) =
        (&baseline.rules, &baseline.copies, &baseline.ruled);
    parts.objects = {
        let mut objects = parts.objects.to_vec();
        crate::compose::arrays::tangle(&mut objects, &graph, members, USUAL);
        objects.leak()
    };
    leak(Table {
        parts: parts.parts(),
        graph,
        baseline_rules,
        baseline,
        baseline_copies,
        ..*Frame::TABLE.get()
    })
}
