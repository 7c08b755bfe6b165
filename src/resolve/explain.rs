//! Why a flag has its value: the chain of rules back to something that was typed.

use super::View;
use crate::error::Source;
use crate::meta::{Attributes, FlagIndex, NodeIndex, RuleIndex};
use crate::rule::entry::{Action, Entry};
use crate::rule::graph::Test;
use crate::rule::state::Decider;
use crate::rule::{Origin, gather};
use crate::table::{FlagInfo, Shown};

/// A value and its reason. It displays as one line, from the value back to what was typed;
/// `{:#}` adds a line for each setting or rule that it overrode.
///
/// ```
/// use flagstone::{Origin, Settings, Source};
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
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_args(["--jitless"])?;
/// let resolved = settings.resolve()?;
///
/// let why = resolved.why::<Turbo>();
/// assert_eq!((why.origin(), why.overridden().count()), (Origin::Strong, 1));
/// assert_eq!(why.premises().next().unwrap().source(), Some(Source::Argument(1)));
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Explanation<'a> {
    pub(super) view: View<'a>,
    pub(super) flag: FlagIndex,
    pub(super) decider: Decider,
}

impl<'a> Explanation<'a> {
    pub(crate) fn new(view: View<'a>, flag: FlagIndex, decider: Decider) -> Self {
        Self { view, flag, decider }
    }

    /// The flag.
    pub fn flag(&self) -> FlagInfo {
        self.view.table.flag(self.flag)
    }

    /// The value that is explained.
    pub fn value(&self) -> Shown<'a> {
        self.view.notice(Some(self.flag));
        let state = self.view.state();
        self.flag().show(state.raw(self.flag, state.bits_by(self.flag, self.decider)))
    }

    /// What sort of thing gave the value.
    pub fn origin(&self) -> Origin {
        self.view.state().origin_of(self.decider)
    }

    /// Where the value was typed or set, unless it is a rule's or the declared default.
    pub fn source(&self) -> Option<Source<'a>> {
        self.sources().next()
    }

    /// Every place that the value was typed or set in, from the last back. Only a list can have
    /// more than one.
    pub fn sources(&self) -> impl Iterator<Item = Source<'a>> + use<'a> {
        let (written, mut last) = (self.view.written(), None);
        let sources = self.parts().map(move |part| written.source(part.mark));
        sources.filter(move |&source| last.replace(source) != Some(source))
    }

    /// The entries that give the value, from the last back.
    fn parts(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let View { table, entries, .. } = self.view;
        let last = match self.decider {
            Decider::Entry(entry) => Some(&entries[entry]),
            _ => None,
        };
        let gathers_all_ranks = table.gathers_all_ranks(self.flag);
        last.into_iter().flat_map(move |last| {
            let count = if last.action == Action::Joined { usize::MAX } else { 1 };
            gather::parts(entries, last, gathers_all_ranks).take(count)
        })
    }

    /// If a rule gave the value, the values that made its condition hold.
    pub fn premises(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        self.decisive_for(match self.decider {
            Decider::Rule(rule) if !self.has_lapsed() => Some(rule),
            _ => None,
        })
    }

    /// If a stronger rule gives the flag another value when there are no arguments, the changed values that
    /// keep it from holding now.
    pub fn preventers(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let (state, table) = (self.view.state(), self.view.table);
        let prevented = table.baseline_rule(self.flag).filter(|&rule| {
            self.decider == state.decider(self.flag)
                && !self.origin().is_explicit()
                && self.origin() < state.origin_of(Decider::Rule(rule))
                && !state.fires(rule)
                && !state.gives_present(self.flag, Decider::Rule(rule))
        });
        self.decisive_for(prevented).filter(move |premise| {
            let slot = state.slot(premise.flag);
            slot.entry.is_some()
                || slot.rule != table.baseline_rule(premise.flag)
                || slot.rule.is_some_and(|rule| state.graph.source_of(rule).is_some())
        })
    }

    /// The values that make the condition of `rule` true, or that make it false.
    fn decisive_for(
        &self,
        rule: Option<RuleIndex>,
    ) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let (this, graph) = (*self, &self.view.table.graph);
        rule.into_iter().flat_map(move |rule| {
            let root = graph.rule(rule).when;
            let nodes = (root.get()..graph.after(root).get()).map(NodeIndex::new);
            let counts = move |&node: &NodeIndex| {
                graph.node(node).reads_a_flag() && this.is_decisive(root, node)
            };
            let is_first = move |&node: &NodeIndex| {
                let mut earlier = (root.get()..node.get()).map(NodeIndex::new);
                !earlier
                    .any(|other| graph.node(other).flag == graph.node(node).flag && counts(&other))
            };
            let decisive = nodes.filter(counts).filter(is_first).map(|node| graph.node(node));
            decisive.map(move |node| this.premise(node.flag, node.test))
        })
    }

    /// The other values that this one has won over, from the strongest, and last the default.
    pub fn overridden(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let (this, state) = (*self, self.view.state());
        // What is part of a list has not lost to it.
        let top = self.parts().last().map_or(state.slot(self.flag).entry, |first| first.previous);
        let entries =
            core::iter::successors(top, move |&at| state.entry(at).previous).map(Decider::Entry);

        let rules = state
            .graph
            .rules_of(self.flag)
            .iter()
            .filter(move |&rule| state.fires(rule))
            .map(Decider::Rule);
        entries
            .chain(rules)
            .chain([Decider::Default])
            .map(move |decider| Self { decider, ..this })
            .filter(move |other| {
                // To leave out a secret for being the same would confirm a guess.
                let is_other_secret =
                    this.flag().has(Attributes::SECRET) && other.decider != this.decider;
                other.origin() <= this.origin()
                    && (is_other_secret || other.value() != this.value())
            })
    }

    /// Whether a rule gave a frozen value, and a live write has since ended its condition.
    pub(super) fn has_lapsed(&self) -> bool {
        let is_kept = self.view.outcome.is_frozen && !self.flag().has(Attributes::LIVE);
        is_kept && matches!(self.decider, Decider::Rule(rule) if !self.view.state().fires(rule))
    }

    /// Whether the leaf at `leaf` is among those that decide the condition at `node`.
    fn is_decisive(&self, mut node: NodeIndex, leaf: NodeIndex) -> bool {
        let (state, graph) = (self.view.state(), &self.view.table.graph);
        while node != leaf
            && let Some(operand) = graph.operands(node).find(|&operand| leaf < graph.after(operand))
        {
            if matches!(graph.node(node).test, Test::All | Test::Any)
                && state.holds(operand, self.flag) != state.holds(node, self.flag)
            {
                return false;
            }
            node = operand;
        }
        true
    }

    /// Explains a premise by what was typed wherever that is enough, which also ends any loop.
    fn premise(&self, flag: FlagIndex, test: Test) -> Self {
        let state = self.view.state();
        let unruled = state.unruled(flag);
        if let (Test::Given, Some(entry)) = (test, state.explicit_entry(flag)) {
            return Self { flag, decider: Decider::Entry(entry), ..*self };
        }
        // A default says nothing if a rule would have replaced it, had another not come first.
        let is_telling =
            unruled != Decider::Default || self.view.table.baseline_rule(flag).is_none();
        let is_enough = flag == self.flag
            || test == Test::Given
            || (is_telling && state.gives_present(flag, unruled));
        Self { flag, decider: if is_enough { unruled } else { state.decider(flag) }, ..*self }
    }
}
