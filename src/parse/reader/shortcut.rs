//! The word that nearly every command line is made of: a flag's own name, turned on or off, given a
//! value of visible ASCII, or in front of its value.
//!
//! This takes such a word with a third of the instructions. It changes nothing unless it succeeds,
//! and leaves every other word, and every error, to the reader proper.

use super::{Last, Next, Reader, Target};
use crate::base::{bytes, name};
use crate::error::EXPLAINS;
use crate::meta::row::Row;
use crate::meta::{Attributes, FlagIndex};
use crate::parse::Parser;
use crate::parse::dialect::Style;
use crate::rule::entry::{Action, Entry, Mark};
use crate::table::{Dialect, Named};
use crate::value::{Repr, Syntax};

impl Reader<'_, '_> {
    #[inline(always)]
    pub(super) fn shortcut(&mut self, word: &[u8], dialect: Dialect) -> Option<()> {
        if !matches!(self.next, Next::Option) || (EXPLAINS && self.follows_secret) {
            return None;
        }
        let (table, spelling, hotspot) =
            (self.table, dialect.spelling(), dialect == Dialect::HotSpot);
        if hotspot && table.dialect != dialect {
            // The hints are spelt for the registry's own dialect.
            return None;
        }
        let body = match (dialect, self.style) {
            (Dialect::HotSpot, Style::Bare) => word,
            _ => word.strip_prefix(dialect.prefix().as_bytes())?,
        };
        let (body, sign) = match (body, name::after_no_dash(body)) {
            ([sign @ (b'+' | b'-'), name @ ..], _) if hotspot => (name, Some(*sign == b'+')),
            // No flag is named `no-x` beside `x`, so trying the negation first changes nothing.
            (_, Some(name)) if !hotspot => (name, Some(false)),
            _ => (body, None),
        };
        // No name holds an `=`, so a word that is found whole need not be searched for one. The
        // loop goes round again only for a long value, and keeps to one copy of the search.
        let mut has_value = bytes::ends_near(body, b'=');
        let (flag, row, text) = loop {
            let (name, text) = if has_value { split_at_value(body)? } else { (body, &[][..]) };
            match table.hint(name, spelling) {
                Some((flag, row)) if name != b"help" && row.extra.is_none() => {
                    break (flag, row, text);
                }
                None if !has_value => has_value = true,
                _ => return None,
            }
        };
        match has_value {
            false if row.is_switch && row.bounds.is_none() => {
                self.take(flag, sign.or((!hotspot).then_some(true))?.into(), Last::Switch(flag))
            }
            true if sign.is_none() && !row.has(Attributes::SECRET) => {
                self.take_value(flag, row, text, dialect)
            }
            false
                if dialect == Dialect::Gnu
                    && sign.is_none()
                    && !row.is_switch
                    && !row.has(Attributes::SECRET) =>
            {
                self.last = Last::Value(flag);
                self.await_value(Target::Flag(Named::own(flag)));
                Some(())
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn take_value(
        &mut self,
        flag: FlagIndex,
        row: &Row,
        text: &[u8],
        dialect: Dialect,
    ) -> Option<()> {
        let table = self.table;
        let syntax = dialect.syntax();
        if row.repr == Repr::Span {
            return self.take_text(flag, text, syntax);
        }
        let bits = table.object(flag).parse(text, syntax, self.parser.log.text).ok()?.bits();
        if row.bounds.is_some() && !table.is_in_range(flag, bits, &[]) {
            return None;
        }
        self.take(flag, bits, Last::Value(flag))
    }

    #[inline(never)]
    fn take_text(&mut self, flag: FlagIndex, text: &[u8], syntax: Syntax) -> Option<()> {
        let (object, log) = (self.table.object(flag), &mut self.parser.log);
        let kind = object.kind();
        if kind.list || !kind.is_text() || text.starts_with(b"~") {
            return None;
        }
        let before = log.checkpoint();
        let bits = log.encode(|out| object.parse(text, syntax, out)).ok();
        let taken = bits.and_then(|bits| self.take(flag, bits, Last::Value(flag)));
        if taken.is_none() {
            self.parser.log.roll_back(before);
        }
        taken
    }

    #[inline(always)]
    fn take(&mut self, flag: FlagIndex, bits: u64, last: Last) -> Option<()> {
        self.parser.log.entries.add(self.entry(Named::own(flag), bits)).ok()?;
        self.last = last;
        Some(())
    }
}

/// Splits a word at its last `=`, if only visible ASCII follows that.
#[inline(always)]
fn split_at_value(word: &[u8]) -> Option<(&[u8], &[u8])> {
    // Bytes that are not ASCII are negative, so one comparison finds them and the blanks.
    let equals = word.iter().rposition(|&byte| byte == b'=' || byte as i8 <= b' ' as i8)?;
    let (name, [b'=', text @ ..]) = word.split_at(equals) else { return None };
    Some((name, text))
}

impl Parser<'_> {
    /// The same for a scalar or a preset that is given by its name.
    #[inline]
    pub(in crate::parse) fn option_shortcut(
        &mut self,
        mark: Mark,
        name: &[u8],
        value: Option<&[u8]>,
    ) -> Option<()> {
        let table = self.log.table;
        let (flag, row) = table.hint(name, table.dialect.spelling())?;
        let is_plain = row.extra.is_none() && row.repr != Repr::Span;
        let bits = match value {
            _ if self.dry_run.is_some() => return None,
            None if row.is_switch && (is_plain || row.has(Attributes::ACTS_AT_ONCE)) => 1,
            Some(text) if is_plain && text.iter().all(u8::is_ascii_graphic) => {
                table.object(flag).parse(text, self.dialect.syntax(), self.log.text).ok()?.bits()
            }
            _ => return None,
        };
        let entry = Entry::new(Action::Set, flag, bits, mark);
        match (is_plain, row.bounds) {
            (true, None) => self.log.entries.add(entry).ok(),
            (true, Some(_)) => self.log.admit(entry).ok(),
            (false, _) => self.log.callbacks_of(flag).add?(&mut self.log, entry).ok(),
        }
    }
}
