//! Finds a flag by name, in an open-addressed table that the compiler fills.

use super::arrays::Parts;
use super::table::AliasKind;
use super::tree::{self, Member};
use crate::base::{at, bytes, each};
use crate::flag::mistake::{Part::Text, refuse};
use crate::flag::{name, row::Row};

/// Which of a flag's two names is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `tier-up-calls`
    Dashed,
    /// `TierUpCalls`
    Camel,
}

/// Buckets for the dashed names, which hold one more than a key, or zero. A key is the index of a
/// flag, or the number of flags plus the index of an alias.
#[doc(hidden)]
pub struct Names<const BUCKETS: usize>(pub [u16; BUCKETS]);

impl<const BUCKETS: usize> Names<BUCKETS> {
    #[track_caller]
    pub const fn new(draft: &Parts<'_>, members: &[Member]) -> Self {
        let (mut buckets, flags) = ([0; BUCKETS], draft.rows.len());
        let keys = flags + draft.aliases.len();
        each!(key in (0, keys) {
            let hash = match key < flags {
                true => draft.hashes[key],
                false => {
                    let alias = draft.name(key, Spelling::Dashed);
                    bytes::hash_name(alias, 0, alias.len())
                }
            };
            let mut bucket = hash as usize % BUCKETS;
            while let held @ 1.. = buckets[bucket] as usize {
                if held > flags || draft.hashes[held - 1] == hash {
                    draft.check_distinct(held - 1, key, Spelling::Dashed, members);
                }
                bucket = (bucket + 1) % BUCKETS;
            }
            buckets[bucket] = key as u16 + 1;
        });
        each!(key in (0, keys) {
            if key >= flags || draft.text[draft.rows[key].name as usize] == b'n' {
                draft.check_negation(key, &buckets, members);
            }
            if key >= flags || draft.rows[key].ident_len == 0 {
                draft.check_given(key, &buckets, members);
            }
        });
        super::pins::check(draft, &buckets, members);
        Self(buckets)
    }
}

impl Row {
    /// The start and the length of a flag's name in the table's text.
    #[inline(always)]
    pub(super) const fn name_span(&self, spelling: Spelling) -> (usize, usize) {
        let (start, len) = (self.name as usize, self.name_len as usize);
        match (spelling, self.ident_len) {
            (Spelling::Camel, 1..) => (start + len, self.ident_len as usize),
            _ => (start, len),
        }
    }
}

