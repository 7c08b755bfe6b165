//! The quick way to write help. Most lines are short and plain: they are gathered as bytes and
//! written in bulk, and only the others go through [`Flow`].

use super::flow::{Flow, plain_len};
use crate::base::bytes;
use arrayvec::ArrayVec;
use core::fmt::{self, Write};

const CAPACITY: usize = 1024;

/// A writer of indented lines.
pub(super) struct Page<'a> {
    flow: Flow<'a>,
    /// Finished lines, and then the line at hand.
    gathered: ArrayVec<u8, CAPACITY>,
    /// Where the line at hand starts, and where its text does. Once any of it has gone through
    /// the flow, the rest must too.
    line: Option<(usize, usize)>,
}

impl<'a> Page<'a> {
    pub(super) fn new(flow: Flow<'a>) -> Self {
        Self { flow, gathered: ArrayVec::new_const(), line: Some((0, 0)) }
    }

    /// Starts a line after the margin `first`. What is wrapped from it has the margin `wrapped`.
    #[inline]
    pub(super) fn start(&mut self, first: &'static str, wrapped: &'static str) -> fmt::Result {
        if self.gathered.remaining_capacity() < CAPACITY / 4 {
            self.finish()?;
        }
        self.flow.indent(first, wrapped);
        self.line = Some((self.gathered.len(), self.gathered.len() + first.len()));
        self.push(first.as_bytes())
    }

    /// Adds bytes that are a whole `str`.
    #[inline]
    pub(super) fn push(&mut self, text: &[u8]) -> fmt::Result {
        self.gathered.try_extend_from_slice(text).or_else(|_| self.spill(text))
    }

    /// Ends the line, and wraps or escapes it if it needs that.
    #[inline(never)]
    pub(super) fn end(&mut self) -> fmt::Result {
        let line = &self.gathered[self.line.map_or(0, |(start, _)| start)..];
        if plain_len(line) == line.len() { self.end_plain() } else { self.spill(b"\n") }
    }

    /// Ends a line that is known to be printable ASCII.
    #[inline]
    pub(super) fn end_plain(&mut self) -> fmt::Result {
        if self.line.is_some_and(|(start, _)| self.gathered.len() - start <= self.flow.width)
            && self.gathered.try_push(b'\n').is_ok()
        {
            return Ok(());
        }
        self.spill(b"\n")
    }

    /// Writes a whole line without a margin.
    #[inline(never)]
    pub(super) fn heading(&mut self, text: fmt::Arguments<'_>) -> fmt::Result {
        self.start("", "")?;
        self.write_fmt(text)?;
        self.end()
    }

    /// Writes out the lines that have been ended.
    #[inline(never)]
    pub(super) fn finish(&mut self) -> fmt::Result {
        self.flow.out.write_str(bytes::text(&self.gathered))?;
        self.gathered.clear();
        Ok(())
    }

    /// Hands the line at hand to the flow, and `more` after it.
    #[inline(never)]
    fn spill(&mut self, more: &[u8]) -> fmt::Result {
        let (gathered, (start, text)) =
            (bytes::text(&self.gathered), self.line.take().unwrap_or((0, 0)));
        self.flow.out.write_str(&gathered[..start])?;
        self.flow.write_str(&gathered[text..])?;
        self.gathered.clear();
        self.flow.write_str(bytes::text(more))
    }
}

impl Write for Page<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes())
    }
}
