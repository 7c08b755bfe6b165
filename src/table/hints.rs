//! A second index of the flags' own names, for the reader's short cut.
//!
//! It hashes three words of a name in place of all, in the spelling of the registry's own dialect.
//! It may miss a name that is crowded out, since whatever it misses is looked up properly.

use super::{Spelling, Table};
use crate::base::bytes;
use crate::meta::FlagIndex;
use crate::meta::row::Row;

impl Table {
    /// The flag whose own name is `name`, if the hints have it.
    #[inline(always)]
    pub(crate) fn hint(&self, name: &[u8], spelling: Spelling) -> Option<(FlagIndex, &Row)> {
        let (len, mask) = (name.len(), self.hints.len().checked_sub(1)?);
        let mut bucket = bytes::sample_name(name, 0, len);
        loop {
            let flag = self.hints[bucket & mask]?.get();
            let row = self.parts.rows.get(flag)?;
            let (start, own_len) = row.name_span(spelling);
            if own_len == len {
                let own = self.parts.text.get(start..start + len)?;
                if bytes::look_alike(own, name) || bytes::same_name(own, name) {
                    return Some((FlagIndex::new(flag), row));
                }
            }
            bucket += 1;
        }
    }
}
