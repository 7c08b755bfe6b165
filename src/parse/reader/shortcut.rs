//! The word that nearly every command line is made of: a flag's own name, turned on or off or
//! given a number.
//!
//! This takes such a word with a third of the instructions. It changes nothing unless it succeeds,
//! and leaves every other word, and every error, to the reader proper.

use super::Reader;
use crate::base::bytes;
use crate::flag::name;
use crate::parse::Dialect;
use crate::parse::dialect::Style;
use crate::registry::table::Named;
use crate::value::{Encoded, Repr, Syntax};

impl Reader<'_, '_> {
    #[inline(always)]
    pub(super) fn shortcut(&mut self, word: &[u8], dialect: Dialect) -> Option<()> {
        if self.pending.is_some() || self.has_ended {
            return None;
        }
        let (table, spelling, hotspot) =
            (self.table, dialect.spelling(), dialect == Dialect::HotSpot);
        let body = match (dialect, self.style) {
            (Dialect::HotSpot, Style::Bare) => word,
            _ => word.strip_prefix(dialect.prefix().as_bytes())?,
        };
        let (body, sign) = match (body, name::after_no_dash(body)) {
            ([sign @ (b'+' | b'-'), name @ ..], _) if hotspot => (name, Some(*sign == b'+')),
            // No flag is named `no-x` beside `x`, so trying the negation first changes nothing.
            (_, Some(name)) if !hotspot => (name, Some(false)),
            (b"help", _) => return None,
            _ => (body, None),
        };
        // No name holds an `=`, so a word that is found whole need not be searched for one.
        let whole = if bytes::ends_near(body, b'=') { None } else { table.hint(body, spelling) };
        let (flag, row, bits) = match whole {
            Some((flag, row)) if row.is_switch => {
                (flag, row, sign.or((!hotspot).then_some(true))?.into())
            }
            Some(_) => return None,
            None if sign.is_some() => return None,
            None => {
                let equals = body.iter().rposition(|&byte| byte == b'=')?;
                let (name, text) = (&body[..equals], &body[equals + 1..]);
                let (flag, row) = table.hint(name, spelling)?;
                if row.repr == Repr::Span || name == b"help" {
                    return None;
                }
                let syntax = Syntax { hotspot, ..Syntax::PLAIN };
                let read = table.codec(flag).read(text, syntax, self.parser.log.text);
                let Ok(Encoded::Bits(bits)) = read else { return None };
                (flag, row, bits)
            }
        };
        if row.extra != 0 || (row.bounds != 0 && !table.is_in_range(flag, bits, &[])) {
            return None;
        }
        let named = Named::own(flag);
        self.parser.log.entries.add(self.entry(named, bits)).ok()?;
        self.last = Some(named);
        Some(())
    }
}
