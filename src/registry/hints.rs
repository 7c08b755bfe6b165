//! A second index of the flags' own names, for the reader's short cut.
//!
//! It hashes three words of a name in place of all, in the spelling of the registry's own dialect.
//! It may lack a name that is crowded out, since whatever it misses is looked up properly.

use super::arrays::Parts;
use super::names::Spelling;
use super::table::Table;
use crate::base::{bytes, each};
use crate::flag::row::Row;
use crate::parse::Dialect;

/// How many buckets a name may be from its own.
const MAX_PROBES: usize = 6;

/// Buckets that hold one more than the index of a flag, or zero.
#[doc(hidden)]
pub struct Hints<const BUCKETS: usize>(pub [u16; BUCKETS]);

impl<const BUCKETS: usize> Hints<BUCKETS> {
    pub const fn new(parts: &Parts<'_>, dialect: Dialect) -> Self {
        let (mut buckets, spelling) = ([0; BUCKETS], dialect.spelling());
        each!(flag in (0, if BUCKETS == 0 { 0 } else { parts.rows.len() }) {
            let (start, len) = parts.rows[flag].name_span(spelling);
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
        let (home, mask) =
            (bytes::sample_name(name, 0, name.len()), self.hints.len().checked_sub(1)?);
        for probe in 0..MAX_PROBES {
            let flag = usize::from(*self.hints.get((home + probe) & mask)?).wrapping_sub(1);
            let row = self.parts.rows.get(flag)?;
            let (start, len) = row.name_span(spelling);
            if len == name.len() {
                let own = self.parts.text.get(start..start + len)?;
                if own == name || is_respelt(own, name) {
                    return Some((flag, row));
                }
            }
        }
        None
    }
}

#[cold]
fn is_respelt(own: &[u8], name: &[u8]) -> bool {
    bytes::same_name(own, name)
}
