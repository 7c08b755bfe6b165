//! `--help`, grouped by component.

use super::Manual;
use super::facts::signature;
use super::flow::{Flow, MAX_WIDTH};
use super::prose::Prose;
use crate::FlagInfo;
use crate::base::escape::Quoted;
use core::fmt::{self, Write};

const MIN_WIDTH: usize = 20;

impl fmt::Display for Manual<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&mut self.flow(f))
    }
}

impl Manual<'_> {
    fn flow<'f>(&self, out: &'f mut dyn Write) -> Flow<'f> {
        Flow::new(out, self.width.clamp(MIN_WIDTH, MAX_WIDTH))
    }

    fn write(&self, flow: &mut Flow<'_>) -> fmt::Result {
        if !self.about.is_empty() {
            write!(flow, "{}\n\n", self.about.trim_ascii_end())?;
        }
        let mut is_empty = true;
        for (group, flags) in self.sections() {
            if core::mem::take(&mut is_empty) {
                writeln!(flow, "{}", self.syntax())?;
            }
            let gap = if group.help().trim_ascii().is_empty() { "" } else { " " };
            flow.indent("", "");
            writeln!(flow, "\n{}:{gap}{}", group.name(), Prose(group.help()))?;
            for flag in flags {
                self.write_flag(flag, flow)?;
            }
        }
        match self.topic {
            _ if !is_empty => Ok(()),
            "" => flow.write_str("There are no flags.\n"),
            topic => writeln!(flow, "No flag matches {}.", Quoted(topic.as_bytes())),
        }
    }

    fn write_flag(&self, flag: FlagInfo, flow: &mut Flow<'_>) -> fmt::Result {
        flow.indent("  ", "    ");
        write!(flow, "{} ({})", self.dialect.name(flag), signature(flag))?;
        flow.end_line()?;
        flow.indent("      ", "      ");
        let help = flag.help();
        if !help.is_empty() {
            write!(flow, "{}", Prose(help))?;
            flow.end_line()?;
        }
        flow.indent("      ", "        ");
        self.facts(flag, !self.is_about(flag), &mut |label, fact| {
            write!(flow, "{label}: {fact}")?;
            flow.end_line()
        })
    }
}

/// What start-up prints for `--help`, or for `--help=topic`.
#[cfg(feature = "std")]
pub(crate) fn for_terminal(
    table: &'static crate::registry::table::Table,
    about: &str,
    topic: &str,
) -> impl fmt::Display {
    const HINT: &str = "\n--help=WORD searches, --help=NAME lists all rules of a flag, and \
        --help=all adds the hidden flags.\n";
    fmt::from_fn(move |f| {
        let manual = Manual::new(table).about(about).width(terminal_width());
        let manual = if topic == "all" { manual.hidden() } else { manual.search(topic) };
        let flow = &mut manual.flow(f);
        if about.is_empty() {
            write!(flow, "Usage: {} [flags]\n\n", program_name())?;
        }
        manual.write(flow)?;
        flow.indent("", "");
        flow.write_str(if topic.is_empty() { HINT } else { "" })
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
