//! Everything that run-time code knows about a registry, with no generics, so that the code
//! which uses it is compiled once, in this crate.

pub(crate) mod bundle;
mod dialect;
pub(crate) mod hints;
mod info;
mod names;
mod object;
mod old_name;
mod parts;
mod secrets;
mod shown;
mod typed;

pub use dialect::Dialect;
pub use info::{FlagInfo, GroupInfo};
pub use old_name::OldName;
pub use parts::Parts;
pub use shown::Shown;

pub(crate) use names::{Named, Spelling};
pub(crate) use object::{FlagObject, Objects};
pub(crate) use parts::{
    Alias, AliasKind, Bounds, ComputedBound, Extra, ExtraRow, GroupRow, Naming, Summary,
};
pub(crate) use secrets::SecretSearch;

use crate::base::{at, bytes, each, need};
use crate::cell::KEPT_BYTES;
use crate::meta::row::{Row, Texts};
use crate::meta::storage::Storage;
use crate::meta::{AliasIndex, Attributes, FlagIndex, NameIndex, Role, RuleIndex};
use crate::rule::Comparison;
use crate::rule::graph::Graph;
use crate::rule::state::Copied;
use crate::value::{FlagId, Keeper, KeptSet, OPAQUE, Raw, Syntax, Type};

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Table {
    pub dialect: Dialect,
    pub parts: Parts<'static>,
    pub graph: Graph<'static>,
    pub buckets: &'static [Option<NameIndex>],
    pub hints: &'static [Option<NameIndex>],
    /// With no arguments: the `Slot::rule` of each flag, and the set of flags that have one.
    pub baseline_rules: &'static [Option<RuleIndex>],
    pub baseline: &'static [usize],
    pub baseline_copies: &'static [Copied],
    /// The flags that are stored as more than a word.
    pub wide: &'static [usize],
}

