//! Why a flag has its value: the chain of rules back to something that was typed.

use super::View;
use crate::base::outlined;
use crate::error::Source;
use crate::meta::{Attributes, FlagIndex, NodeIndex, RuleIndex};
use crate::rule::entry::{Action, Entry};
use crate::rule::graph::{Node, Test};
use crate::rule::state::Decider;
use crate::rule::{Origin, gather};
use crate::table::{FlagInfo, Shown};
use core::iter;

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

/// Which flags an explanation goes on to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Causes {
    Premises,
    Preventers,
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
    #[inline(never)]
    pub fn value(&self) -> Shown<'a> {
        self.view.notice(Some(self.flag));
        let state = self.view.state();
        self.flag().show(state.raw(self.flag, state.bits_by(self.flag, self.decider)))
    }

    /// What sort of thing gave the value.
    #[inline(never)]
    pub fn origin(&self) -> Origin {
        self.view.state().origin_of(self.decider)
    }

    /// Where the value was typed or set, unless it is a rule's or the declared default.
    #[inline(never)]
    pub fn source(&self) -> Option<Source<'a>> {
        self.sources().next()
    }

    /// Every place that the value was typed or set in, from the last back. Only a list can have
    /// more than one.
    #[inline(never)]
    pub fn sources(&self) -> impl Iterator<Item = Source<'a>> + use<'a> {
        let (written, mut last) = (self.view.written(), None);
        let sources = self.parts().map(move |part| written.source(part.mark));
        outlined(sources.filter(move |&source| last.replace(source) != Some(source)))
    }

    /// The entries that give the value, from the last back.
    #[inline(never)]
    fn parts(&self) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let View { table, entries, .. } = self.view;
        let last = match self.decider {
            Decider::Entry(entry) => Some(&entries[entry]),
            _ => None,
        };
        let gathers_all_ranks = table.gathers_all_ranks(self.flag);
        let mut parts = last.map(|last| {
            let count = if last.action == Action::Joined { usize::MAX } else { 1 };
            gather::parts(entries, last, gathers_all_ranks).take(count)
        });
        outlined(iter::from_fn(move || parts.as_mut()?.next()))
    }

    /// If a rule gave the value, the values that made its condition hold.
    pub fn premises(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        self.causes(Causes::Premises)
    }

    /// If a stronger rule gives the flag another value when there are no arguments, the changed values that
    /// keep it from holding now.
    pub fn preventers(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        self.causes(Causes::Preventers)
    }

    /// The rule that decides the flag with no arguments, if it would give another value and no
    /// longer holds.
    fn prevented_rule(&self) -> Option<RuleIndex> {
        let state = self.view.state();
        self.view.table.baseline_rule(self.flag).filter(|&rule| {
            self.decider == state.decider(self.flag)
                && !self.origin().is_explicit()
                && self.origin() < state.origin_of(Decider::Rule(rule))
                && !state.fires(rule)
                && !state.gives_present(self.flag, Decider::Rule(rule))
        })
    }

    /// Whether the flag may be other than it is with no arguments.
    fn may_have_moved(&self) -> bool {
        let (table, slot) = (self.view.table, self.view.slots[self.flag]);
        slot.entry.is_some()
            || slot.rule != table.baseline_rule(self.flag)
            || slot.rule.is_some_and(|rule| table.graph.source_of(rule).is_some())
    }

    /// The flags that make a rule's condition come out as it does, each once.
    #[inline(never)]
    pub(super) fn causes(&self, causes: Causes) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let rule = match (causes, self.decider) {
            (Causes::Premises, Decider::Rule(rule)) if !self.has_lapsed() => Some(rule),
            (Causes::Premises, _) => None,
            (Causes::Preventers, _) => self.prevented_rule(),
        };
        let (this, graph) = (*self, &self.view.table.graph);
        let root = rule.map_or(NodeIndex(0), |rule| graph.rule(rule).when);
        let from_root = move |end: NodeIndex| (root.get()..end.get()).map(NodeIndex::new);
        let nodes = from_root(if rule.is_some() { graph.after(root) } else { root });
        outlined(nodes.filter_map(move |node| {
            let Node { flag, test, .. } = *graph.node(node);
            let counts = |node| graph.node(node).flag == flag && this.is_decisive(root, node);
            let cause =
                (counts(node) && !from_root(node).any(counts)).then(|| this.premise(flag, test))?;
            (causes == Causes::Premises || cause.may_have_moved()).then_some(cause)
        }))
    }

    /// The other values that this one has won over, from the strongest, and last the default.
    pub fn overridden(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let (this, state) = (*self, self.view.state());
        // What is part of a list has not lost to it.
        let top = self.parts().last().map_or(state.slot(self.flag).entry, |first| first.previous);
        let entries =
            iter::successors(top, move |&at| state.entry(at).previous).map(Decider::Entry);

        let rules = state
            .graph
            .rules_of(self.flag)
            .iter()
            .filter(move |&rule| state.fires(rule))
            .map(Decider::Rule);
        let others = entries.chain(rules).chain([Decider::Default]);
        outlined(outlined(others).map(move |decider| Self { decider, ..this }).filter(
            move |other| {
                // To leave out a secret for being the same would confirm a guess.
                let is_other_secret =
                    this.flag().has(Attributes::SECRET) && other.decider != this.decider;
                other.origin() <= this.origin()
                    && (is_other_secret || other.value() != this.value())
            },
        ))
    }

    /// Whether a rule gave a frozen value, and a live write has since ended its condition.
    #[inline(never)]
    pub(super) fn has_lapsed(&self) -> bool {
        let is_kept = self.view.outcome.is_frozen && !self.flag().has(Attributes::LIVE);
        is_kept && matches!(self.decider, Decider::Rule(rule) if !self.view.state().fires(rule))
    }

    /// Whether the leaf at `leaf` is among those that decide the condition at `node`.
    #[inline(never)]
    fn is_decisive(&self, mut node: NodeIndex, leaf: NodeIndex) -> bool {
        let (state, graph) = (self.view.state(), &self.view.table.graph);
        if !graph.node(leaf).reads_a_flag() {
            return false;
        }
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
    #[inline(never)]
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
