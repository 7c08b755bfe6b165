//! An [`Explanation`] as text: one line, from a value back to what was typed.

use super::explain::Causes;
use super::{Explanation, View};
use crate::base::display;
use crate::error::{EXPLAINS, Source};
use crate::meta::{Attributes, FlagIndex};
use crate::rule::state::Decider;
use crate::rule::{Origin, Strength};
use core::fmt;

/// How deep the premises of compound conditions are followed in one line of text.
const MAX_BRANCHING: usize = 4;

/// What stands between a value and the values that keep a rule from changing it.
const PREVENTED: &str = ", as its rule no longer holds with ";

impl Explanation<'_> {
    /// What `{}` shows, for a message. It links neither the code for `{:#}`, nor without rules that
    /// for their chains.
    pub(crate) fn line(self) -> impl fmt::Display {
        display(move |f| match self.view.rules.and_then(|rules| rules.write_chain) {
            Some(write_chain) => write_chain(self, f),
            None if EXPLAINS => self.write_link(f),
            None => self.write(f, 0),
        })
    }

    /// The premises, each with its own chain.
    pub(crate) fn premises_text(self) -> impl fmt::Display {
        display(move |f| self.write_all(Causes::Premises, f, 0))
    }

    pub(super) fn write(mut self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        // A chain of single causes is followed without recursion, however long it is. One that
        // comes back to a flag is a loop; keeping the flag at each power of two finds that.
        let mut landmark = None;
        for length in 1_usize.. {
            self.write_link(f)?;
            if self.has_lapsed() {
                f.write_str(", implied by a rule that held at start-up")?;
            }
            let joint = self.joint();
            let is_prevented = self.is_prevented();
            if joint.is_none() && !is_prevented {
                return Ok(());
            }
            if depth > MAX_BRANCHING || landmark == Some(self.flag) {
                break;
            }
            landmark = if length.is_power_of_two() { Some(self.flag) } else { landmark };

            f.write_str(joint.unwrap_or(PREVENTED))?;
            let causes = if joint.is_some() { Causes::Premises } else { Causes::Preventers };
            if joint.is_some() && is_prevented {
                self.write_all(causes, f, depth)?;
                f.write_str(PREVENTED)?;
                return self.write_all(Causes::Preventers, f, depth);
            }
            let mut search = self.search(causes);
            let (Some(only), None) = (self.next_cause(&mut search), self.next_cause(&mut search))
            else {
                return self.write_all(causes, f, depth);
            };
            (self.flag, self.decider) = only;
        }
        f.write_str(", ...")
    }

    /// Writes the value, and where it is from unless a rule gives it.
    fn write_link(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.view.table.dialect.setting(self.value()), f)?;
        match (self.decider, self.source()) {
            (Decider::Rule(_), _) => Ok(()),
            (_, Some(source)) => {
                f.write_str(" (")?;
                if self.origin() == Origin::Live && !matches!(source, Source::Program(_)) {
                    write!(f, "{}, ", Origin::Live)?;
                }
                write!(f, "{source}")?;
                if self.flag().kind().list {
                    self.sources()
                        .skip(1)
                        .try_for_each(|earlier| write!(f, "; added to {earlier}"))?;
                }
                f.write_str(")")
            }
            _ if self.flag().has(Attributes::CONSTANT) => f.write_str(" (constant)"),
            _ => f.write_str(" (default)"),
        }
    }

    /// What stands between the value and its premises, if it has any.
    fn joint(&self) -> Option<&'static str> {
        let (Decider::Rule(rule), false) = (self.decider, self.has_lapsed()) else { return None };
        Some(match self.view.table.graph.rule(rule).strength {
            Strength::Weak => ", weakly implied by ",
            Strength::Preset => ", set by the preset ",
            _ => ", implied by ",
        })
    }

    /// Writes several causes, with brackets around each that has a chain of its own.
    fn write_all(&self, causes: Causes, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let mut separator = "";
        for cause in self.causes(causes) {
            let is_chain = matches!(cause.decider, Decider::Rule(_)) || cause.is_prevented();
            f.write_str(core::mem::replace(&mut separator, " and "))?;
            f.write_str(if is_chain { "[" } else { "" })?;
            cause.write(f, depth + 1)?;
            f.write_str(if is_chain { "]" } else { "" })?;
        }
        f.write_str(if separator.is_empty() { "a rule that always holds" } else { "" })
    }

    fn is_prevented(&self) -> bool {
        self.next_cause(&mut self.search(Causes::Preventers)).is_some()
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)?;
        if f.alternate() {
            let mut rivals = self.rivals(None);
            while let Some(rival) = self.next_overridden(&mut rivals) {
                write!(f, "\n  overrides {}", self.of((self.flag, rival)))?;
            }
            #[cfg(feature = "files")]
            self.waiting_line().fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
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
                    write!(f, "\n  {}", Explanation::new(*self, flag, decider).line())?;
                }
            }
            Ok(())
        })
    }
}
