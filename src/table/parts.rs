//! The arrays of a table, and what their items are.

use super::{FlagObject, OldName, SecretSearch};
use crate::base::{bytes, each};
use crate::cell::kept::DeclaredValue;
use crate::meta::row::Row;
use crate::meta::storage::Storage;
use crate::meta::{Attributes, FlagIndex, Role};
use crate::value::Launch;
use crate::value::reason::Explain;
use crate::value::syntax::Notation;

/// The arrays that describe a registry's flags.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Parts<'a> {
    pub(crate) rows: &'a [Row],
    /// One trait object for each flag.
    pub(crate) objects: &'a [&'static dyn FlagObject],
    pub(crate) groups: &'a [GroupRow],
    pub(crate) aliases: &'a [Alias],
    pub(crate) bounds: &'a [Bounds],
    pub(crate) extras: &'a [ExtraRow],
    /// Names, and the bytes of the values that declarations write.
    pub(crate) text: &'a [u8],
    pub(crate) help: &'a [u8],
    pub(crate) summary: &'a Summary,
}

/// What is true of a registry as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    /// The flag in each role.
    pub(crate) roles: [Option<FlagIndex>; Role::COUNT],
    pub(crate) rules_digest: u64,
    /// The attributes that any flag has.
    pub(crate) attributes: Attributes,
    pub(crate) secrets: Option<&'static SecretSearch>,
    pub(crate) naming: Naming,
    pub(crate) has_objects: bool,
    pub(crate) has_lists: bool,
}

impl Summary {
    pub(crate) const BLANK: Self = Self {
        roles: [None; Role::COUNT],
        rules_digest: 0,
        attributes: Attributes::NONE,
        secrets: None,
        naming: Naming::Plain,
        has_objects: false,
        has_lists: false,
    };
}

/// How far a registry's names are from the plain `tier-up-calls`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Naming {
    Plain,
    /// Some have one prefix, as in `db.verbose`, of at most so many bytes.
    Prefixed(u8),
    /// Some have capitals, several prefixes, or a dot of their own.
    Irregular,
}

impl Naming {
    /// Takes account of a name, an alias or a prefix that a declaration spells out.
    pub(crate) const fn note(&mut self, written: &str) {
        if !bytes::is_plain_name(written.as_bytes()) {
            each!(byte in written.as_bytes() => {
                if matches!(byte, b'.' | b'A'..=b'Z') {
                    *self = Self::Irregular;
                }
            });
        }
    }

    /// Takes account of a group's prefixes, of which the unused ones are empty.
    pub(crate) const fn note_prefixes(&mut self, prefixes: &[&str]) {
        match (prefixes, *self) {
            ([_, second, ..], _) if !second.is_empty() => *self = Self::Irregular,
            ([first, ..], Self::Plain | Self::Prefixed(_)) if !first.is_empty() => {
                if !matches!(*self, Self::Prefixed(longest) if longest as usize > first.len()) {
                    *self = Self::Prefixed(first.len() as u8);
                }
                self.note(first);
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
pub struct GroupRow {
    pub(crate) id: u64,
    /// Of its flags' names, types, defaults and constancy.
    pub(crate) digest: u64,
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// The indexes of its flags are `start..end`.
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) storage: Option<&'static Storage>,
}

impl GroupRow {
    /// The flag at `index` within the group.
    #[inline]
    pub(crate) const fn flag(&self, index: usize) -> FlagIndex {
        FlagIndex::new(self.start + index)
    }

    pub(crate) const BLANK: Self =
        Self { id: 0, digest: 0, name: "", help: "", start: 0, end: 0, storage: None };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AliasKind {
    Plain,
    Deprecated,
    /// It stands for no flag.
    Retired,
}

#[derive(Clone, Copy)]
pub struct Alias {
    pub(crate) name: u32,
    pub(crate) len: u16,
    /// Aliases are in the order of this. For a retired name it means nothing else.
    pub(crate) flag: FlagIndex,
    pub(crate) kind: AliasKind,
    /// Its schedule, advice and conversion, if it was declared with any.
    pub(crate) old: Option<&'static OldName>,
}

impl Alias {
    pub(crate) const BLANK: Self =
        Self { name: 0, len: 0, flag: FlagIndex(0), kind: AliasKind::Plain, old: None };
}

/// The bits of the least and the greatest value, as bytes so that there is no padding.
#[derive(Clone, Copy)]
pub struct Bounds(pub(super) [Option<[u8; 8]>; 2]);

impl Bounds {
    pub(crate) const BLANK: Self = Self([None; 2]);

    pub(crate) const fn new(min: Option<u64>, max: Option<u64>) -> Self {
        const fn pack(bits: Option<u64>) -> Option<[u8; 8]> {
            if let Some(bits) = bits { Some(bits.to_le_bytes()) } else { None }
        }
        Self([pack(min), pack(max)])
    }
}

/// What few flags have. Resolving looks through these, and never through all flags.
#[derive(Clone, Copy)]
pub struct ExtraRow {
    pub(crate) flag: FlagIndex,
    pub(crate) implicit: Option<u64>,
    pub(crate) launch: Option<Launch>,
    /// The default, if it is a value and not text.
    pub(crate) default: Option<DeclaredValue>,
    pub(crate) options: Extra,
}

impl ExtraRow {
    pub(crate) const BLANK: Self = Self {
        flag: FlagIndex(0),
        implicit: None,
        launch: None,
        default: None,
        options: Extra::NONE,
    };
}

/// An end of a range that is known only when the program runs, such as the size of a page.
#[derive(Clone, Copy)]
pub(crate) struct ComputedBound {
    pub(crate) description: &'static str,
    pub(crate) value: fn() -> u64,
}

/// The options that run-time code needs. Few flags have any.
#[derive(Clone, Copy)]
pub(crate) struct Extra {
    pub(crate) notation: Notation,
    /// The host's own words.
    pub(crate) tags: Option<&'static [&'static str]>,
    pub(crate) separator: Option<u8>,
    pub(crate) has_check: bool,
    /// If it has a constraint, what identifies the phase of that.
    pub(crate) constraint_phase: Option<u64>,
    /// The description of a default that is computed.
    pub(crate) computed: Option<&'static str>,
    pub(crate) computed_min: Option<ComputedBound>,
    pub(crate) computed_max: Option<ComputedBound>,
    pub(crate) deprecation: Option<&'static str>,
    /// The release in which the flag must be gone.
    pub(crate) retired_in: Option<&'static str>,
    /// The `cfg` under which the flag can be set.
    pub(crate) build: Option<&'static str>,
    /// Says why a `Parsed` type has refused some text.
    pub(crate) explain: Option<Explain>,
}

impl Extra {
    pub(crate) const NONE: Self = Self {
        notation: Notation::PLAIN,
        tags: None,
        separator: None,
        has_check: false,
        constraint_phase: None,
        computed: None,
        computed_min: None,
        computed_max: None,
        deprecation: None,
        retired_in: None,
        build: None,
        explain: None,
    };

    pub(crate) const fn has_computed_bound(&self) -> bool {
        self.computed_min.is_some() || self.computed_max.is_some()
    }
}
