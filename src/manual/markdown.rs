//! The manual as CommonMark.

use super::Manual;
use super::facts::{Rules, signature};
use super::flow::printable;
use super::prose::Prose;
use crate::base::display;
use core::fmt::{self, Display, Write};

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
            paragraphs(self.about.trim_ascii(), f)?;
            writeln!(f, "{}", escaped(self.syntax()))?;
            for (group, flags) in self.sections() {
                writeln!(f, "\n## {}", escaped(group.name()))?;
                section(Prose(group.help()), f)?;
                for flag in flags {
                    writeln!(f, "\n### `{}`", self.dialect.name(flag))?;
                    section(Prose(flag.help()), f)?;
                    writeln!(f, "\n- Type: {}", escaped(signature(flag)))?;
                    self.facts(flag, Rules::All, &mut |label, fact| {
                        writeln!(f, "- {label}: {}", escaped(fact))
                    })?;
                }
            }
            Ok(())
        })
    }
}

/// Writes a block with an empty line after it, if there is any text.
fn paragraphs(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if text.is_empty() { Ok(()) } else { writeln!(f, "{}\n", escaped(text)) }
}

/// Writes a block with an empty line before it, if there is any text.
fn section(text: Prose<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if text.0.trim_ascii().is_empty() { Ok(()) } else { writeln!(f, "\n{}", escaped(text)) }
}

/// Displays `text` so that none of it is markup, and its line breaks are kept.
fn escaped(text: impl Display) -> impl Display {
    let text = printable(text);
    display(move |f| {
        let mut lines = text.lines().map(str::trim_ascii_end).peekable();
        while let Some(line) = lines.next() {
            write_line(line, f)?;
            match lines.peek() {
                Some(next) if !line.is_empty() && !next.is_empty() => f.write_str("\\\n")?,
                Some(_) => f.write_char('\n')?,
                None => {}
            }
        }
        Ok(())
    })
}

fn write_line(line: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // Blanks and digits at the start of a line begin code blocks and lists.
    let mut is_start = true;
    let mut previous = ' ';
    for character in line.chars() {
        match character {
            ' ' if is_start && previous == ' ' => f.write_str("&#32;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '^' | '#' | '$'
            | '{' | '"' | '\'' => write!(f, "\\{character}"),
            // Typographic readers would join `--` and `...`.
            '-' | '.' if previous == character => write!(f, "\\{character}"),
            '-' | '.' | ')' | '+' | '=' | ':' if is_start => write!(f, "\\{character}"),
            _ => f.write_char(character),
        }?;
        is_start &= character.is_ascii_digit() || (character == ' ' && previous == ' ');
        previous = character;
    }
    Ok(())
}
