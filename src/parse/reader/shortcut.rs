//! The word that nearly every command line is made of: a flag's own name, exactly as it is stored,
//! turned on or off or given a number.
//!
//! This takes such a word with half the instructions. It changes nothing unless it succeeds, and
//! leaves every other word, and every error, to the reader proper.

use super::Reader;
use crate::flag::name;
use crate::parse::Dialect;
use crate::parse::dialect::{Directive, Shape};
use crate::registry::names::Spelling;
use crate::registry::table::Named;
use crate::value::{Encoded, Repr, Syntax};

impl Reader<'_, '_> {
    #[inline(always)]
    pub(super) fn shortcut(&mut self, word: &[u8], dialect: Dialect) -> Option<()> {
        if self.pending.is_some() || self.has_ended {
            return None;
        }
        let Shape::Option(Directive { name, sign, value, replaces: false }) =
            dialect.split(word, self.style)
        else {
            return None;
        };
        // No flag is named `no-x` beside `x`, so trying the negation first changes nothing.
        let (name, sign, buckets) = match (dialect.spelling(), name::after_no_dash(name)) {
            (Spelling::Camel, _) => (name, sign, self.table.camel_buckets),
            (Spelling::Dashed, Some(positive)) => (positive, Some(false), self.table.buckets),
            (Spelling::Dashed, None) if name == b"help" => return None,
            (Spelling::Dashed, None) => (name, sign, self.table.buckets),
        };
        let (flag, row) = self.table.parts.probe_exact(buckets, name, dialect.spelling())?;
        let hotspot = dialect == Dialect::HotSpot;
        let bits = match (sign, value) {
            _ if row.extra != 0 => return None,
            (Some(on), None) if row.is_switch => on.into(),
            (None, None) if row.is_switch && !hotspot => 1,
            (None, Some(text)) if row.repr != Repr::Span => {
                let (codec, syntax) =
                    (self.table.parts.codecs[flag], Syntax { hotspot, ..Syntax::PLAIN });
                let Ok(Encoded::Bits(bits)) = codec.read(text, syntax, self.parser.log.text) else {
                    return None;
                };
                bits
            }
            _ => return None,
        };
        if row.bounds != 0 && !self.table.is_in_range(flag, crate::value::Raw::Bits(bits)) {
            return None;
        }
        let named = Named { flag, alias: 0, is_retired: false };
        self.parser.log.entries.add(self.entry(named, bits)).ok()?;
        self.last = Some(named);
        Some(())
    }
}
