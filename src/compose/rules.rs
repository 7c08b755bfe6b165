//! Turns a registry's rules into flat arrays, and digests them for the fingerprint.

use super::collect::Collector;
use super::members;
use super::sizes::{Sizes, text_len};
use crate::base::bytes::mixed;
use crate::base::each;
use crate::meta::{Attributes, FlagIndex, NodeIndex};
use crate::rule::graph::{FlatRule, Involvement, Node, RuleShape, SwitchCondition, Test};
use crate::rule::{Comparison, Condition, Effect, Rule, Strength};
use crate::value::{Constant, FlagId};

impl Sizes {
    /// Adds room for `rules`. An effect adds up to three nodes to a condition, and a clamp keeps
    /// its limit twice.
    pub(super) const fn add_rules(&mut self, rules: &[Rule]) {
        each!(rule in rules => {
            self.add_condition(&rule.when);
            if let Effect::Set(value) | Effect::Clamp(_, value) = &rule.effect {
                self.text += 2 * text_len(value);
            }
            (self.rules, self.nodes) = (self.rules + 1, self.nodes + 3);
        });
    }

    const fn add_condition(&mut self, condition: &Condition) {
        self.nodes += 1;
        match condition {
            Condition::Compare(_, _, value) => self.text += text_len(value),
            Condition::CompareFlags(..) => self.nodes += 1,
            Condition::Not(operand) => self.add_condition(operand),
            Condition::All(operands) | Condition::Any(operands) => {
                each!(operand in operands => {
                    self.add_condition(operand);
                });
            }
            Condition::Off(_) | Condition::On(_) | Condition::Given(_) => {}
        }
    }
}

