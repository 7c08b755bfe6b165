//! `--help`, grouped by component.

use super::Manual;
use super::facts::{RulesShown, is_plain_switch, signature};
use super::flow::{Flow, MAX_WIDTH};
use super::prose::Prose;
use crate::FlagInfo;
use crate::base::bytes;
use crate::base::escape::{Quoted, is_all_printable};
use core::fmt::{self, Write};

const MIN_WIDTH: usize = 20;

impl fmt::Display for Manual<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = &mut self.page(f);
        self.write(page);
        page.finish()
    }
}

impl Manual<'_> {
    fn page<'f>(&self, out: &'f mut dyn Write) -> Flow<'f> {
        Flow::new(out, self.width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    fn write(&self, page: &mut Flow<'_>) {
        if !self.about.is_empty() {
            page.heading(format_args!("{}\n", self.about.trim_ascii_end()));
        }
        let mut is_empty = true;
        for (group, flag) in self.outline() {
            if let Some(group) = group {
                if core::mem::take(&mut is_empty) {
                    page.heading(format_args!("{}", self.syntax()));
                }
                // A group's doc comment has been trimmed.
                let gap = if group.help().is_empty() { "" } else { " " };
                page.heading(format_args!("\n{}:{gap}{}", group.name(), Prose(group.help())));
            }
            self.write_flag(flag, page);
        }
        match self.topic {
            _ if !is_empty => {}
            "" => page.heading(format_args!("There are no flags.")),
            topic => page.heading(format_args!("No flag matches {}.", Quoted(topic.as_bytes()))),
        }
    }

    fn write_flag(&self, flag: FlagInfo, page: &mut Flow<'_>) {
        page.start_line(2, 4);
        page.push_plain(self.dialect.prefix().as_bytes());
        page.push(self.table.parts.own_name(flag.index, self.dialect.spelling()));
        // Formatting is most of the cost of help, so the usual text goes without it.
        if is_plain_switch(flag) {
            page.push_plain(match self.table.row(flag.index).default {
                0 => b" (bool, default: false)",
                _ => b" (bool, default: true)",
            });
            page.end_line();
        } else {
            page.end_with(format_args!(" ({})", signature(flag)));
        }

        if let help @ [_, ..] = flag.help_bytes() {
            page.start_line(6, 6);
            if is_all_printable(help) {
                page.push_plain(help);
                page.end_line();
            } else {
                page.end_with(format_args!("{}", Prose(bytes::text(help))));
            }
        }
        let rules = match self.topic {
            "" => RulesShown::FewThatSet,
            _ if self.is_about(flag) => RulesShown::All,
            _ => RulesShown::Few,
        };
        self.facts(flag, rules, &mut |label, fact| write_fact(page, label, fact));
    }
}

#[inline(never)]
fn write_fact(page: &mut Flow<'_>, label: &str, fact: fmt::Arguments<'_>) {
    page.start_line(6, 8);
    page.push_plain(label.as_bytes());
    page.push_plain(b": ");
    page.end_with(fact);
}

/// What start-up prints for `--help`, or for `--help=topic`.
#[cfg(feature = "std")]
pub(crate) fn for_terminal(
    manual: Manual<'_>,
    notes: &[std::string::String],
    topic: &str,
) -> impl fmt::Display {
    const HINT: &str = "--help=WORD searches, --help=NAME lists all rules of a flag, and \
        --help=all adds the hidden flags.";
    crate::base::display(move |f| {
        let manual = manual.width(terminal_width());
        let manual = if topic == "all" { manual.hidden() } else { manual.search(topic) };
        let page = &mut manual.page(f);
        if manual.about.is_empty() {
            page.heading(format_args!("Usage: {} [flags]\n", program_name()));
        }
        manual.write(page);
        if topic.is_empty() {
            page.heading(format_args!("\n{HINT}"));
            notes.iter().for_each(|note| page.heading(format_args!("{}", note.as_str())));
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
