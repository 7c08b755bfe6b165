//! Finds a flag by name, in an open-addressed index that the compiler has filled.

use super::Parts;
use crate::base::{at, bytes, name};
use crate::meta::row::Row;

/// Which of a flag's two names is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `tier-up-calls`
    Dashed,
    /// `TierUpCalls`
    Camel,
}

impl Row {
    /// The start and the length of a flag's name in the table's text.
    #[inline(always)]
    pub(crate) const fn name_span(&self, spelling: Spelling) -> (usize, usize) {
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
}
