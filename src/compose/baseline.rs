//! The result with no arguments, which the compiler resolves and start-up begins from.

use super::members;
use super::members::Member;
use crate::base::{bitset, each};
use crate::meta::storage::Home;
use crate::meta::{FlagIndex, RuleIndex};
use crate::rule::graph::{Graph, RuleShape};
use crate::rule::solver::{Clash, Conflict, Solver};
use crate::rule::state::{Copied, Decider, Slot, State};
use crate::value::mistake::Part::Text;
use crate::value::mistake::{Part, refuse};
use crate::value::{Constant, Raw};

/// `FLAGS` is zero if there are no rules.
#[doc(hidden)]
pub struct Baseline<const FLAGS: usize, const SET: usize, const COPIES: usize> {
    pub rules: [Option<RuleIndex>; FLAGS],
    pub copies: [Copied; COPIES],
    pub ruled: [usize; SET],
    /// The flags that are stored as more than a word.
    pub wide: [usize; SET],
}

impl<const FLAGS: usize, const SET: usize, const COPIES: usize> Baseline<FLAGS, SET, COPIES> {
    #[track_caller]
    pub const fn new(graph: Graph<'_>, members: &[Member]) -> Self {
        let graph = &graph;
        // No loop is longer than the table, so this has enough spare slots.
        let mut slots = [[Slot::BLANK; FLAGS]; 2];
        let (slots, mut touched, mut pending) = (slots.as_flattened_mut(), [0; SET], [0; SET]);
        let mut copies = [Copied::BLANK; COPIES];
        // The rules that hold on the declared defaults. The solver finds all that follows.
        let state = State { graph, entries: &[], text: &[], slots, copies: &copies };
        each!(index in (0, graph.setters().len()) {
            let rule = &graph.rules[index];
            let holds = match rule.shape {
                RuleShape::Switch(switch) => switch.holds_by_default,
                _ => state.holds(rule.when, rule.target),
            };
            if holds {
                bitset::insert(&mut pending, graph.links[rule.target.get()].step.get());
            }
        });
        let mut solver = Solver {
            graph,
            entries: &[],
            text: &[],
            slots,
            copies: &mut copies,
            touched: &mut touched,
            pending: &mut pending,
            done_words: 0,
            is_lenient: false,
            is_frozen: false,
            was_lenient: false,
        };
        while let Some(step) = solver.next_step() {
            if let Err(conflict) = solver.settle(step) {
                report(&conflict, &solver.state(), members);
            }
        }
        let state = State { graph, entries: &[], text: &[], slots, copies: &copies };
        let (mut rules, mut from) = ([None; FLAGS], 0);
        while let Some(flag) = bitset::first(&touched, from, graph.rows.len()) {
            (rules[flag], from) = (slots[flag].rule, flag + 1);
            let flag = FlagIndex::new(flag);
            if COPIES > 0
                && let Raw::Bits(bits) = state.raw(flag, state.bits(flag))
                && bits != graph.row(flag).repr.unset()
            {
                members::declaration(members, flag).check_value(
                    &Constant::Bits(bits),
                    "the value that a rule gives it with no arguments",
                );
            }
        }
        let mut wide = [0; SET];
        each!(flag in (0, graph.rows.len()) {
            if let Home::Record | Home::LiveText = graph.rows[flag].home {
                bitset::insert(&mut wide, flag);
            }
        });
        Self { rules, copies, ruled: touched, wide }
    }
}

#[track_caller]
const fn report(conflict: &Conflict, state: &State<'_>, members: &[Member]) -> ! {
    let (flag, [first, second]) = (conflict.flag, conflict.deciders);
    let declaration = members::declaration(members, flag);
    let kind = &declaration.class.kind;
    let parts = [
        Text(declaration.ident),
        Text(premise(first, state, members)),
        Part::Value(kind, state.raw(flag, state.bits_by(flag, first))),
        Part::Value(kind, state.raw(flag, state.bits_by(flag, second))),
        Text(premise(second, state, members)),
    ];
    match conflict.clash {
        Clash::Constant => refuse(
            "flag `{}` is a constant, yet with no arguments the rule on `{}` makes it {} and not {}; change a default or the rule",
            &parts,
        ),
        Clash::Unsettled => refuse(
            "flag `{}` is in a loop of rules that never settles, even with no arguments; change a default or a rule",
            &parts,
        ),
        _ => refuse(
            "flag `{}`: with no arguments the rule on `{}` makes it {}, but it is made {} by the rule on `{}`; change a default or a rule",
            &parts,
        ),
    }
}

/// The first flag that a rule reads.
const fn premise(decider: Decider, state: &State<'_>, members: &[Member]) -> &'static str {
    if let Decider::Rule(rule) = decider {
        each!(node in state.graph.condition(rule) => {
            if node.reads_a_flag() {
                return members::declaration(members, node.flag).ident;
            }
        });
    }
    "true"
}
