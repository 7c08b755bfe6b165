//! The values with their origins, for people: one line for a log, or a line for each flag.

use super::columns::Columns;
use super::joined;
use crate::base::display;
use crate::{Attributes, View};
use core::fmt::{self, Write};

/// Where the origins of a listing start.
const ORIGIN_COLUMN: usize = 56;

impl<'a> View<'a> {
    /// One line for a log: each value that is not the declared default, and its origin.
    ///
    /// It is for people. To pass settings on, use [`Resolved::export`](crate::Resolved::export).
    ///
    /// ```
    /// flagstone::flags! {
    ///     /// The compiler.
    ///     pub group Jit;
    ///     /// Run without generating code.
    ///     pub Jitless: bool = false;
    ///     /// Use the top tier.
    ///     pub Turbo: bool = true;
    ///
    ///     rules {
    ///         strong Jitless => Turbo = false;
    ///     }
    /// }
    /// flagstone::registry!(pub Vm: (Jit));
    ///
    /// let mut settings = flagstone::Settings::<Vm>::new();
    /// settings.parse_str("--jitless")?;
    /// let resolved = settings.resolve()?;
    ///
    /// let summary = resolved.view().summary().to_string();
    /// assert_eq!(summary, "--jitless (command line), --no-turbo (strong rule)");
    /// assert_eq!(resolved.view().listing().to_string().lines().count(), 2);
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    pub fn summary(&self) -> impl fmt::Display + use<'a> {
        let view = *self;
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

    /// A line for every flag that this build has, with its value, its origin, and any value that
    /// waits for a restart.
    /// [`summary`](Self::summary) has an example.
    pub fn listing(&self) -> impl fmt::Display + use<'a> {
        let view = *self;
        display(move |f| {
            let mut out = Columns::new(f);
            for flag in view.flags().filter(|flag| !flag.has(Attributes::ABSENT)) {
                write!(out, "{}", view.table.dialect.setting(view.value(flag)))?;
                match flag.has(Attributes::CONSTANT) {
                    true => out.at(ORIGIN_COLUMN, "(constant)"),
                    false => {
                        out.at(ORIGIN_COLUMN, format_args!("({})", view.origin_at(flag.index)))
                    }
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
}
