//! What users should be told about a resolution that succeeded. Nothing is stored for it: each
//! warning is read off the log when it is asked for.

use super::log::Written;
use super::{Explanation, View};
use crate::base::escape::escaped;
use crate::base::{at, bytes, display, outlined};
use crate::error::{suggest_variable, unknown_flag};
use crate::meta::{Attributes, EntryIndex, FlagIndex, Role};
use crate::rule::entry::{Action, Entry};
use crate::rule::state::Decider;
use crate::table::{AliasKind, FlagInfo};
use core::fmt;

/// What a warning is about. See [`Warning`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A deprecated flag or alias was used.
    Deprecated,
    /// A retired name was used, and did nothing.
    Retired,
    /// A variable under the program's prefix names no flag.
    UnknownVariable,
    /// A variable was not read: Kubernetes set it for a service, or the program is set-user-ID.
    IgnoredVariable,
    /// An unknown name was left out, because the user or the program asked for that.
    UnknownFlag,
    /// Another value for a constant was dropped, by the lenient policy or with unknown names.
    Ignored,
    /// A strong rule or ergonomics replaced an explicit value.
    Overridden,
    /// Some flag has an unsafe value.
    Unsafe,
}

/// Something to tell the user. Start-up prints these; other callers choose what to do.
///
/// ```
/// use flagstone::{Settings, WarningKind};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc, retired("perm-size");
///     /// Threads that mark.
///     pub Markers: u32 = 2, deprecated_alias("gc-threads");
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_args(["--gc-threads=4", "--perm-size=64m"])?;
/// let resolved = settings.resolve()?;
/// let warnings: Vec<_> = resolved.warnings().collect();
///
/// assert_eq!(warnings[0].to_string(), "--gc-threads (argument 1) is deprecated; use --markers");
/// assert_eq!(warnings[1].kind(), WarningKind::Retired);
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Warning<'a> {
    view: View<'a>,
    kind: WarningKind,
    subject: Subject,
}

#[derive(Clone, Copy)]
enum Subject {
    Entry(EntryIndex),
    /// A flag, and what decided it or tried to.
    Flag(FlagIndex, Decider),
}

impl Warning<'_> {
    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The flag that it is about, if the name stands for one.
    pub fn flag(&self) -> Option<FlagInfo> {
        match (self.subject, self.kind) {
            (_, WarningKind::UnknownFlag) => None,
            (Subject::Entry(entry), _) if self.view.entries[entry].is_skipped() => None,
            (Subject::Entry(entry), _) => Some(self.view.table.flag(self.view.entries[entry].flag)),
            (Subject::Flag(flag, _), _) => Some(self.view.table.flag(flag)),
        }
    }
}

impl<'a> View<'a> {
    /// What the user should be told, though it did not stop the resolution.
    pub fn warnings(&self) -> impl Iterator<Item = Warning<'a>> + use<'a> {
        let (view, is_notable) = (*self, self.outcome.is_notable);
        let entries = if is_notable { self.written().entries } else { &[] };
        let mut entries = entries.iter().enumerate();
        let mut flags = self.touched().take(if is_notable { usize::MAX } else { 0 });
        let mut unsafe_in_use =
            self.table.role(Role::UnsafeInUse).filter(|&flag| self.state().bits(flag) != 0);
        outlined(core::iter::from_fn(move || {
            let of_entry = |(index, entry)| {
                Some((view.entry_warning(entry)?, Subject::Entry(EntryIndex::new(index))))
            };
            let of_unsafe =
                |flag| (WarningKind::Unsafe, Subject::Flag(flag, view.state().decider(flag)));
            let (kind, subject) = entries
                .find_map(of_entry)
                .or_else(|| flags.find_map(|flag| view.flag_warning(flag)))
                .or_else(|| unsafe_in_use.take().map(of_unsafe))?;
            Some(Warning { view, kind, subject })
        }))
    }

    fn entry_warning(&self, entry: &Entry) -> Option<WarningKind> {
        match entry.action {
            Action::Retired => Some(WarningKind::Retired),
            _ if entry.is_forgiven() => Some(WarningKind::UnknownFlag),
            Action::Misspelt => Some(WarningKind::UnknownVariable),
            Action::Injected | Action::Untrusted => Some(WarningKind::IgnoredVariable),
            Action::Unknown => Some(WarningKind::UnknownFlag),
            Action::Reached | Action::Waiting => None,
            _ if self.is_lost_on_constant(entry) => Some(WarningKind::Ignored),
            _ => {
                let is_deprecated = self.table.row(entry.flag).has(Attributes::DEPRECATED)
                    || self.is_old_name(entry);
                (is_deprecated && entry.mark.origin.is_explicit())
                    .then_some(WarningKind::Deprecated)
            }
        }
    }

    fn is_old_name(&self, entry: &Entry) -> bool {
        entry
            .alias
            .is_some_and(|alias| at(self.table.parts.aliases, alias.get()).kind != AliasKind::Plain)
    }

