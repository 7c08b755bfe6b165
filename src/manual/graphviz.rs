//! The rules as a graph in the DOT language.

use super::flow::wrapped;
use super::{Manual, RuleInfo};
use crate::base::display;
use crate::meta::FlagIndex;
use crate::rule::graph::{Node, Test};
use crate::{Comparison, FlagInfo, Strength};
use core::fmt::{self, Display};
use std::collections::BTreeSet;
use std::vec::Vec;

/// Where the text of a condition or a value is wrapped.
const LABEL_WIDTH: usize = 40;

impl Manual<'_> {
    /// Displays its [`rules`](Self::rules) for Graphviz: `dot -Tsvg`.
    ///
    /// An arrow leads to the flag that a rule sets, and carries the value. It starts at a switch
    /// that must be on, or else at a box with the condition. A weak rule is dashed, a preset
    /// dotted, an `always` rule bold, and a rule that forbids ends in a bar.
    ///
    /// ```
    /// flagstone::registry!(pub Vm: (flagstone::Safety));
    ///
    /// let graph = flagstone::manual::Manual::of::<Vm>().graph().to_string();
    /// assert!(graph.contains(r#""--disallow-unsafe-flags" -> "--test-only-unsafe""#));
    /// ```
    #[inline]
    pub fn graph(self) -> impl Display {
        self.draw(self.rules().collect(), None)
    }

    /// As [`graph`](Self::graph), with only the chains of up to `steps` rules that lead to `flag`
    /// or from it.
    ///
    /// # Panics
    ///
    /// If `flag` is another registry's.
    #[inline]
    pub fn graph_around(self, flag: FlagInfo, steps: usize) -> impl Display {
        assert!(core::ptr::eq(flag.table, self.table), "the flag is from another registry");
        let this = self.search(flag.name());
        let causes = reach(flag, steps, |flag| {
            let rules = flag.rules().filter(|&rule| this.may_show(rule));
            rules.flat_map(|rule| rule.reads()).collect()
        });
        let effects = reach(flag, steps, |flag| {
            flag.readers().filter(|&rule| this.may_show(rule)).map(|rule| rule.target()).collect()
        });
        let rules = self.hidden().search("").rules().filter(|&rule| {
            let is_near = causes.contains(&rule.target().index)
                || rule.reads().any(|flag| effects.contains(&flag.index));
            is_near && this.may_show(rule)
        });
        self.draw(rules.collect(), Some(flag).filter(|&flag| this.may_name(flag)))
    }

    fn draw(self, rules: Vec<RuleInfo>, centre: Option<FlagInfo>) -> impl Display {
        display(move |f| {
            writeln!(f, "digraph rules {{\n  rankdir=LR;\n  node [shape=box, style=rounded];")?;
            if let Some(flag) = centre {
                writeln!(f, "  {} [style=\"rounded,filled\"];", quoted(self.dialect.name(flag)))?;
            }
            rules.iter().enumerate().try_for_each(|(id, &rule)| self.draw_rule(id, rule, f))?;
            writeln!(f, "}}")
        })
    }

    #[inline]
    fn draw_rule(&self, id: usize, rule: RuleInfo, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let node = |flag| quoted(self.dialect.name(flag));
        if let [Node { test: Test::Compare(Comparison::Equal), operand: 1, flag, .. }] =
            rule.nodes()
            && self.table.row(*flag).is_switch
        {
            write!(f, "  {}", node(self.table.flag(*flag)))?;
        } else {
            // No flag's name has a blank, so none is the same as the box's.
            let label = quoted(rule.condition_in(self.dialect));
            writeln!(f, "  \"rule {id}\" [shape=note, style=solid, label={label}];")?;
            for flag in rule.reads().filter(|&flag| flag != rule.target()) {
                writeln!(f, "  {} -> \"rule {id}\" [arrowhead=none, color=gray];", node(flag))?;
            }
            write!(f, "  \"rule {id}\"")?;
        }
        let style = match rule.strength() {
            Strength::Weak => "style=dashed",
            Strength::Preset => "style=dotted",
            Strength::Strong => "style=solid",
            Strength::Always => "style=bold",
            Strength::Forbid => "arrowhead=tee, label=forbids",
        };
        write!(f, " -> {} [{style}", node(rule.target()))?;
        if let Some(value) = rule.value() {
            write!(f, ", label={}", quoted(value))?;
        } else if let Some(source) = rule.source() {
            write!(f, ", label={}", node(source))?;
        }
        writeln!(f, "];")
    }
}

/// The indexes of the flags that are fewer than `steps` from `start`.
fn reach(
    start: FlagInfo,
    steps: usize,
    neighbours: impl Fn(FlagInfo) -> Vec<FlagInfo>,
) -> BTreeSet<FlagIndex> {
    let (mut seen, mut edge) = (BTreeSet::new(), std::vec![start]);
    for _ in 0..steps {
        edge.retain(|flag| seen.insert(flag.index));
        if edge.is_empty() {
            break;
        }
        edge = edge.into_iter().flat_map(&neighbours).collect();
    }
    seen
}

/// A DOT string. In a label Graphviz expands both backslashes and HTML entities.
fn quoted(text: impl Display) -> impl Display {
    let text = wrapped(text, LABEL_WIDTH);
    display(move |f| {
        f.write_str("\"")?;
        let mut rest = text.as_str();
        while let Some(at) = rest.find(['\\', '&', '"', '\n']) {
            f.write_str(&rest[..at])?;
            f.write_str(match rest.as_bytes()[at] {
                b'\\' => r"\\",
                b'&' => "&amp;",
                b'"' => "\\\"",
                _ => r"\n",
            })?;
            rest = &rest[at + 1..];
        }
        write!(f, "{rest}\"")
    })
}