impl<'a> Parts<'a> {
    #[inline(always)]
    pub(crate) const fn name(&self, key: usize, spelling: Spelling) -> &'a [u8] {
        let (start, len) = if key < self.rows.len() {
            self.rows[key].name_span(spelling)
        } else {
            let alias = at(self.aliases, key - self.rows.len());
            (alias.name as usize, alias.len as usize)
        };
        bytes::part(self.text, start, len)
    }

    /// The key whose dashed name is `name`.
    #[inline(never)]
    pub(crate) const fn probe(&self, buckets: &[u16], name: &[u8]) -> Option<usize> {
        let mut bucket = bytes::hash_name(name, 0, name.len()) as usize;
        while let [_, ..] = buckets
            && let held @ 1.. = buckets[bucket & (buckets.len() - 1)] as usize
        {
            if bytes::same_name(self.name(held - 1, Spelling::Dashed), name) {
                return Some(held - 1);
            }
            bucket = bucket.wrapping_add(1);
        }
        None
    }

    /// The key whose name in HotSpot's spelling is `name`: a flag's identifier, from which its
    /// dashed name was derived, or a name that was given and is the same in both spellings.
    #[inline(never)]
    pub(crate) fn probe_camel(&self, buckets: &[u16], name: &[u8]) -> Option<usize> {
        let mut dashed = [0; 2 * name::MAX_LEN];
        let mut find = |prefix_len: usize| {
            let (prefix, ident) = name.split_at(prefix_len);
            dashed[..prefix_len].copy_from_slice(prefix);
            let len = name::derive(ident, &mut dashed, prefix_len);
            self.probe(buckets, &dashed[..len])
                .filter(|&key| bytes::same_name(self.name(key, Spelling::Camel), name))
        };
        if name.len() > name::MAX_LEN {
            return None;
        }
        let after_prefix = || Some(name::split_after_last(name, b'.').0.len()).filter(|&at| at > 0);
        find(0).or_else(|| find(name.len())).or_else(|| find(after_prefix()?))
    }

    #[track_caller]
    const fn check_distinct(
        &self,
        first: usize,
        second: usize,
        spelling: Spelling,
        members: &[Member],
    ) {
        let name = self.name(second, spelling);
        if bytes::same_name(self.name(first, spelling), name) {
            refuse(
                "{} `{}` in `{}` and {} `{}` in `{}` are both named `{}`; rename one, or give a group a prefix",
                &[
                    Text(self.sort(first)),
                    Text(self.owner(first, members)),
                    Text(self.group(first, members)),
                    Text(self.sort(second)),
                    Text(self.owner(second, members)),
                    Text(self.group(second, members)),
                    Text(bytes::text(name)),
                ],
            );
        }
    }

    /// Refuses a given name that is another flag's identifier, which is its name for HotSpot.
    #[track_caller]
    const fn check_given(&self, key: usize, buckets: &[u16], members: &[Member]) {
        let given = self.name(key, Spelling::Dashed);
        if bytes::is_plain(given) {
            return;
        }
        let (prefix, ident) = name::split_after_last(given, b'.');
        // An identifier starts with a capital, or else it nearly always is its own dashed name.
        if let [b'A'..=b'Z', ..] = ident
            && given.len() <= name::MAX_LEN
        {
            let mut dashed = [0; 2 * name::MAX_LEN];
            let at = bytes::copy(&mut dashed, 0, prefix);
            let len = name::derive(ident, &mut dashed, at);
            if let Some(other) = self.probe(buckets, dashed.split_at(len).0) {
                self.check_distinct(other, key, Spelling::Camel, members);
            }
        }
    }

    #[track_caller]
    const fn check_negation(&self, key: usize, buckets: &[u16], members: &[Member]) {
        if let Some(positive) = name::after_no_dash(self.name(key, Spelling::Dashed))
            && let Some(other) = self.probe(buckets, positive)
        {
            refuse(
                "{} `{}` is named `no-{}`, which is how users turn off `{}`; rename it",
                &[
                    Text(self.sort(key)),
                    Text(self.owner(key, members)),
                    Text(bytes::text(positive)),
                    Text(self.owner(other, members)),
                ],
            );
        }
    }

    /// The flag that `key` names, unless that is a retired name.
    pub(super) const fn flag_of(&self, key: usize) -> Option<usize> {
        match key.checked_sub(self.rows.len()) {
            None => Some(key),
            Some(alias) if matches!(self.aliases[alias].kind, AliasKind::Retired) => None,
            Some(alias) => Some(self.aliases[alias].flag as usize),
        }
    }

    const fn sort(&self, key: usize) -> &'static str {
        match self.flag_of(key) {
            Some(flag) if flag == key => "flag",
            Some(_) => "an alias of",
            None => "the retired name",
        }
    }

    const fn owner(&self, key: usize, members: &[Member]) -> &'a str {
        match self.flag_of(key) {
            Some(flag) => tree::declaration(members, flag).ident,
            None => bytes::text(self.name(key, Spelling::Dashed)),
        }
    }

    /// The group that declares `key`. For a retired name, only the registry is known.
    const fn group(&self, key: usize, members: &[Member]) -> &'static str {
        match self.flag_of(key) {
            Some(flag) => tree::member(members, flag).body.header.ident,
            None => tree::registry(members),
        }
    }
}
