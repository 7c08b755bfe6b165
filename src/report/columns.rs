//! Text in fixed columns, for values that can only be displayed and not measured.

use crate::base::display;
use core::fmt::{self, Display, Write};

/// Passes text on, and knows which column it has reached.
pub(super) struct Columns<'a> {
    out: Option<&'a mut dyn Write>,
    column: usize,
}

impl<'a> Columns<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self { out: Some(out), column: 0 }
    }

    /// Goes on to `column`, or by one blank if the line has reached that. Nothing is cut.
    #[inline]
    pub(super) fn at(&mut self, column: usize) -> Result<&mut Self, fmt::Error> {
        self.skip(column.saturating_sub(self.column).max(1))
    }

    #[inline]
    pub(super) fn skip(&mut self, gap: usize) -> Result<&mut Self, fmt::Error> {
        self.column += gap;
        self.out.as_mut().map_or(Ok(()), |out| blanks(*out, gap))?;
        Ok(self)
    }
}

impl Write for Columns<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            let starts_character = !matches!(byte, 0x80..=0xbf);
            self.column =
                if byte == b'\n' { 0 } else { self.column + usize::from(starts_character) };
        }
        self.out.as_mut().map_or(Ok(()), |out| out.write_str(text))
    }
}

/// The blanks that make `text` up to `width` characters.
pub(super) fn padding(width: usize, text: impl Display) -> impl Display {
    display(move |f| {
        let mut ruler = Columns { out: None, column: 0 };
        write!(ruler, "{text}")?;
        blanks(f, width.saturating_sub(ruler.column))
    })
}

/// Writes blanks in runs, where a format's own padding would write them one by one.
#[inline]
fn blanks(out: &mut dyn Write, count: usize) -> fmt::Result {
    const RUN: &str = "                                ";
    (0..count)
        .step_by(RUN.len())
        .try_for_each(|done| out.write_str(&RUN[..RUN.len().min(count - done)]))
}