impl Table {
    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.parts.rows.len()
    }

    #[inline]
    pub(crate) const fn row(&self, flag: FlagIndex) -> &Row {
        at(self.parts.rows, flag.get())
    }

    #[inline]
    pub(crate) fn object(&self, flag: FlagIndex) -> &'static dyn FlagObject {
        *at(self.parts.objects, flag.get())
    }

    pub(crate) fn kind(&self, flag: FlagIndex) -> &'static Type {
        self.object(flag).kind()
    }

    /// The extras of `flag`, which are blank if it has none.
    #[inline]
    pub(crate) fn extra(&self, flag: FlagIndex) -> &'static ExtraRow {
        self.own_extra(flag).unwrap_or(&ExtraRow::BLANK)
    }

    #[inline]
    pub(crate) fn own_extra(&self, flag: FlagIndex) -> Option<&'static ExtraRow> {
        self.parts.extras.get(self.row(flag).extra?.get())
    }

    /// How users write the values of `flag` in `dialect`.
    pub(crate) fn syntax(&self, flag: FlagIndex, dialect: Dialect) -> Syntax {
        let mut syntax = dialect.syntax();
        if let Some(ExtraRow { options, .. }) = self.own_extra(flag) {
            syntax.notation = Some(&options.notation);
            syntax.separator = options.separator;
        }
        syntax
    }

    /// The bits of the least and the greatest value that `flag` declares.
    #[inline(never)]
    pub(crate) fn bounds(&self, flag: FlagIndex) -> [Option<u64>; 2] {
        let Extra { computed_min, computed_max, .. } = self.extra(flag).options;
        let [min, max] = self.constant_bounds(self.row(flag)).0;
        let end = |constant: Option<[u8; 8]>, computed: Option<ComputedBound>| {
            constant.map(u64::from_le_bytes).or_else(|| Some((computed?.value)()))
        };
        [end(min, computed_min), end(max, computed_max)]
    }

    #[inline]
    fn constant_bounds(&self, row: &Row) -> &'static Bounds {
        row.bounds.and_then(|bounds| self.parts.bounds.get(bounds.get())).unwrap_or(&Bounds::BLANK)
    }

    /// Whether a value of a log, whose text if any is in `store`, lies within the bounds of `flag`.
    #[cfg_attr(feature = "fast", inline(never))]
    pub(crate) fn is_in_range(&self, flag: FlagIndex, bits: u64, store: &[u8]) -> bool {
        let (row, texts) = (self.row(flag), Texts { table: self.parts.text, store });
        let Bounds(ends) = match need::EXTRAS.arises() && row.extra.is_some() {
            true => &Bounds(self.bounds(flag).map(|end| end.map(u64::to_le_bytes))),
            false => self.constant_bounds(row),
        };
        !ends.iter().zip(&[Comparison::Less, Comparison::Greater]).any(|(end, beyond)| {
            end.is_some_and(|end| beyond.holds_in(&texts, row, bits, u64::from_le_bytes(end)))
        })
    }

    /// A value that the table itself holds: a default, a bound, or one in a rule.
    #[inline(never)]
    pub(crate) fn raw(&self, flag: FlagIndex, bits: u64) -> Raw<'static> {
        let raw = Texts { table: self.parts.text, store: &[] }.raw(self.row(flag).repr, bits);
        self.with_object(flag, raw, KeptSet::NONE)
    }

    /// Whether any flag is a `Parsed`, or a list or an option of one.
    #[inline(always)]
    const fn has_objects(&self) -> bool {
        KEPT_BYTES != 0 && self.parts.summary.has_objects
    }

    /// The functions for the objects of `flag`, if it has any.
    #[inline]
    pub(crate) fn keeper(&self, flag: FlagIndex) -> Option<&'static Keeper> {
        self.has_objects().then(|| self.kind(flag).keeper())?
    }

    /// A value of `flag` from the table or from a `store`, with its object if it has one.
    #[inline(always)]
    pub(crate) fn with_object<'a>(
        &self,
        flag: FlagIndex,
        raw: Raw<'a>,
        store: KeptSet<'a>,
    ) -> Raw<'a> {
        match raw {
            Raw::Bytes(text) if self.has_objects() => self.find_object(flag, text, store),
            _ => raw,
        }
    }

    #[inline(never)]
    fn find_object<'a>(&self, flag: FlagIndex, text: &'a [u8], store: KeptSet<'a>) -> Raw<'a> {
        match self.extra(flag).default {
            Some(default) if text == OPAQUE.as_bytes() => Raw::Kept(default.get()),
            _ => self.kind(flag).find(store, text),
        }
    }

    /// Stands for the declarations of `group`. Const code cannot read a default that is a value,
    /// so those are added here.
    #[inline]
    pub(crate) fn digest(&self, group: &GroupRow) -> u64 {
        let extras = if self.has_objects() { self.parts.extras } else { &[] };
        let is_hashed = |extra: &&ExtraRow| {
            (group.start..group.end).contains(&extra.flag.get())
                && !self.row(extra.flag).has(Attributes::NO_FINGERPRINT | Attributes::SECRET)
        };
        let defaults = extras.iter().filter(is_hashed).filter_map(|extra| extra.default);
        defaults.fold(group.digest, |digest, default| bytes::mix(digest, default.digest()))
    }

    #[inline(never)]
    pub(crate) fn default(&self, flag: FlagIndex) -> Raw<'static> {
        self.raw(flag, self.row(flag).default)
    }

    #[inline]
    pub(crate) const fn role(&self, role: Role) -> Option<FlagIndex> {
        self.parts.summary.roles[role as usize]
    }

    /// Whether any flag has a role.
    pub(crate) const fn has_roles(&self) -> bool {
        each!(role in &self.parts.summary.roles => {
            if role.is_some() {
                return true;
            }
        });
        false
    }

    /// The rule that decides `flag` when there are no arguments.
    #[inline]
    pub(crate) fn baseline_rule(&self, flag: FlagIndex) -> Option<RuleIndex> {
        *self.baseline_rules.get(flag.get())?
    }

    /// What was declared about an alias beside its text.
    pub(crate) fn old_name(&self, alias: Option<AliasIndex>) -> Option<&'static OldName> {
        self.parts.aliases.get(alias?.get())?.old
    }

    /// Whether any flag has one of `attributes`.
    #[inline]
    pub(crate) const fn any_has(&self, attributes: Attributes) -> bool {
        self.parts.summary.attributes.intersects(attributes)
    }

    /// Whether its registry remembers its start-up. Firmware without live flags does not.
    pub(crate) const fn keeps_state(&self) -> bool {
        let mut keeps = cfg!(feature = "std") || self.any_has(Attributes::LIVE);
        each!(group in self.parts.groups => {
            keeps |= group.storage.is_none();
        });
        keeps
    }

    /// Whether the list `flag` keeps the items of lower ranks, as all of HotSpot's do.
    pub(crate) fn gathers_all_ranks(&self, flag: FlagIndex) -> bool {
        self.dialect == Dialect::HotSpot || self.row(flag).has(Attributes::GATHER)
    }

    /// The gates that `flag` is behind. A gate is not behind itself.
    pub(crate) fn gates(&self, flag: FlagIndex) -> impl Iterator<Item = FlagIndex> {
        Role::GATES.into_iter().filter_map(move |(attribute, role)| {
            self.role(role).filter(|&gate| gate != flag && self.row(flag).has(attribute))
        })
    }

    pub(crate) const fn position(&self, flag: &FlagId) -> Option<FlagIndex> {
        each!(group in self.parts.groups => {
            if group.id == flag.group {
                return Some(group.flag(flag.index));
            }
        });
        None
    }

    #[cfg_attr(feature = "fast", inline(never))]
    pub(crate) fn lookup(&self, name: &[u8], spelling: Spelling) -> Option<Named> {
        let found = match spelling {
            Spelling::Dashed => self.parts.probe(self.buckets, name)?,
            Spelling::Camel => self.parts.probe_camel(self.buckets, name)?,
        };
        Some(self.parts.named(found))
    }

    #[inline(never)]
    pub(crate) fn lookup_any(&self, name: &[u8]) -> Option<Named> {
        [Spelling::Dashed, Spelling::Camel]
            .into_iter()
            .find_map(|spelling| self.lookup(name, spelling))
    }

    pub(crate) fn find(&'static self, name: &[u8]) -> Option<FlagInfo> {
        self.lookup_any(name).filter(|named| !named.is_retired).map(|named| self.flag(named.flag))
    }

    pub(crate) const fn flag(&'static self, index: FlagIndex) -> FlagInfo {
        FlagInfo { table: self, index }
    }

    pub(crate) fn indexes(&self) -> impl ExactSizeIterator<Item = FlagIndex> + Clone + use<> {
        (0..self.len()).map(FlagIndex::new)
    }

    pub(crate) fn flags(&'static self) -> impl ExactSizeIterator<Item = FlagInfo> + Clone {
        self.indexes().map(move |index| self.flag(index))
    }

    pub(crate) fn group_infos(&'static self) -> impl ExactSizeIterator<Item = GroupInfo> + Clone {
        self.parts.groups.iter().map(move |row| GroupInfo { table: self, row })
    }

    /// The groups that have global storage.
    pub(crate) fn stored_groups(
        &self,
    ) -> impl Iterator<Item = (&'static GroupRow, &'static Storage)> + Clone {
        self.parts.groups.iter().filter_map(|group| Some((group, group.storage?)))
    }
}
