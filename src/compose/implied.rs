//! The rules that one word in a declaration stands for: stages, presets, `developer` and `unsafe`.

use super::collect::Collector;
use super::members::Member;
use crate::base::each;
use crate::flag::declaration::{Declaration, Options};
use crate::meta::{Attributes, Role};
use crate::rule::{Comparison, Condition, Effect, Rule, Strength};
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::{Constant, FlagId, Launch, Stage};

const ON: Constant = Constant::Bits(1);
const OFF: Constant = Constant::Bits(0);

/// The attributes that need a flag in some role.
const WITH_ROLES: Attributes = Attributes::DEVELOPER
    .union(Attributes::UNSAFE)
    .union(Attributes::DIAGNOSTIC)
    .union(Attributes::EXPERIMENTAL);

/// Whether a declaration may stand for rules, or need a role.
pub(super) const fn may_imply(flag: &Declaration) -> bool {
    flag.attributes.0 & WITH_ROLES.0 != 0
        || matches!(flag.default, Constant::Feature(_) | Constant::Preset(_))
}

impl Collector<'_> {
    #[track_caller]
    pub(super) const fn add_implied_rules(&mut self, member: &Member) {
        each!(index in (0, member.body.flags.len()) {
            let flag = &member.body.flags[index];
            if !may_imply(flag) {
                continue;
            }
            let id = FlagId { group: member.body.header.id, index, ident: flag.ident };
            match flag.default {
                Constant::Feature(launch) => self.add_stage(id, &launch),
                Constant::Preset(assignments) if self.presets_extra.is_none() => {
                    each!(assignment in assignments => {
                        self.imply(Strength::Preset, Condition::On(id), assignment.0, assignment.1);
                    });
                }
                _ => {}
            }
            self.add_attributes(id, flag);
        });
    }

    #[track_caller]
    const fn add_stage(&mut self, feature: FlagId, launch: &Launch) {
        each!(umbrella in launch.umbrellas => {
            let (strength, when, value) = match launch.stage {
                Stage::Shipped => (Strength::Strong, Condition::Off(*umbrella), OFF),
                _ => (Strength::Weak, Condition::On(*umbrella), ON),
            };
            self.imply(strength, when, feature, value);
        });
        if let (Stage::Experimental | Stage::PreStaged, Some(in_use)) =
            (launch.stage, self.roles[Role::ExperimentalInUse as usize])
        {
            self.imply(Strength::Strong, Condition::On(feature), in_use, ON);
        }
    }

    #[track_caller]
    const fn add_attributes(&mut self, id: FlagId, flag: &Declaration) {
        let changed = Condition::Compare(id, Comparison::NotEqual, flag.default);
        if flag.has(Attributes::DIAGNOSTIC) {
            self.role(Role::UnlockDiagnostic, flag, "diagnostic", "UnlockDiagnostic");
        }
        if flag.has(Attributes::EXPERIMENTAL) {
            self.role(Role::UnlockExperimental, flag, "experimental", "UnlockExperimental");
        }
        if flag.has(Attributes::DEVELOPER) {
            let in_use = self.role(Role::DeveloperInUse, flag, "developer", "DeveloperInUse");
            self.imply(Strength::Strong, changed, in_use, ON);
            if let Some(disallow) = self.roles[Role::DisallowDeveloper as usize] {
                self.imply(Strength::Strong, Condition::On(disallow), id, flag.default);
            }
        }
        if flag.has(Attributes::UNSAFE) {
            let is_unsafe = match flag.options {
                Some(Options { unsafe_when: Some((comparison, limit)), .. }) => {
                    Condition::Compare(id, comparison, limit)
                }
                _ => changed,
            };
            let in_use = self.role(Role::UnsafeInUse, flag, "unsafe", "UnsafeInUse");
            self.imply(Strength::Always, is_unsafe, in_use, ON);
        }
    }

    /// Every unsafe value turns one flag on, however it came about. So one rule keeps them all out.
    #[track_caller]
    pub(super) const fn tie_unsafe_roles(&mut self) {
        if let (Some(disallow), Some(in_use)) =
            (self.roles[Role::DisallowUnsafe as usize], self.roles[Role::UnsafeInUse as usize])
        {
            self.imply(Strength::Always, Condition::On(disallow), in_use, OFF);
        }
    }

    #[track_caller]
    const fn imply(
        &mut self,
        strength: Strength,
        when: Condition,
        target: FlagId,
        value: Constant,
    ) {
        self.add_rule(&Rule { strength, when, target, effect: Effect::Set(value) });
    }

    #[track_caller]
    const fn role(
        &self,
        role: Role,
        flag: &Declaration,
        attribute: &str,
        role_name: &str,
    ) -> FlagId {
        match self.roles[role as usize] {
            Some(id) => id,
            None => refuse(
                "flag `{}` is `{}`, so its registry must list `flagstone::Safety` or a flag with `role({})`",
                &[Text(flag.ident), Text(attribute), Text(role_name)],
            ),
        }
    }
}
