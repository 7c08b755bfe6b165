//! A second index of the flags' own names, for the reader's short cut.
//!
//! It hashes three words of a name in place of all, in the spelling of the registry's own dialect.
//! It may miss a name that is crowded out or stands behind one of the same length, since whatever
//! it misses is looked up properly.

use super::arrays::Parts;
use super::names::Spelling;
use super::table::Table;
use crate::base::{bytes, each};
use crate::flag::row::Row;
use crate::parse::Dialect;

/// How many buckets a name may be from its own.
const MAX_PROBES: usize = 6;

/// A name that is shorter than a word is hashed whole as quickly.
const MIN_LEN: usize = 8;

/// Buckets that hold one more than the index of a flag, or zero.
#[doc(hidden)]
pub struct Hints<const BUCKETS: usize>(pub [u16; BUCKETS]);

impl<const BUCKETS: usize> Hints<BUCKETS> {
    pub const fn new(parts: &Parts<'_>, dialect: Dialect) -> Self {
        let (mut buckets, spelling) = ([0; BUCKETS], dialect.spelling());
        each!(flag in (0, if BUCKETS == 0 { 0 } else { parts.rows.len() }) {
            let (start, len) = parts.rows[flag].name_span(spelling);
            if len < MIN_LEN {
                continue;
            }
            let mut bucket = bytes::sample_name(parts.text, start, len);
            let last = bucket + MAX_PROBES - 1;
            while buckets[bucket % BUCKETS] != 0 && bucket < last {
                bucket += 1;
            }
            // The last bucket may be taken, and then it is the other name that is crowded out.
            buckets[bucket % BUCKETS] = flag as u16 + 1;
        });
        Self(buckets)
    }
}

impl Table {
    /// The flag whose own name is `name`, if the hints have it.
    #[inline(always)]
    pub(crate) fn hint(&self, name: &[u8], spelling: Spelling) -> Option<(usize, &Row)> {
        let flag = match spelling {
            _ if name.len() < MIN_LEN => self.unhinted(name, spelling),
            Spelling::Dashed => self.search::<false>(name),
            Spelling::Camel => self.search::<true>(name),
        }?;
        Some((flag, self.parts.rows.get(flag)?))
    }

    #[inline(never)]
    fn search<const IS_CAMEL: bool>(&self, name: &[u8]) -> Option<usize> {
        let (spelling, len) =
            (if IS_CAMEL { Spelling::Camel } else { Spelling::Dashed }, name.len());
        let mut bucket = (len >= MIN_LEN).then(|| bytes::sample_name(name, 0, len))?;
        let (flag, start) = loop {
            let held = self.hints.get(bucket & self.hints.len().wrapping_sub(1))?;
            let flag = usize::from(*held).wrapping_sub(1);
            match self.parts.rows.get(flag)?.name_span(spelling) {
                (start, own_len) if own_len == len => break (flag, start),
                _ => bucket += 1,
            }
        };
        bytes::same_name(self.parts.text.get(start..start + len)?, name).then_some(flag)
    }

    #[inline(never)]
    fn unhinted(&self, name: &[u8], spelling: Spelling) -> Option<usize> {
        self.lookup(name, spelling).filter(|named| named.alias == 0).map(|named| named.flag)
    }
}
