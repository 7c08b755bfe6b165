//! Fills the indexes of names, and refuses names that users could not tell apart.

use super::members;
use super::members::Member;
use crate::base::{bytes, each, name};
use crate::meta::row::Row;
use crate::meta::{FlagIndex, NameIndex};
use crate::table::{Dialect, Parts, Spelling};
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;

/// The index of the dashed names, with open addressing.
#[doc(hidden)]
pub struct Names<const BUCKETS: usize>(pub [Option<NameIndex>; BUCKETS]);

impl<const BUCKETS: usize> Names<BUCKETS> {
    #[track_caller]
    pub const fn new(draft: Parts<'_>, hashes: &[u64], members: &[Member]) -> Self {
        let (mut buckets, flags) = ([None::<NameIndex>; BUCKETS], draft.rows.len());
        let keys = flags + draft.aliases.len();
        each!(key in (0, keys) {
            let name = NameIndex::new(key);
            let hash = if key < flags {
                hashes[key]
            } else {
                let alias = draft.name(name, Spelling::Dashed);
                bytes::hash_name(alias, 0, alias.len())
            };
            let mut bucket = hash as usize % BUCKETS;
            while let Some(held) = buckets[bucket] {
                let other = held.get();
                if other >= flags || hashes[other] == hash {
                    draft.check_distinct(held, name, Spelling::Dashed, members);
                }
                bucket = (bucket + 1) % BUCKETS;
            }
            buckets[bucket] = Some(name);
        });
        each!(key in (0, keys) {
            // Most names are derived and start with some other letter, so they pass both checks.
            if key < flags
                && let Row { ident_len: 1.., name, .. } = draft.rows[key]
                && draft.text[name as usize] != b'n'
            {
                continue;
            }
            draft.check_negation(NameIndex::new(key), &buckets, members);
            draft.check_given(NameIndex::new(key), &buckets, members);
        });
        super::pins::check(&draft, &buckets, members);
        Self(buckets)
    }
}

impl<'a> Parts<'a> {
    #[track_caller]
    const fn check_distinct(
        &self,
        first: NameIndex,
        second: NameIndex,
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
    const fn check_given(&self, key: NameIndex, buckets: &[Option<NameIndex>], members: &[Member]) {
        let given = self.name(key, Spelling::Dashed);
        if bytes::is_plain_name(given) {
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
    const fn check_negation(
        &self,
        key: NameIndex,
        buckets: &[Option<NameIndex>],
        members: &[Member],
    ) {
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
    pub(super) const fn flag_of(&self, key: NameIndex) -> Option<FlagIndex> {
        let named = self.named(key);
        if named.is_retired { None } else { Some(named.flag) }
    }

    const fn sort(&self, key: NameIndex) -> &'static str {
        match self.flag_of(key) {
            Some(flag) if flag.get() == key.get() => "flag",
            Some(_) => "an alias of",
            None => "the retired name",
        }
    }

    const fn owner(&self, key: NameIndex, members: &[Member]) -> &'a str {
        match self.flag_of(key) {
            Some(flag) => members::declaration(members, flag).ident,
            None => bytes::text(self.name(key, Spelling::Dashed)),
        }
    }

    /// The group that declares `key`. For a retired name, only the registry is known.
    const fn group(&self, key: NameIndex, members: &[Member]) -> &'static str {
        match self.flag_of(key) {
            Some(flag) => members::member(members, flag).body.header.ident,
            None => members::registry(members),
        }
    }
}

/// How many buckets a name may be from its own.
const MAX_PROBES: usize = 6;

/// The buckets of the [hints](crate::table::hints).
#[doc(hidden)]
pub struct Hints<const BUCKETS: usize>(pub [Option<NameIndex>; BUCKETS]);

impl<const BUCKETS: usize> Hints<BUCKETS> {
    pub const fn new(parts: Parts<'_>, dialect: Dialect) -> Self {
        let (mut buckets, spelling) = ([None::<NameIndex>; BUCKETS], dialect.spelling());
        let Parts { rows, text, .. } = parts;
        each!(flag in (0, if BUCKETS == 0 { 0 } else { rows.len() }) {
            let (start, len) = rows[flag].name_span(spelling);
            let mut bucket = bytes::sample_name(text, start, len);
            let last = bucket + MAX_PROBES - 1;
            while let Some(_) = buckets[bucket % BUCKETS] && bucket < last {
                bucket += 1;
            }
            // The last bucket may be taken, and then it is the other name that is crowded out.
            buckets[bucket % BUCKETS] = Some(NameIndex::new(flag));
        });
        Self(buckets)
    }
}
