//! Turns the flags of a registry's groups into its flat arrays, once their names are spelt.

use super::arrays::Blanks;
use super::conventions::{Conventions, Presets};
use super::members;
use super::members::Member;
use super::sizes::Sizes;
use crate::base::bytes::mixed;
use crate::base::{bytes, each};
use crate::flag::declaration::Declaration;
use crate::flag::group::Body;
use crate::meta::row::table_span;
use crate::meta::{Attributes, BoundsIndex, ExtraIndex, FlagIndex, Role};
use crate::resolve::callbacks::Callbacks;
use crate::rule::Condition;
use crate::rule::graph::Involvement;
use crate::table::{
    Alias, AliasKind, Bounds, Extra, ExtraRow, GroupRow, OldName, SecretSearch, Summary,
};
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::{Constant, FlagId, Raw};

/// Flags whose values the digests must not depend on.
const UNHASHED: Attributes = Attributes::NO_FINGERPRINT.union(Attributes::SECRET);

pub(super) struct Collector<'a> {
    pub(super) members: &'a [Member],
    pub(super) out: Blanks<'a>,
    pub(super) used: Sizes,
    pub(super) roles: [Option<FlagId>; Role::COUNT],
    summary: Summary,
    pub(super) conventions: Conventions,
    /// The extras of all the presets that act when they are given.
    pub(super) presets_extra: Option<ExtraIndex>,
    /// Whether any declaration stands for rules.
    may_imply: bool,
    /// Of the group that is being collected, and at the end of the rules.
    pub(super) digest: u64,
}

impl<'a> Collector<'a> {
    #[track_caller]
    pub(super) const fn collect(
        members: &'a [Member],
        conventions: Conventions,
        out: Blanks<'a>,
        summary: Summary,
        spelt: Sizes,
    ) -> (Summary, Sizes) {
        let mut collector = Self {
            members,
            out,
            used: Sizes { flags: 0, ..spelt },
            roles: [None; Role::COUNT],
            summary,
            conventions,
            presets_extra: None,
            may_imply: false,
            digest: 0,
        };
        each!(member in members => {
            collector.add_group(member);
        });
        collector.digest = 0;
        each!(member in members => {
            each!(rule in member.body.rules => {
                // Only `Rule::END` has no alternatives.
                if !matches!(rule.when, Condition::Any([])) {
                    collector.add_rule(rule);
                }
            });
            if collector.may_imply {
                collector.add_implied_rules(member);
            }
        });
        collector.tie_unsafe_roles();
        if collector.summary.has_objects || collector.presets_extra.is_some() {
            collector.check_rules_see_values();
        }

        let Self { mut summary, used, .. } = collector;
        each!(role in (0, Role::COUNT) {
            if let Some(flag) = &collector.roles[role] {
                summary.roles[role] = Some(members::locate(members, flag).0);
            }
        });
        summary.rules_digest = collector.digest;
        summary.secrets = SecretSearch::of(summary.attributes);
        (summary, used)
    }

    #[track_caller]
    const fn add_group(&mut self, member: &Member) {
        let body = member.body;
        self.digest = 0;
        self.add_flags(member);
        self.add_aliases(member, Some(body.header.retired), self.last_flag(), AliasKind::Retired);
        self.add_old_names(member, body.header.formerly, None);
        if !body.flags.is_empty() {
            self.out.groups[self.used.groups] = GroupRow {
                id: body.header.id,
                digest: self.digest,
                name: body.header.ident,
                help: if cfg!(feature = "help") { body.header.help } else { "" },
                start: member.start,
                end: self.used.flags,
                storage: body.storage,
            };
            self.used.groups += 1;
        }
    }

