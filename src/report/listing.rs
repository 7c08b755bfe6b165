//! The values with their origins, for people: one line for a log, or a line for each flag.

use super::columns::Columns;
use super::joined;
use crate::base::display;
use crate::{Attributes, View};
use core::fmt::{self, Write};

/// Where the origins of a listing start.
const ORIGIN_COLUMN: usize = 56;

pub(super) fn summary(view: View<'_>) -> impl fmt::Display {
    display(move |f| {
        if view.changed().next().is_none() {
            return f.write_str("every flag has its default");
        }
        let items = view.changed().map(|flag| {
            let setting = view.table.dialect.setting(view.value(flag));
            display(move |f| write!(f, "{setting} ({})", view.origin_at(flag.index)))
        });
        joined(f, ", ", items)
    })
}

pub(super) fn lines(view: View<'_>) -> impl fmt::Display {
    display(move |f| {
        let mut out = Columns::new(f);
        for flag in view.flags().filter(|flag| !flag.has(Attributes::ABSENT)) {
            write!(out, "{}", view.table.dialect.setting(view.value(flag)))?;
            match flag.has(Attributes::CONSTANT) {
                true => out.at(ORIGIN_COLUMN)?.write_str("(constant)"),
                false => write!(out.at(ORIGIN_COLUMN)?, "({})", view.origin_at(flag.index)),
            }?;
            #[cfg(feature = "files")]
            if let Some(value) = view.waiting(flag) {
                write!(out, ", {} waits for a restart", view.table.dialect.setting(value))?;
            }
            out.write_str("\n")?;
        }
        Ok(())
    })
}
