//! Finds a flag by name, in open-addressed tables that the compiler fills.

use super::arrays::Parts;
use super::table::AliasKind;
use super::tree::{self, Member};
use crate::base::{bytes, each};
use crate::flag::mistake::{Part::Text, refuse};
use crate::flag::name;

/// Which of a flag's two names is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `tier-up-calls`
    Dashed,
    /// `TierUpCalls`
    Camel,
}

/// For each spelling, buckets that hold one more than a key, or zero. A key is the index of a
/// flag, or the number of flags plus the index of an alias.
#[doc(hidden)]
pub struct Names<const BUCKETS: usize>([[u16; BUCKETS]; 2]);

impl<const BUCKETS: usize> Names<BUCKETS> {
    pub const fn new(parts: &Parts<'_>, members: &[Member]) -> Self {
        let (mut names, keys) = ([[0; BUCKETS]; 2], parts.rows.len() + parts.aliases.len());
        each!(spelling in &[Spelling::Dashed, Spelling::Camel] => {
            let buckets = &mut names[*spelling as usize];
            each!(key in (0, keys) {
                let name = parts.name(key, *spelling);
                match parts.probe(buckets, name, *spelling) {
                    Err(free) => buckets[free] = key as u16 + 1,
                    Ok(other) => refuse(
                        "{} `{}` and {} `{}` are both named `{}`; rename one, or give a group a prefix",
                        &[
                            Text(parts.sort(other)),
                            Text(parts.owner(other, members)),
                            Text(parts.sort(key)),
                            Text(parts.owner(key, members)),
                            Text(bytes::text(name)),
                        ],
                    ),
                }
            });
        });
        each!(key in (0, keys) {
            if let Some(positive) = name::after_no_dash(parts.name(key, Spelling::Dashed))
                && let Ok(other) = parts.probe(&names[Spelling::Dashed as usize], positive, Spelling::Dashed)
            {
                refuse(
                    "{} `{}` is named `no-{}`, which is how users turn off `{}`; rename it",
                    &[Text(parts.sort(key)), Text(parts.owner(key, members)), Text(bytes::text(positive)), Text(parts.owner(other, members))],
                );
            }
        });
        Self(names)
    }

    pub const fn buckets(&self) -> [&[u16]; 2] {
        [&self.0[0], &self.0[1]]
    }
}

impl<'a> Parts<'a> {
    #[inline]
    pub(crate) const fn name(&self, key: usize, spelling: Spelling) -> &'a [u8] {
        let (start, len) = if key < self.rows.len() {
            let row = &self.rows[key];
            match (spelling, row.ident_len) {
                (Spelling::Camel, 1..) => {
                    (row.name as usize + row.name_len as usize, row.ident_len as usize)
                }
                _ => (row.name as usize, row.name_len as usize),
            }
        } else {
            let alias = &self.aliases[key - self.rows.len()];
            (alias.name as usize, alias.len as usize)
        };
        bytes::part(self.text, start, len)
    }

    /// The key that has `name`, or else the free bucket where it would go.
    #[inline]
    pub(crate) const fn probe(
        &self,
        buckets: &[u16],
        name: &[u8],
        spelling: Spelling,
    ) -> Result<usize, usize> {
        let mask = buckets.len() - 1;
        let mut bucket = bytes::hash_name(name) as usize & mask;
        while let held @ 1.. = buckets[bucket] as usize {
            if bytes::same_name(self.name(held - 1, spelling), name) {
                return Ok(held - 1);
            }
            bucket = (bucket + 1) & mask;
        }
        Err(bucket)
    }

    const fn sort(&self, key: usize) -> &'static str {
        match key.checked_sub(self.rows.len()) {
            None => "flag",
            Some(alias) if matches!(self.aliases[alias].kind, AliasKind::Retired) => {
                "the retired name"
            }
            Some(_) => "an alias of",
        }
    }

    const fn owner(&self, key: usize, members: &[Member]) -> &'a str {
        let flag = match key.checked_sub(self.rows.len()) {
            None => key,
            Some(alias) if matches!(self.aliases[alias].kind, AliasKind::Retired) => {
                return bytes::text(self.name(key, Spelling::Dashed));
            }
            Some(alias) => self.aliases[alias].flag as usize,
        };
        tree::declaration(members, flag).ident
    }
}
