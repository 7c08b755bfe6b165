//! The manual as CommonMark.

use super::Manual;
use super::facts::{RulesShown, signature};
use super::flow::make_printable;
use super::prose::Prose;
use crate::base::display;
use core::fmt::{Display, Write};
use std::string::String;

impl Manual<'_> {
    /// Displays a heading for each group (`##`) and flag (`###`), with every fact and rule.
    ///
    /// Doc comments are escaped: a reader shows them as they were written, and never as markup.
    ///
    /// ```
    /// flagstone::registry!(pub Vm: (flagstone::Safety));
    ///
    /// let page = flagstone::manual::Manual::of::<Vm>().markdown().to_string();
    /// assert!(page.contains("### `--disallow-unsafe-flags`"));
    /// ```
    pub fn markdown(self) -> impl Display {
        display(move |f| {
            let page = &mut Page::default();
            if !self.about.trim_ascii().is_empty() {
                page.add("", self.about.trim_ascii(), "\n\n");
            }
            page.add("", self.syntax(), "\n");
            for (group, flag) in self.outline() {
                if let Some(group) = group {
                    page.add("\n## ", group.name(), "\n");
                    page.add_prose(group.help());
                }
                write!(page.done, "\n### `{}`\n", self.dialect.name(flag))?;
                page.add_prose(flag.help());
                page.add("\n- Type: ", signature(flag), "\n");
                self.facts(flag, RulesShown::All, &mut |label, fact| {
                    page.done.extend(["- ", label]);
                    page.add(": ", fact, "\n");
                });
                f.write_str(page.done.drain(..).as_str())?;
            }
            f.write_str(&page.done)
        })
    }
}

#[derive(Default)]
struct Page {
    /// Markdown that is yet to be put out.
    done: String,
    /// Text that is yet to be escaped.
    plain: String,
}

impl Page {
    /// Adds a doc comment, which has been trimmed, with an empty line before it.
    #[inline]
    fn add_prose(&mut self, help: &str) {
        if !help.is_empty() {
            self.add("\n", Prose(help), "\n");
        }
    }

    /// Adds `text` so that none of it is markup and its line breaks are kept, between some markup.
    fn add(&mut self, before: &str, text: impl Display, after: &str) {
        self.done += before;
        make_printable(&text, &mut self.plain);
        let mut lines = self.plain.lines().map(str::trim_ascii_end).peekable();
        while let Some(line) = lines.next() {
            escape(line, &mut self.done);
            match lines.peek() {
                Some(next) if !line.is_empty() && !next.is_empty() => self.done += "\\\n",
                Some(_) => self.done += "\n",
                None => {}
            }
        }
        self.done += after;
    }
}

#[inline]
fn escape(line: &str, out: &mut String) {
    // Blanks and digits at the start of a line begin code blocks and lists.
    let (mut is_start, mut previous, mut copied) = (true, b' ', 0);
    for (at, byte) in line.bytes().enumerate() {
        let is_margin = is_start && byte == b' ' && previous == b' ';
        let is_markup = match byte {
            b'\\' | b'`' | b'*' | b'_' | b'[' | b']' | b'<' | b'>' | b'|' | b'&' | b'~' | b'^'
            | b'#' | b'$' | b'{' | b'"' | b'\'' => true,
            // Typographic readers would join `--` and `...`.
            b'-' | b'.' => is_start || previous == byte,
            b')' | b'+' | b'=' | b':' => is_start,
            _ => false,
        };
        if is_margin || is_markup {
            out.extend([&line[copied..at], if is_margin { "&#32;" } else { "\\" }]);
            copied = at + usize::from(is_margin);
        }
        is_start &= is_margin || byte.is_ascii_digit();
        previous = byte;
    }
    *out += &line[copied..];
}
