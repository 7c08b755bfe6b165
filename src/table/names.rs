//! Finds a flag by name, in an open-addressed index that the compiler has filled.

use super::{Alias, AliasKind, Parts};
use crate::base::{at, bytes, name};
use crate::meta::row::Row;
use crate::meta::{AliasIndex, FlagIndex, NameIndex};
use arrayvec::ArrayVec;

/// Which of a flag's two names is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `tier-up-calls`
    Dashed,
    /// `TierUpCalls`
    Camel,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    pub(crate) flag: FlagIndex,
    pub(crate) alias: Option<AliasIndex>,
    pub(crate) is_retired: bool,
}

impl Named {
    /// A flag by its own name.
    #[inline]
    pub(crate) const fn own(flag: FlagIndex) -> Self {
        Self { flag, alias: None, is_retired: false }
    }
}

impl Row {
    /// The start and the length of a flag's name in the table's text.
    #[inline(always)]
    pub(crate) const fn name_span(&self, spelling: Spelling) -> (usize, usize) {
        let (start, len) = (self.name as usize, self.name_len as usize);
        match (spelling, self.ident_len) {
            (Spelling::Camel, 1..) => (start - self.ident_len as usize, self.ident_len as usize),
            _ => (start, len),
        }
    }
}

impl Alias {
    /// Its name, from the table's `text`.
    #[inline(always)]
    pub(super) const fn name_in<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        bytes::part(text, self.name as usize, self.len as usize)
    }
}

impl<'a> Parts<'a> {
    /// The text of any name. An alias has one spelling.
    #[inline(always)]
    pub(crate) const fn name(&self, name: NameIndex, spelling: Spelling) -> &'a [u8] {
        match name.get().checked_sub(self.rows.len()) {
            None => self.own_name(FlagIndex::new(name.get()), spelling),
            Some(alias) => self.alias_name(AliasIndex::new(alias)),
        }
    }

    #[inline(always)]
    pub(crate) const fn own_name(&self, flag: FlagIndex, spelling: Spelling) -> &'a [u8] {
        let (start, len) = at(self.rows, flag.get()).name_span(spelling);
        bytes::part(self.text, start, len)
    }

    #[inline(always)]
    pub(crate) const fn alias_name(&self, alias: AliasIndex) -> &'a [u8] {
        at(self.aliases, alias.get()).name_in(self.text)
    }

    /// What a name stands for.
    #[inline]
    pub(crate) const fn named(&self, name: NameIndex) -> Named {
        let Some(index) = name.get().checked_sub(self.rows.len()) else {
            return Named::own(FlagIndex::new(name.get()));
        };
        let alias = at(self.aliases, index);
        let is_retired = matches!(alias.kind, AliasKind::Retired);
        Named { flag: alias.flag, alias: Some(AliasIndex::new(index)), is_retired }
    }

    /// Every name, retired ones included.
    pub(crate) fn names(&self) -> impl Iterator<Item = NameIndex> + Clone + use<> {
        (0..self.rows.len() + self.aliases.len()).map(NameIndex::new)
    }

    /// Finds a dashed name.
    #[cfg_attr(feature = "fast", inline(never))]
    pub(crate) const fn probe(
        &self,
        buckets: &[Option<NameIndex>],
        name: &[u8],
    ) -> Option<NameIndex> {
        let mut bucket = bytes::hash_name(name, 0, name.len()) as usize;
        while let [_, ..] = buckets
            && let Some(held) = buckets[bucket & (buckets.len() - 1)]
        {
            if bytes::same_name(self.name(held, Spelling::Dashed), name) {
                return Some(held);
            }
            bucket = bucket.wrapping_add(1);
        }
        None
    }

    /// Finds a name in HotSpot's spelling: a flag's identifier, from which its
    /// dashed name was derived, or a name that was given and is the same in both spellings.
    #[inline(never)]
    pub(crate) fn probe_camel(
        &self,
        buckets: &[Option<NameIndex>],
        name: &[u8],
    ) -> Option<NameIndex> {
        if name.len() > name::MAX_LEN {
            return None;
        }
        let find = |prefix_len| self.probe_derived(buckets, name, prefix_len);
        let after_prefix = || Some(name::split_after_last(name, b'.').0.len()).filter(|&at| at > 0);
        find(0).or_else(|| find(name.len())).or_else(|| find(after_prefix()?))
    }

    /// Finds `name` by the dashed name that follows from all but its first `prefix_len` bytes.
    #[inline(never)]
    fn probe_derived(
        &self,
        buckets: &[Option<NameIndex>],
        name: &[u8],
        prefix_len: usize,
    ) -> Option<NameIndex> {
        let (mut text, len) = (ArrayVec::<u8, { name::ROOM }>::new(), name.len());
        let zeros = [0; name::ROOM].get(..2 * (len - prefix_len) + name::SLACK)?;
        for part in [name, name.get(..prefix_len)?, zeros] {
            text.try_extend_from_slice(part).ok()?;
        }
        let end = name::derive_within(&mut text, prefix_len, len, len + prefix_len);
        let key = self.probe(buckets, text.get(len..end)?)?;
        bytes::same_name(self.name(key, Spelling::Camel), name).then_some(key)
    }
}
