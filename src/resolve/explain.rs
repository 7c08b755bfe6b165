//! Why a flag has its value: the chain of rules back to something that was typed.

use super::View;
use crate::base::display;
use crate::error::Source;
use crate::meta::{Attributes, FlagIndex, NodeIndex};
use crate::rule::entry::{Action, Entry};
use crate::rule::graph::Test;
use crate::rule::state::Decider;
use crate::rule::{Origin, Strength, gather};
use crate::table::{FlagInfo, Shown};
use core::fmt;

/// How deep the premises of compound conditions are followed in one line of text.
const MAX_BRANCHING: usize = 4;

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
    view: View<'a>,
    flag: FlagIndex,
    decider: Decider,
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
        let (this, graph) = (*self, &self.view.table.graph);
        let rule = match self.decider {
            Decider::Rule(rule) if !self.has_lapsed() => Some(rule),
            _ => None,
        };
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
            .filter(move |other| other.origin() <= this.origin() && other.value() != this.value())
    }

    /// Whether a rule gave a frozen value, and a live write has since ended its condition.
    fn has_lapsed(&self) -> bool {
        let is_kept = self.view.outcome.is_frozen && !self.flag().has(Attributes::LIVE);
        is_kept && matches!(self.decider, Decider::Rule(rule) if !self.view.state().fires(rule))
    }

    /// Whether the leaf at `leaf` is among those that decide the condition at `node`.
    fn is_decisive(&self, mut node: NodeIndex, leaf: NodeIndex) -> bool {
        let (state, graph) = (self.view.state(), &self.view.table.graph);
        while let Some(operand) = graph.operands(node).find(|&operand| leaf < graph.after(operand))
        {
            if graph.node(node).test != Test::Not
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
        let is_enough =
            flag == self.flag || test == Test::Given || state.gives_present(flag, unruled);
        Self { flag, decider: if is_enough { unruled } else { state.decider(flag) }, ..*self }
    }

    /// The premises, each with its own chain.
    pub(crate) fn premises_text(self) -> impl fmt::Display {
        display(move |f| self.write_premises(f, 0))
    }

    fn write_premises(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let mut separator = "";
        for premise in self.premises() {
            let is_chain = matches!(premise.decider, Decider::Rule(_));
            f.write_str(core::mem::replace(&mut separator, " and "))?;
            f.write_str(if is_chain { "[" } else { "" })?;
            premise.write(f, depth + 1)?;
            f.write_str(if is_chain { "]" } else { "" })?;
        }
        f.write_str(if separator.is_empty() { "a rule that always holds" } else { "" })
    }

    fn write(mut self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let table = self.view.table;
        // A chain of single premises is followed without recursion, however long it is. One that
        // comes back to a flag is a loop; keeping the flag at each power of two finds that.
        let mut landmark = None;
        for length in 1_usize.. {
            write!(f, "{}", table.dialect.setting(self.value()))?;
            let rule = match (self.decider, self.source()) {
                (Decider::Rule(rule), _) => rule,
                (_, Some(source)) => {
                    f.write_str(" (")?;
                    if self.origin() == Origin::Live && !matches!(source, Source::Program(_)) {
                        write!(f, "{}, ", Origin::Live)?;
                    }
                    write!(f, "{source}")?;
                    self.sources()
                        .skip(1)
                        .try_for_each(|earlier| write!(f, "; added to {earlier}"))?;
                    return f.write_str(")");
                }
                _ if self.flag().has(Attributes::CONSTANT) => return f.write_str(" (constant)"),
                _ => return f.write_str(" (default)"),
            };
            if self.has_lapsed() {
                return f.write_str(", implied by a rule that held at start-up");
            }
            if depth > MAX_BRANCHING || landmark == Some(self.flag) {
                break;
            }
            landmark = if length.is_power_of_two() { Some(self.flag) } else { landmark };
            f.write_str(match table.graph.rule(rule).strength {
                Strength::Weak => ", weakly implied by ",
                Strength::Preset => ", set by the preset ",
                _ => ", implied by ",
            })?;
            let mut premises = self.premises();
            match (premises.next(), premises.next()) {
                (Some(only), None) => self = only,
                _ => return self.write_premises(f, depth),
            }
        }
        f.write_str(", ...")
    }
}

impl View<'_> {
    /// The loop around `flag`, and all that is fed into it. Its own values explain nothing.
    pub(super) fn explain_loop(&self, flag: FlagIndex) -> impl fmt::Display {
        let (state, graph) = (self.state(), &self.table.graph);
        let members = graph.loop_of(flag).iter().map(|step| step.flag);
        display(move |f| {
            f.write_str("contradictory rules in the loop of")?;
            members.clone().try_for_each(|member| write!(f, " {}", self.table.flag(member)))?;
            f.write_str(", given:")?;
            for flag in self.touched() {
                let is_member = |flag| members.clone().any(|member| member == flag);
                let decider = match is_member(flag) {
                    true => state.unruled(flag),
                    false if graph.readers_of(flag).any(is_member) => state.decider(flag),
                    false => Decider::Default,
                };
                if decider != Decider::Default {
                    write!(f, "\n  {}", Explanation::new(*self, flag, decider))?;
                }
            }
            Ok(())
        })
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)?;
        if f.alternate() {
            let lost = self.overridden().filter(|other| other.decider != Decider::Default);
            lost.into_iter().try_for_each(|other| write!(f, "\n  overrides {other}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}
