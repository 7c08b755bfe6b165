//! A registry's rules as data, and in the words of its users.

use super::Manual;
use crate::base::bytes::part;
use crate::base::{at, display};
use crate::meta::{FlagIndex, RuleIndex};
use crate::rule::graph::{FlatRule, Node, Rules, Test};
use crate::table::Table;
use crate::{Attributes, Comparison, Dialect, FlagInfo, Shown, Strength};
use core::fmt::{self, Display};

/// One rule of a registry: a declared one, or one that a stage, preset or attribute stands for.
///
/// ```
/// use flagstone::{Registry, Strength, manual::Manual};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Run without generating code.
///     pub Jitless: bool = false;
///     /// Use the top tier.
///     pub Turbo: bool = true;
///
///     rules {
///         strong Jitless => Turbo = false;
///     }
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let rule = Vm::info::<Turbo>().rules().next().unwrap();
/// assert_eq!(rule.to_string(), "--jitless implies --no-turbo");
/// assert_eq!(rule.strength(), Strength::Strong);
/// assert!(rule.reads().eq([Vm::info::<Jitless>()]));
/// assert!(Vm::info::<Jitless>().readers().eq(Manual::of::<Vm>().rules()));
/// ```
#[derive(Clone, Copy)]
pub struct RuleInfo {
    table: &'static Table,
    pub(crate) index: RuleIndex,
}

impl RuleInfo {
    pub(crate) fn all(table: &'static Table) -> impl Iterator<Item = Self> {
        table.graph.all_rules().iter().map(move |index| Self { table, index })
    }

    /// How firmly it holds.
    pub fn strength(&self) -> Strength {
        self.flat().strength
    }

    /// The flag that it sets or forbids.
    pub fn target(&self) -> FlagInfo {
        self.table.flag(self.flat().target)
    }

    /// The flag whose value it gives, if it copies or clamps to one.
    pub fn source(&self) -> Option<FlagInfo> {
        self.table.graph.source_of(self.index).map(|source| self.table.flag(source))
    }

    /// The value that it gives, unless it forbids or has a [`source`](Self::source).
    pub fn value(&self) -> Option<Shown<'static>> {
        let target = self.target();
        (self.strength() != Strength::Forbid && self.source().is_none())
            .then(|| target.show(self.table.raw(target.index, self.flat().value)))
    }

    /// The flags that its condition reads, each once. A clamp reads its own target.
    pub fn reads(&self) -> impl Iterator<Item = FlagInfo> + use<> {
        let (table, nodes) = (self.table, self.nodes());
        let is_first = move |&(at, node): &(usize, &Node)| {
            node.reads_a_flag() && !reads(part(nodes, 0, at), node.flag)
        };
        nodes.iter().enumerate().filter(is_first).map(move |(_, node)| table.flag(node.flag))
    }

    /// Displays its condition alone: `--trace and --level > 2`.
    pub fn condition(&self) -> impl Display + use<> {
        self.condition_in(self.table.dialect)
    }

    pub(super) fn condition_in(self, dialect: Dialect) -> impl Display {
        display(move |f| self.write_condition(self.nodes(), dialect, f))
    }

    pub(super) fn text_in(self, dialect: Dialect) -> impl Display {
        display(move |f| {
            self.write_condition(self.nodes(), dialect, f)?;
            f.write_str(match self.strength() {
                Strength::Weak => " weakly implies ",
                Strength::Preset => " presets ",
                Strength::Strong => " implies ",
                Strength::Always => " always implies ",
                Strength::Forbid => " forbids ",
            })?;
            match (self.value(), self.source()) {
                (Some(value), _) => dialect.setting(value).fmt(f),
                (_, Some(source)) => {
                    write!(f, "that {} is {}", dialect.name(self.target()), dialect.name(source))
                }
                _ => dialect.name(self.target()).fmt(f),
            }
        })
    }

    fn flat(&self) -> &'static FlatRule {
        self.table.graph.rule(self.index)
    }

    pub(super) fn nodes(&self) -> &'static [Node] {
        self.table.graph.condition(self.index)
    }

    fn write_condition(
        &self,
        tree: &[Node],
        dialect: Dialect,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let [root, rest @ ..] = tree else { return Ok(()) };
        let (mut joint, between) = match (root.test, rest) {
            (Test::Not, _) => ("not ", ""),
            (Test::All, []) => return f.write_str("every run"),
            // A rule that copies is stored as `condition && read`.
            (Test::All, [condition @ .., last])
                if last.test == Test::Read && at(rest, 0).len as usize == condition.len() =>
            {
                return self.write_condition(condition, dialect, f);
            }
            (Test::All, _) => ("", " and "),
            (Test::Any, _) => ("", " or "),
            _ => return self.write_leaf(root, rest, dialect, f),
        };
        let mut rest = rest;
        while let Some(operand) = rest.first().and_then(|root| rest.split_off(..root.len as usize))
        {
            // A clamp that always applies is stored as `true && ...`.
            let test = at(operand, 0).test;
            if (root.test, test, operand.len()) == (Test::All, Test::All, 1) && !rest.is_empty() {
                continue;
            }
            let is_compound = matches!(test, Test::All | Test::Any);
            let (open, close) = if is_compound { ("(", ")") } else { ("", "") };
            f.write_str(core::mem::replace(&mut joint, between))?;
            f.write_str(open)?;
            self.write_condition(operand, dialect, f)?;
            f.write_str(close)?;
        }
        Ok(())
    }

    /// Only a comparison of two flags has a node `below` it.
    fn write_leaf(
        &self,
        leaf: &Node,
        below: &[Node],
        dialect: Dialect,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let flag = self.table.flag(leaf.flag);
        let (row, name) = (self.table.row(flag.index), dialect.name(flag));
        let (comparison, operand) = match (leaf.test, below) {
            (Test::CompareFlags(comparison), [other]) => {
                let other = dialect.name(self.table.flag(other.flag));
                return write!(f, "{name} {comparison} {other}");
            }
            (Test::Compare(Comparison::NotEqual), _) if row.is_switch && !row.is_optional => {
                (Comparison::Equal, leaf.operand ^ 1)
            }
            (Test::Compare(comparison), _) => (comparison, leaf.operand),
            _ => return write!(f, "giving {name}"),
        };
        let value = flag.show(self.table.raw(flag.index, operand));
        match comparison {
            Comparison::Equal => dialect.setting(value).fmt(f),
            _ => write!(f, "{name} {comparison} {value}"),
        }
    }
}