    #[track_caller]
    const fn add_flags(&mut self, member: &Member) {
        let Body { flags, slots, homes, .. } = *member.body;
        let case = self.conventions.case as usize;
        each!(index in (0, flags.len()) {
            let flag = &flags[index];
            let own = self.used.flags;
            let class = flag.class;
            self.digest = mixed!(self.digest, self.out.hashes[own] ^ class.digest);
            let default = match *flag {
                // What `intern` would do for the commonest flag, without the calls.
                Declaration { has_options: false, pinned: None, default: Constant::Bits(bits), .. } => {
                    self.digest = mixed!(self.digest, bits);
                    bits
                }
                _ => self.add_default(flag),
            };

            let row = &mut self.out.rows[own];
            row.default = default;
            row.attributes = flag.attributes;
            row.slot = slots[index];
            row.home = homes[index];
            row.repr = class.kind.repr;
            row.is_optional = class.kind.optional;
            row.is_switch = class.is_switch;
            self.out.objects[own] = class.objects[case].0[Involvement::Unruled as usize];
            self.summary.attributes.0 |= flag.attributes.0;
            if !flag.is_ordinary {
                self.add_details(member, index);
            }
            self.used.flags += 1;
        });
    }

    const fn add_default(&mut self, flag: &Declaration) -> u64 {
        let default = self.intern(flag, flag.initial(), true);
        if flag.attributes.0 & (Attributes::CONSTANT.0 | UNHASHED.0) == Attributes::CONSTANT.0 {
            self.digest = bytes::mix(self.digest, 1);
        }
        default
    }

    /// Adds what only some flags have.
    #[track_caller]
    const fn add_details(&mut self, member: &Member, index: usize) {
        let (flag, own) = (&member.body.flags[index], self.used.flags);
        self.may_imply |= super::implied::may_imply(flag);
        self.summary.has_lists |= flag.class.kind.list;
        self.summary.has_objects |= flag.class.kind.keeper().is_some();
        if let Constant::Preset(_) = flag.default {
            self.out.rows[own].attributes.0 |= Attributes::PRESET.0;
            if let Some(assignments) = self.conventions.bundle_of(flag) {
                self.add_bundle(flag, assignments);
            }
        }
        if flag.has_bounds() {
            self.out.bounds[self.used.bounds] =
                Bounds::new(self.intern_some(flag, &flag.min), self.intern_some(flag, &flag.max));
            self.out.rows[own].bounds = Some(BoundsIndex::new(self.used.bounds));
            self.used.bounds += 1;
        }
        if let Some(options) = &flag.options {
            let own = FlagIndex::new(own);
            self.add_aliases(member, options.aliases, own, AliasKind::Plain);
            self.add_aliases(member, options.old_names, own, AliasKind::Deprecated);
            if let Some(names) = options.formerly {
                self.add_old_names(member, names, Some(own));
            }
            let id = FlagId { group: member.body.header.id, index, ident: flag.ident };
            if let Some(role) = options.role
                && let Some(other) = self.roles[role as usize].replace(id)
            {
                refuse(
                    "flags `{}` and `{}` have the same role; keep one of them",
                    &[Text(other.ident), Text(flag.ident)],
                );
            }
        }
        if flag.has_extras() {
            self.add_extras(flag);
        }
    }

    const fn add_extras(&mut self, flag: &Declaration) {
        let mut extra = ExtraRow { flag: FlagIndex::new(self.used.flags), ..ExtraRow::BLANK };
        let mut callbacks = Callbacks::NONE;
        match flag.default {
            Constant::Feature(launch) => {
                extra.launch = Some(crate::value::Launch { umbrellas: &[], ..launch });
            }
            Constant::Value(default) => extra.default = Some(default),
            _ => {}
        }
        if let Some(options) = &flag.options {
            extra.implicit = self.intern_some(flag, &options.implicit);
            extra.options = if let Some(extra) = options.extra { extra } else { Extra::NONE };
            if let Some(own) = options.callbacks {
                callbacks = own;
                extra.options.has_check = own.check.is_some();
                if let Some((_, phase)) = own.constraint {
                    extra.options.constraint_phase = Some(phase.0);
                }
            }
        }
        if extra.options.has_check || extra.options.constraint_phase.is_some() {
            callbacks.run_checks = Some(crate::resolve::checks::run_checks);
        }
        if extra.options.has_check {
            callbacks.add = Some(crate::resolve::log::push_checked);
        }
        // A preset that acts when it is given may be collected before the flags that it sets.
        let may_be_preset = matches!(self.conventions.presets, Presets::WhenGiven);
        if flag.needs_verifying() || (may_be_preset && flag.class.has_unchecked_literals) {
            callbacks.verify = Some(crate::resolve::checks::verify);
        }
        self.out.callbacks[self.used.extras] = callbacks;
        self.out.extras[self.used.extras] = extra;
        self.out.rows[self.used.flags].extra = Some(ExtraIndex::new(self.used.extras));
        self.used.extras += 1;
    }