    fn flag_warning(&self, flag: FlagIndex) -> Option<(WarningKind, Subject)> {
        let state = self.state();
        if self.table.row(flag).has(Attributes::CONSTANT) {
            // A constant has only strong rules, and those that hold agree, or it was an error.
            let rule =
                Decider::Rule(state.graph.rules_of(flag).iter().find(|&it| state.fires(it))?);
            let differs = !state.gives_present(flag, rule);
            return differs.then_some((WarningKind::Ignored, Subject::Flag(flag, rule)));
        }
        let differs = !state.gives_present(flag, Decider::Entry(state.explicit_entry(flag)?));
        differs.then_some((WarningKind::Overridden, Subject::Flag(flag, state.decider(flag))))
    }
}

impl Written<'_> {
    /// The alias that `entry` was given by, as users write it.
    fn alias(&self, entry: &Entry) -> impl fmt::Display {
        let name = entry.alias.map_or("", |alias| bytes::text(self.table.parts.alias_name(alias)));
        display(move |f| write!(f, "{}{}", self.table.dialect.prefix(), escaped(name)))
    }

    /// Why an entry that [is skipped](Entry::is_skipped) sets nothing.
    pub(crate) fn names_no_flag(&self, entry: &Entry) -> impl fmt::Display {
        let source = self.source(entry.mark);
        display(move |f| match entry.action {
            _ if entry.is_forgiven() => write!(f, "ignoring {}", bytes::text(self.name(entry))),
            Action::Retired => {
                write!(f, "{} ({source}) is retired and does nothing", self.alias(entry))?;
                write_advice(f, self.table.old_name(entry.alias).and_then(|old| old.advice))
            }
            Action::Injected => write!(
                f,
                "{source} is ignored, since it is a Kubernetes service link; \
                 `enableServiceLinks: false` turns those off"
            ),
            Action::Untrusted => {
                write!(f, "{source} is ignored, since the program is set-user-ID or set-group-ID")
            }
            _ if self.name(entry).is_empty() => write!(f, "{source}... names no flag"),
            _ => {
                write!(f, "{source} names no flag")?;
                suggest_variable(f, self.table, source.name().unwrap_or_default(), self.name(entry))
            }
        })
    }
}

impl Warning<'_> {
    fn write_entry(&self, f: &mut fmt::Formatter<'_>, index: EntryIndex) -> fmt::Result {
        let (written, entry) = (self.view.written(), &self.view.entries[index]);
        let (flag, source) = (written.table.flag(entry.flag), written.source(entry.mark));
        match self.kind {
            _ if entry.is_skipped() => write!(f, "{}", written.names_no_flag(entry)),
            WarningKind::UnknownFlag => {
                let (table, name) = (written.table, written.name(entry));
                write!(f, "ignoring {}", unknown_flag(table, table.dialect, name, source, true))
            }
            WarningKind::Ignored => write!(f, "{}", self.view.lost_on_constant(index)),
            _ if self.view.is_old_name(entry) => {
                let old = written.table.old_name(entry.alias);
                write!(
                    f,
                    "{} ({source}) {}; use {flag}",
                    written.alias(entry),
                    deprecated(old.and_then(|old| old.retired_in))
                )?;
                write_advice(f, old.and_then(|old| old.advice))
            }
            _ => {
                write!(
                    f,
                    "{flag} ({source}) {}",
                    deprecated(written.table.extra(entry.flag).options.retired_in)
                )?;
                write_advice(f, flag.deprecation())
            }
        }
    }
}

fn deprecated(retired_in: Option<&str>) -> impl fmt::Display {
    display(move |f| {
        f.write_str("is deprecated")?;
        retired_in
            .map_or(Ok(()), |release| write!(f, ", and will be retired in {}", escaped(release)))
    })
}

fn write_advice(f: &mut fmt::Formatter<'_>, advice: Option<&str>) -> fmt::Result {
    advice.map_or(Ok(()), |advice| write!(f, "; {}", escaped(advice)))
}

impl fmt::Display for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flag, cause) = match self.subject {
            Subject::Entry(index) => return self.write_entry(f, index),
            Subject::Flag(flag, decider) => (flag, Explanation::new(self.view, flag, decider)),
        };
        let (info, cause) = (cause.flag(), cause.line());
        match (self.kind, self.view.state().explicit_entry(flag)) {
            (WarningKind::Overridden, Some(entry)) => {
                write!(
                    f,
                    "{} is overridden by {cause}",
                    Explanation::new(self.view, flag, Decider::Entry(entry)).line()
                )
            }
            (WarningKind::Ignored, _) => {
                write!(f, "{}, though a rule needs {cause}", crate::error::constancy(info))
            }
            _ => write!(f, "this configuration is unsafe and only for tests: {cause}"),
        }
    }
}

impl fmt::Debug for Warning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}