fn reads(nodes: &[Node], flag: FlagIndex) -> bool {
    nodes.iter().any(|node| node.flag == flag && node.reads_a_flag())
}

impl FlagInfo {
    /// Whether it has any [`rules`](Self::rules). Most flags have none, and this is quick to say so.
    #[inline]
    pub(super) fn has_rules(&self) -> bool {
        let graph = &self.table.graph;
        let forbids = graph.rules.get(graph.setters().len()..).unwrap_or_default();
        !graph.rules_of(self.index).is_empty()
            || forbids.iter().any(|rule| rule.target == self.index)
    }

    /// The rules that set or forbid it. [`RuleInfo`] has an example.
    pub fn rules(&self) -> impl Iterator<Item = RuleInfo> + use<> {
        let Self { table, index } = *self;
        let (mut setters, mut forbids) = (table.graph.rules_of(index), table.graph.forbids());
        let next =
            move || Some(RuleInfo { table, index: setters.pop().or_else(|| forbids.pop())? });
        core::iter::from_fn(next).filter(move |rule| rule.flat().target == index)
    }

    /// The rules on other flags whose conditions read it. [`RuleInfo`] has an example.
    pub fn readers(&self) -> impl Iterator<Item = RuleInfo> + use<> {
        let (Self { table, index }, graph) = (*self, &self.table.graph);
        let readers = move || graph.readers_of(index);
        // A flag is listed once for each time that its rules read this one.
        let mut distinct = readers()
            .enumerate()
            .filter(move |&(at, reader)| readers().take(at).all(|earlier| earlier != reader));
        let (mut rules, mut forbids) = (None::<Rules>, graph.forbids());
        let mut next = move || loop {
            if let Some(rule) = rules.as_mut().and_then(Rules::pop) {
                return Some(rule);
            }
            let Some((_, reader)) = distinct.next() else { return forbids.pop() };
            rules = Some(graph.rules_of(reader));
        };
        let rules = core::iter::from_fn(move || Some(RuleInfo { table, index: next()? }));
        rules.filter(move |rule| reads(rule.nodes(), index) && rule.flat().target != index)
    }
}

impl Manual<'_> {
    /// The rules that set or read a flag that it covers, except those that name one which it hides.
    /// [`RuleInfo`] has an example.
    pub fn rules(self) -> impl Iterator<Item = RuleInfo> {
        RuleInfo::all(self.table).filter(move |&rule| {
            self.may_show(rule) && rule.reads().chain([rule.target()]).any(|flag| self.covers(flag))
        })
    }

    /// Whether `rule` names only flags that may appear.
    #[inline(never)]
    pub(super) fn may_show(&self, rule: RuleInfo) -> bool {
        let may_name =
            |node: &Node| !node.reads_a_flag() || self.may_name(self.table.flag(node.flag));
        !self.table.any_has(Attributes::HIDDEN)
            || (self.may_name(rule.target()) && rule.nodes().iter().all(may_name))
    }
}

impl PartialEq for RuleInfo {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.table, other.table) && self.index == other.index
    }
}

impl Eq for RuleInfo {}

impl Display for RuleInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_in(self.table.dialect).fmt(f)
    }
}

impl fmt::Debug for RuleInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
