//! Sorts the rules at compile time, so that start-up visits each flag once and only if needed.

use super::Strength;
use super::graph::{FlatRule, Graph, Link, Node, RuleShape, Step, Test};
use crate::base::each;
use crate::cell::Opaque;
use crate::meta::row::Row;
use crate::meta::{FlagIndex, StepIndex};

/// The sorted arrays of a [`Graph`]. `LINKS` is one more than the flags, or zero without rules.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Order<const LINKS: usize, const RULES: usize, const READS: usize> {
    rules: [FlatRule; RULES],
    links: [Link; LINKS],
    /// Until the steps are known, each of these holds the index of a flag in place of its step.
    readers: [StepIndex; READS],
    steps: [Step; RULES],
}

impl<const LINKS: usize, const RULES: usize, const READS: usize> Order<LINKS, RULES, READS> {
    pub const fn new(rules: &[FlatRule], nodes: &[Node]) -> Opaque<Self> {
        let mut order = Self {
            rules: [FlatRule::BLANK; RULES],
            links: [Link { readers: 0, rules: 0, step: StepIndex(0) }; LINKS],
            readers: [StepIndex(0); READS],
            steps: [Step::BLANK; RULES],
        };
        if RULES > 0 {
            order.sort(rules, nodes);
            order.find_steps();
            each!(index in (0, order.links[LINKS - 1].rules as usize) {
                let rule = &order.rules[index];
                if !matches!(rule.shape, RuleShape::Switch(_)) {
                    let step = order.links[rule.target.0 as usize].step;
                    order.steps[step.0 as usize].may_read_itself = true;
                }
            });
            each!(read in (0, order.links[LINKS - 1].readers as usize) {
                order.readers[read] = order.links[order.readers[read].0 as usize].step;
            });
        }
        Opaque::new(order)
    }

    pub const fn graph<'a>(
        &'a self,
        rows: &'a [Row],
        text: &'a [u8],
        nodes: &'a [Node],
    ) -> Graph<'a> {
        Graph {
            rows,
            text,
            nodes,
            rules: &self.rules,
            links: &self.links,
            readers: &self.readers,
            steps: &self.steps,
        }
    }

    /// A counting sort: of the rules by the flag that they set, and of their targets by the flags
    /// that they read.
    const fn sort(&mut self, rules: &[FlatRule], nodes: &[Node]) {
        self.distribute(rules, nodes, false);
        let mut sum = self.links[0];
        each!(flag in (1, LINKS) {
            let link = &mut self.links[flag];
            sum.rules += link.rules;
            sum.readers += link.readers;
            *link = sum;
        });
        self.distribute(rules, nodes, true);
    }

    /// Counts what belongs in each bucket, or else `fills` each from its end.
    const fn distribute(&mut self, rules: &[FlatRule], nodes: &[Node], fills: bool) {
        each!(from_end in (0, RULES) {
            let rule = &rules[RULES - 1 - from_end];
            let forbids = matches!(rule.strength, Strength::Forbid);
            let link = &mut self.links[if forbids { LINKS - 1 } else { rule.target.0 as usize }];
            if fills {
                link.rules -= 1;
                self.rules[link.rules as usize] = *rule;
            } else {
                link.rules += 1;
            }
            let root = rule.when.0 as usize;
            each!(index in (root, if forbids { root } else { root + nodes[root].len as usize }) {
                let node = &nodes[index];
                if matches!(node.test, Test::Not | Test::All | Test::Any) || node.flag.0 == rule.target.0 {
                    continue;
                }
                let link = &mut self.links[node.flag.0 as usize];
                if fills {
                    link.readers -= 1;
                    self.readers[link.readers as usize] = StepIndex(rule.target.0);
                } else {
                    link.readers += 1;
                }
            });
        });
    }

    /// Tarjan's strongly connected components, without recursion. They come out with readers
    /// first, so the steps are filled from the back.
    const fn find_steps(&mut self) {
        const DONE: usize = usize::MAX;
        // A flag's depth in `open`, from 1, and the least depth that it reaches.
        let (mut depth, mut low) = ([0; LINKS], [0; LINKS]);
        let (mut open, mut open_len) = ([0; LINKS], 0);
        // The flags being searched, each with its next reader.
        let (mut path, mut path_len) = ([(0, 0); LINKS], 0);
        let mut filled = 0;
        let (setting, mut last) = (self.links[LINKS - 1].rules as usize, u16::MAX);
        each!(rule in (0, setting) {
            filled += (self.rules[rule].target.0 != last) as usize;
            last = self.rules[rule].target.0;
        });
        each!(rule in (0, setting) {
            let target = self.rules[rule].target.0 as usize;
            if depth[target] != 0 {
                continue;
            }
            let mut entering = Some(target);
            loop {
                if let Some(flag) = entering {
                    (open[open_len], path[path_len]) = (flag, (flag, self.links[flag].readers));
                    (open_len, path_len) = (open_len + 1, path_len + 1);
                    (depth[flag], low[flag]) = (open_len, open_len);
                }
                if path_len == 0 {
                    break;
                }
                let (flag, next) = path[path_len - 1];
                entering = None;
                if next < self.links[flag + 1].readers {
                    let reader = self.readers[next as usize].0 as usize;
                    if depth[reader] == 0 {
                        entering = Some(reader);
                        continue;
                    }
                    if low[reader] < low[flag] {
                        low[flag] = low[reader];
                    }
                    path[path_len - 1].1 += 1;
                    continue;
                }
                path_len -= 1;
                if low[flag] == depth[flag] {
                    let len = open_len + 1 - depth[flag];
                    (open_len, filled) = (open_len - len, filled - len);
                    each!(offset in (0, len) {
                        let member = open[open_len + offset];
                        let (flag, first, len) = (FlagIndex(member as u16), StepIndex(filled as u16), len as u16);
                        self.steps[filled + offset] = Step { flag, first, len, ..Step::BLANK };
                        self.links[member].step = StepIndex::new(filled + offset);
                        low[member] = DONE;
                    });
                }
            }
        });
    }
}
