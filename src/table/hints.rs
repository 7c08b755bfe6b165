//! A second index of the flags' own names, for the reader's short cut.
//!
//! It hashes three words of a name in place of all, in the spelling of the registry's own dialect.
//! It may miss a name that is crowded out or stands behind one of the same length, since whatever
//! it misses is looked up properly.

use super::{Spelling, Table};
use crate::base::bytes;
use crate::meta::FlagIndex;
use crate::meta::row::Row;

/// A name that is shorter than a word is hashed whole as quickly.
pub(crate) const MIN_HINTED_LEN: usize = 8;

impl Table {
    /// The flag whose own name is `name`, if the hints have it.
    #[inline(always)]
    pub(crate) fn hint(&self, name: &[u8], spelling: Spelling) -> Option<(FlagIndex, &Row)> {
        let flag = match spelling {
            _ if name.len() < MIN_HINTED_LEN => self.unhinted(name, spelling),
            Spelling::Dashed => self.search::<false>(name),
            Spelling::Camel => self.search::<true>(name),
        }?;
        Some((flag, self.parts.rows.get(flag.get())?))
    }

    #[inline(never)]
    fn search<const IS_CAMEL: bool>(&self, name: &[u8]) -> Option<FlagIndex> {
        let (spelling, len) =
            (if IS_CAMEL { Spelling::Camel } else { Spelling::Dashed }, name.len());
        let mut bucket = (len >= MIN_HINTED_LEN).then(|| bytes::sample_name(name, 0, len))?;
        let (flag, start) = loop {
            let held = self.hints.get(bucket & self.hints.len().wrapping_sub(1))?;
            let flag = (*held)?.get();
            match self.parts.rows.get(flag)?.name_span(spelling) {
                (start, own_len) if own_len == len => break (flag, start),
                _ => bucket += 1,
            }
        };
        bytes::same_name(self.parts.text.get(start..start + len)?, name)
            .then_some(FlagIndex::new(flag))
    }

    #[inline(never)]
    fn unhinted(&self, name: &[u8], spelling: Spelling) -> Option<FlagIndex> {
        self.lookup(name, spelling).filter(|named| named.alias.is_none()).map(|named| named.flag)
    }
}