    /// The flag of a name that has none, which keeps the aliases in the order of their flags.
    const fn last_flag(&self) -> FlagIndex {
        FlagIndex::new(self.used.flags.saturating_sub(1))
    }

    const fn add_aliases(
        &mut self,
        member: &Member,
        names: Option<&[&str]>,
        flag: FlagIndex,
        kind: AliasKind,
    ) {
        let Some(names) = names else { return };
        each!(name in names => {
            self.add_alias(member, name, Alias { flag, kind, ..Alias::BLANK });
        });
    }

    /// Adds the old names of `flag`, or those of flags that the group no longer has.
    #[track_caller]
    const fn add_old_names(
        &mut self,
        member: &Member,
        names: &'static [OldName],
        flag: Option<FlagIndex>,
    ) {
        each!(old in names => {
            let alias = match flag {
                Some(flag) => Alias { flag, kind: member.body.header.release.kind_of(old), ..Alias::BLANK },
                None => Alias { flag: self.last_flag(), kind: AliasKind::Retired, ..Alias::BLANK },
            };
            self.add_alias(member, old.name, Alias { old: Some(old), ..alias });
        });
    }

    const fn add_alias(&mut self, member: &Member, name: &str, alias: Alias) {
        let start = self.used.text;
        if !matches!(alias.old, Some(OldName { has_prefix: false, .. })) {
            self.used.text = member.prefixes.write(self.out.text, start);
        }
        self.add_text(name.as_bytes());
        self.summary.naming.note(name);
        let len = (self.used.text - start) as u16;
        self.out.aliases[self.used.aliases] = Alias { name: start as u32, len, ..alias };
        self.used.aliases += 1;
    }

    const fn add_text(&mut self, text: &[u8]) {
        self.used.text = bytes::copy(self.out.text, self.used.text, text);
    }

    /// The bits of a value, whose text if any is added to the table's.
    pub(super) const fn intern(
        &mut self,
        flag: &Declaration,
        value: &Constant,
        is_digested: bool,
    ) -> u64 {
        let is_digested = is_digested && flag.attributes.0 & UNHASHED.0 == 0;
        let Constant::Bits(bits) = *value else { return self.intern_any(flag, value, is_digested) };
        if is_digested {
            self.digest = mixed!(self.digest, bits);
        }
        bits
    }

    const fn intern_any(&mut self, flag: &Declaration, value: &Constant, is_digested: bool) -> u64 {
        let start = self.used.text;
        let bits = match flag.raw(value) {
            Raw::Bits(bits) => bits,
            Raw::Unset => flag.class.kind.repr.unset(),
            Raw::Items(items) => {
                each!(item in items => {
                    self.add_text(&(item.len() as u32).to_le_bytes());
                    self.add_text(item.as_bytes());
                });
                table_span(start, self.used.text)
            }
            text => {
                self.add_text(text.bytes().unwrap());
                table_span(start, self.used.text)
            }
        };
        if is_digested {
            self.digest = match (value, self.used.text - start) {
                (
                    Constant::Text(_) | Constant::Value(_) | Constant::Wide(_) | Constant::Items(_),
                    len,
                ) => bytes::mix_bytes(self.digest, bytes::part(self.out.text, start, len)),
                _ => bytes::mix(self.digest, bits),
            };
        }
        bits
    }

    const fn intern_some(&mut self, flag: &Declaration, value: &Option<Constant>) -> Option<u64> {
        if let Some(value) = value { Some(self.intern(flag, value, false)) } else { None }
    }
}
