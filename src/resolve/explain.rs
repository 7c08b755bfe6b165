//! Why a flag has its value: the chain of rules back to something that was typed.

use super::View;
use crate::base::outlined;
use crate::error::Source;
use crate::meta::{Attributes, EntryIndex, FlagIndex, NodeIndex, RuleIndex};
use crate::rule::entry::{Action, Entry};
use crate::rule::graph::{Node, Rules, Test};
use crate::rule::state::Decider;
use crate::rule::{Origin, gather};
use crate::table::{FlagInfo, Shown};
use core::{iter, ops::Range};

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

/// A flag and what gives it a value: an [`Explanation`] without its view.
pub(super) type Ground = (FlagIndex, Decider);

/// How far a search for the causes of a value has come, in the condition that starts at `root`.
pub(super) struct CauseSearch {
    causes: Causes,
    root: NodeIndex,
    nodes: Range<u16>,
}

/// What is left to look at in a search for the values that one has won over.
pub(super) struct Rivals {
    entry: Option<EntryIndex>,
    rules: Rules,
    last: Option<Decider>,
}

impl<'a> Explanation<'a> {
    #[inline]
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
        let Decider::Entry(entry) = self.decider else { return None };
        Some(self.view.written().source(self.view.entries[entry].mark))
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

    /// Whether `flag` may be other than it is with no arguments.
    fn may_have_moved(&self, flag: FlagIndex) -> bool {
        let (table, slot) = (self.view.table, self.view.slots[flag]);
        slot.entry.is_some()
            || slot.rule != table.baseline_rule(flag)
            || slot.rule.is_some_and(|rule| table.graph.source_of(rule).is_some())
    }

    /// The flags that make a rule's condition come out as it does, each once.
    pub(super) fn causes(&self, causes: Causes) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        let (this, mut search) = (*self, self.search(causes));
        iter::from_fn(move || Some(this.of(this.next_cause(&mut search)?)))
    }

    #[inline(never)]
    pub(super) fn search(&self, causes: Causes) -> CauseSearch {
        let rule = match (causes, self.decider) {
            (Causes::Premises, Decider::Rule(rule)) if !self.has_lapsed() => Some(rule),
            (Causes::Premises, _) => None,
            (Causes::Preventers, _) => self.prevented_rule(),
        };
        let graph = &self.view.table.graph;
        let root = rule.map_or(NodeIndex(0), |rule| graph.rule(rule).when);
        let end = if rule.is_some() { graph.after(root) } else { root };
        CauseSearch { causes, root, nodes: root.0..end.0 }
    }

    #[inline(never)]
    pub(super) fn next_cause(&self, search: &mut CauseSearch) -> Option<Ground> {
        let (graph, causes, root) = (&self.view.table.graph, search.causes, search.root);
        search.nodes.find_map(|node| {
            let Node { flag, test, .. } = *graph.node(NodeIndex(node));
            let counts = |node| {
                graph.node(NodeIndex(node)).flag == flag && self.is_decisive(root, NodeIndex(node))
            };
            let is_first = counts(node) && !(root.0..node).any(counts);
            (is_first && (causes == Causes::Premises || self.may_have_moved(flag)))
                .then(|| (flag, self.premise(flag, test)))
        })
    }

    #[inline]
    pub(super) fn of(&self, (flag, decider): Ground) -> Self {
        Self { flag, decider, ..*self }
    }

    /// The other values that this one has won over, from the strongest, and last the default.
    pub fn overridden(&self) -> impl Iterator<Item = Explanation<'a>> + use<'a> {
        self.view.notice(Some(self.flag));
        let (this, mut rivals) = (*self, self.rivals(Some(Decider::Default)));
        iter::from_fn(move || Some(this.of((this.flag, this.next_overridden(&mut rivals)?))))
    }

    /// The entries and rules that have a value for the flag, short of the parts of this one, and
    /// then `last`.
    #[inline(never)]
    pub(super) fn rivals(&self, last: Option<Decider>) -> Rivals {
        let state = self.view.state();
        let entry = self.parts().last().map_or(state.slot(self.flag).entry, |first| first.previous);
        Rivals { entry, rules: state.graph.rules_of(self.flag), last }
    }

    #[inline(never)]
    pub(super) fn next_overridden(&self, rivals: &mut Rivals) -> Option<Decider> {
        let state = self.view.state();
        loop {
            let rival = if let Some(entry) = rivals.entry {
                rivals.entry = state.entry(entry).previous;
                Decider::Entry(entry)
            } else {
                match rivals.rules.pop() {
                    Some(rule) if state.fires(rule) => Decider::Rule(rule),
                    Some(_) => continue,
                    None => rivals.last.take()?,
                }
            };
            let value = |decider| self.view.raw_by(self.flag, decider);
            // To leave out a secret for being the same would confirm a guess.
            let is_other_secret = self.flag().has(Attributes::SECRET) && rival != self.decider;
            if state.origin_of(rival) <= self.origin()
                && (is_other_secret || value(rival) != value(self.decider))
            {
                return Some(rival);
            }
        }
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
    fn premise(&self, flag: FlagIndex, test: Test) -> Decider {
        let state = self.view.state();
        let unruled = state.unruled(flag);
        if test == Test::Given
            && let Some(entry) = state.explicit_entry(flag)
        {
            return Decider::Entry(entry);
        }
        // A default says nothing if a rule would have replaced it, had another not come first.
        let is_telling =
            unruled != Decider::Default || self.view.table.baseline_rule(flag).is_none();
        let is_enough = flag == self.flag
            || test == Test::Given
            || (is_telling && state.gives_present(flag, unruled));
        if is_enough { unruled } else { state.decider(flag) }
    }
}
