//! `--help`, grouped by component.

use crate::flag::Attributes;
use crate::registry::table::Table;
use core::fmt;

/// What start-up prints for `--help`, or for `--help=topic`.
pub(crate) fn for_terminal(table: &'static Table, about: &str, topic: &str) -> impl fmt::Display {
    let width = crate::cell::terminal_width().unwrap_or(80);
    fmt::from_fn(move |f| {
        writeln!(f, "{about}")?;
        for group in table.group_infos() {
            writeln!(f, "\n{}: {}", group.name(), group.help())?;
            for flag in group
                .flags()
                .filter(|flag| !flag.has(Attributes::HIDDEN) && flag.name().contains(topic))
            {
                writeln!(
                    f,
                    "  {flag}  ({}, default {})\n      {:.width$}",
                    flag.kind().name(),
                    flag.default(),
                    flag.help()
                )?;
            }
        }
        Ok(())
    })
}
