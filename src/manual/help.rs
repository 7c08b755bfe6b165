//! `--help`, grouped by component.

use super::Manual;
use super::facts::{Rules, signature};
use super::flow::{Flow, MAX_WIDTH, is_plain};
use super::prose::Prose;
use crate::base::bytes;
use crate::base::escape::Quoted;
use crate::{Attributes, FlagInfo};
use core::fmt::{self, Write};

const MIN_WIDTH: usize = 20;

impl fmt::Display for Manual<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = &mut self.page(f);
        self.write(page)?;
        page.finish()
    }
}

impl Manual<'_> {
    fn page<'f>(&self, out: &'f mut dyn Write) -> Flow<'f> {
        Flow::new(out, self.width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    fn write(&self, page: &mut Flow<'_>) -> fmt::Result {
        if !self.about.is_empty() {
            page.heading(format_args!("{}\n", self.about.trim_ascii_end()))?;
        }
        let mut is_empty = true;
        for (group, flags) in self.sections() {
            if core::mem::take(&mut is_empty) {
                page.heading(format_args!("{}", self.syntax()))?;
            }
            let gap = if group.help().trim_ascii().is_empty() { "" } else { " " };
            page.heading(format_args!("\n{}:{gap}{}", group.name(), Prose(group.help())))?;
            for flag in flags {
                self.write_flag(flag, page)?;
            }
        }
        match self.topic {
            _ if !is_empty => Ok(()),
            "" => page.heading(format_args!("There are no flags.")),
            topic => page.heading(format_args!("No flag matches {}.", Quoted(topic.as_bytes()))),
        }
    }

    fn write_flag(&self, flag: FlagInfo, page: &mut Flow<'_>) -> fmt::Result {
        page.start_line("  ", "    ")?;
        page.push_plain(self.dialect.prefix().as_bytes())?;
        page.push(self.table.parts.own_name(flag.index, self.dialect.spelling()))?;
        let row = self.table.row(flag.index);
        // Most flags are simple switches, and formatting is most of the cost of help.
        let is_simple = row.is_switch
            && !row.is_optional
            && row.extra.is_none()
            && row.attributes == Attributes::NONE;
        match (is_simple, row.default) {
            (true, 0) => page.push_plain(b" (bool, default: false)"),
            (true, _) => page.push_plain(b" (bool, default: true)"),
            _ => write!(page, " ({})", signature(flag)),
        }?;
        page.end_line()?;

        let help = flag.help_bytes();
        if !help.is_empty() {
            page.start_line("      ", "      ")?;
            match is_plain(help) {
                true => page.push_plain(help),
                false => write!(page, "{}", Prose(bytes::text(help))),
            }?;
            page.end_line()?;
        }
        let rules = match self.topic {
            "" => Rules::FewThatSet,
            _ if self.is_about(flag) => Rules::All,
            _ => Rules::Few,
        };
        self.facts(flag, rules, &mut |label, fact| {
            page.start_line("      ", "        ")?;
            page.push_plain(label.as_bytes())?;
            page.push_plain(b": ")?;
            write!(page, "{fact}")?;
            page.end_line()
        })
    }
}

/// What start-up prints for `--help`, or for `--help=topic`.
#[cfg(feature = "std")]
pub(crate) fn for_terminal(
    table: &'static crate::table::Table,
    about: &str,
    notes: &[std::string::String],
    topic: &str,
) -> impl fmt::Display {
    const HINT: &str = "--help=WORD searches, --help=NAME lists all rules of a flag, and \
        --help=all adds the hidden flags.";
    crate::base::display(move |f| {
        let manual = Manual::new(table).about(about).width(terminal_width());
        let manual = if topic == "all" { manual.hidden() } else { manual.search(topic) };
        let page = &mut manual.page(f);
        if about.is_empty() {
            page.heading(format_args!("Usage: {} [flags]\n", program_name()))?;
        }
        manual.write(page)?;
        if topic.is_empty() {
            page.heading(format_args!("\n{HINT}"))?;
            notes.iter().try_for_each(|note| page.heading(format_args!("{note}")))?;
        }
        page.finish()
    })
}

#[cfg(feature = "std")]
fn terminal_width() -> usize {
    let columns = std::env::var_os("COLUMNS").and_then(|columns| columns.to_str()?.parse().ok());
    columns.filter(|&columns| columns > 0).or_else(crate::cell::terminal_width).unwrap_or(80)
}

#[cfg(feature = "std")]
fn program_name() -> impl fmt::Display {
    let path = argv::iter().next().map_or(&b"program"[..], std::ffi::OsStr::as_encoded_bytes);
    let name = path.rsplit(|&byte| std::path::is_separator(byte.into())).next();
    crate::base::escape::Escaped(name.unwrap_or(path))
}