impl Collector<'_> {
    #[track_caller]
    pub(super) const fn add_rule(&mut self, rule: &Rule) {
        let (target, flag) = members::locate(self.members, &rule.target);
        if flag.class.has_unchecked_literals
            && let Some(extra) = self.out.rows[target.get()].extra
        {
            self.out.callbacks[extra.get()].verify = Some(crate::resolve::checks::verify);
        }
        let when = self.used.nodes;
        match rule.effect {
            Effect::Clamp(beyond, limit) => {
                let both = [rule.when, Condition::Compare(rule.target, beyond, limit)];
                self.add_operator(Test::All, &both);
            }
            Effect::Copy(beyond, source) => {
                let root = self.open_operator(Test::All, 2);
                self.add_condition(&rule.when);
                match beyond {
                    Some(beyond) => {
                        self.add_condition(&Condition::CompareFlags(rule.target, beyond, source))
                    }
                    None => self.add_read(&source, Test::Read, 1),
                }
                self.close_operator(root);
            }
            _ => self.add_condition(&rule.when),
        }
        let value = match &rule.effect {
            Effect::Set(value) | Effect::Clamp(_, value) => {
                if !flag.class.is_switch {
                    flag.check_value(value, "the value that a rule gives it");
                }
                self.intern(flag, value, true)
            }
            Effect::Copy(_, source) => {
                let (index, source) = members::locate(self.members, source);
                flag.require(
                    !index.is(target),
                    "is given its own value by a rule; remove the rule",
                );
                source.require(
                    !source.has(Attributes::SECRET) || flag.has(Attributes::SECRET),
                    "is `secret`, so a rule can give its value only to another secret",
                );
                self.used.copies = true;
                0
            }
            Effect::Forbid => {
                flag.require(
                    !flag.has(Attributes::LIVE),
                    "is `live`, so no rule can forbid it; take away one of the two",
                );
                0
            }
        };
        self.digest = mixed!(self.digest, (target.0 as u64) << 8 | rule.strength as u64);
        // A weak rule on a constant is ignored.
        if flag.attributes.0 & Attributes::CONSTANT.0 == 0
            || rule.strength as u8 >= Strength::Strong as u8
        {
            let Node { flag: premise, test, .. } = self.out.nodes[when];
            let is_on = self.out.rows[premise.0 as usize].default == 1;
            let shape = match (&rule.when, test) {
                _ if matches!(rule.effect, Effect::Copy(..)) => RuleShape::Copy,
                (Condition::On(_) | Condition::Off(_), Test::Compare(_))
                    if premise.0 != target.0 =>
                {
                    let holds_by_default = is_on == matches!(rule.when, Condition::On(_));
                    RuleShape::Switch(SwitchCondition { flag: premise, holds_by_default })
                }
                _ => RuleShape::General,
            };
            assert!(
                self.used.nodes <= u16::MAX as usize,
                "a registry's conditions hold at most 65,535 terms"
            );
            if !matches!(rule.strength, Strength::Forbid) {
                self.out.objects[target.0 as usize] = flag.class.objects
                    [self.conventions.case as usize]
                    .0[Involvement::Ruled as usize];
            }
            let (when, strength) = (NodeIndex(when as u16), rule.strength);
            self.out.rules[self.used.rules] = FlatRule { value, when, shape, target, strength };
            self.used.rules += 1;
        }
    }

    #[track_caller]
    const fn add_condition(&mut self, condition: &Condition) {
        let (id, test, operand) = match condition {
            Condition::On(id) => (id, Test::Compare(Comparison::Equal), &Constant::Bits(1)),
            Condition::Off(id) => (id, Test::Compare(Comparison::NotEqual), &Constant::Bits(1)),
            Condition::Given(id) => (id, Test::Given, &Constant::Bits(0)),
            Condition::Compare(id, comparison, operand) => {
                (id, Test::Compare(*comparison), operand)
            }
            Condition::CompareFlags(left, comparison, right) => {
                self.add_read(left, Test::CompareFlags(*comparison), 2);
                return self.add_read(right, Test::Read, 1);
            }
            Condition::Not(operand) => {
                return self.add_operator(Test::Not, core::slice::from_ref(*operand));
            }
            Condition::All(operands) => return self.add_operator(Test::All, operands),
            Condition::Any(operands) => return self.add_operator(Test::Any, operands),
        };
        let (index, flag) = members::locate(self.members, id);
        if !flag.class.is_switch
            && let Condition::On(_) | Condition::Off(_) = condition
        {
            flag.require(false, "is not a switch, so a condition must compare it with a value");
        }
        let operand = self.intern(flag, operand, true);
        self.add_node(Node { operand, len: 1, flag: index, test });
    }

    #[track_caller]
    const fn add_read(&mut self, flag: &FlagId, test: Test, len: u32) {
        self.add_node(Node { operand: 0, len, flag: members::locate(self.members, flag).0, test });
    }

    #[track_caller]
    const fn add_operator(&mut self, test: Test, operands: &[Condition]) {
        let root = self.open_operator(test, operands.len());
        each!(operand in operands => {
            self.add_condition(operand);
        });
        self.close_operator(root);
    }

    const fn open_operator(&mut self, test: Test, operands: usize) -> usize {
        // An operator reads no flag. In that place the digest takes the number of its operands.
        self.add_node(Node { flag: FlagIndex::new(operands), test, ..Node::BLANK });
        self.used.nodes - 1
    }

    const fn close_operator(&mut self, root: usize) {
        self.out.nodes[root].len = (self.used.nodes - root) as u32;
        self.out.nodes[root].flag = Node::BLANK.flag;
    }

    const fn add_node(&mut self, node: Node) {
        let test = match node.test {
            Test::Compare(comparison) => comparison as u64,
            Test::Given => 16,
            Test::Not => 17,
            Test::All => 18,
            Test::Any => 19,
            Test::Read => 20,
            Test::CompareFlags(comparison) => 32 + comparison as u64,
        };
        self.digest = mixed!(self.digest, (node.flag.0 as u64) << 8 | test);
        self.out.nodes[self.used.nodes] = node;
        self.used.nodes += 1;
    }
}
