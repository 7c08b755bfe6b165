//! What an audit has found, as data, as text, and against a list of what is known.

use super::Setting;
use crate::{FlagInfo, manual::RuleInfo};
use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::{fmt, fmt::Write, vec::Vec};

/// One thing that an audit has found.
///
/// It displays as one line, which [`Findings::assert_known`] takes. `{:#}` adds the reason.
///
/// ```
/// use flagstone::audit::{Audit, Finding};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// This build has no vector unit.
///     pub Scalar: bool = true, constant;
///     /// Vectorise loops.
///     pub Vectorise: bool = false;
///
///     rules {
///         strong Scalar => Vectorise = false;
///     }
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let findings = Audit::<Vm>::new().run();
/// assert!(matches!(findings[0], Finding::NeverOn { is_proven: true, .. }));
/// assert_eq!(findings[0].to_string(), "never on: --vectorise");
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// No settings at all resolve, so nothing else was looked for.
    NothingResolves {
        /// Whether there are none. Otherwise the search only found none.
        is_proven: bool,
    },
    /// No settings that resolve leave this switch on. Constants are not reported.
    NeverOn {
        /// The switch.
        flag: FlagInfo,
        /// Whether there are none. Otherwise the search only found none.
        is_proven: bool,
    },
    /// No settings that resolve make this rule's condition hold.
    NeverFires {
        /// The rule.
        rule: RuleInfo,
        /// Whether there are none. Otherwise the search only found none.
        is_proven: bool,
    },
    /// The rules refuse this setting when it is given alone.
    Refused {
        /// The setting.
        setting: Setting,
        /// The resolver's error.
        why: String,
    },
    /// Each of two settings resolves alone, and the rules refuse them together.
    Contradiction {
        /// The settings, in the order of their names.
        settings: [Setting; 2],
        /// The resolver's error.
        why: String,
    },
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NothingResolves { is_proven: true } => f.write_str("never resolves"),
            Self::NothingResolves { .. } => f.write_str("not found to resolve"),
            Self::NeverOn { flag, is_proven: true } => write!(f, "never on: {flag}"),
            Self::NeverOn { flag, .. } => write!(f, "not found on: {flag}"),
            Self::NeverFires { rule, is_proven: true, .. } => write!(f, "never fires: {rule}"),
            Self::NeverFires { rule, .. } => write!(f, "not found to fire: {rule}"),
            Self::Refused { setting, .. } => write!(f, "refused alone: {setting}"),
            Self::Contradiction { settings: [a, b], .. } => write!(f, "contradiction: {a} {b}"),
        }?;
        match self {
            Self::Refused { why, .. } | Self::Contradiction { why, .. } if f.alternate() => {
                why.lines().try_for_each(|line| write!(f, "\n  # {line}"))
            }
            _ => Ok(()),
        }
    }
}

/// All that an [`Audit`](super::Audit) has found, as a sorted slice. It displays as the list that
/// [`assert_known`](Self::assert_known) takes; `{:#}` adds the reasons as comments.
/// [`Finding`] has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub(super) fn new(mut findings: Vec<Finding>) -> Self {
        let is_about_settings =
            |it: &Finding| matches!(it, Finding::Refused { .. } | Finding::Contradiction { .. });
        findings.sort_by_cached_key(|finding| (is_about_settings(finding), finding.to_string()));
        Self(findings)
    }

    /// The findings that `known` does not list.
    ///
    /// `known` has one finding to a line. Blank lines and those that start with `#` are skipped.
    pub fn except(&self, known: &str) -> Self {
        let known: BTreeSet<_> = lines(known).collect();
        Self(self.iter().filter(|it| !known.contains(it.to_string().trim())).cloned().collect())
    }

    /// Checks that `known` lists exactly these findings, in any order.
    ///
    /// # Panics
    ///
    /// With each new finding and its reason, and each line that is no longer a finding.
    #[track_caller]
    pub fn assert_known(&self, known: &str) {
        let found = self.to_string();
        let (found, new): (BTreeSet<_>, _) = (lines(&found).collect(), self.except(known));
        let gone: Vec<_> = lines(known).filter(|line| !found.contains(line)).collect();
        let mut complaint = String::new();
        if !new.is_empty() {
            let _ = write!(complaint, "\nnew findings; change the rules or list them:\n{new:#}");
        }
        if !gone.is_empty() {
            let _ = write!(complaint, "\nno longer found; take them off:\n{}\n", gone.join("\n"));
        }
        assert!(complaint.is_empty(), "the audit differs from its known findings\n{complaint}");
    }
}

fn lines(list: &str) -> impl Iterator<Item = &str> {
    list.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

impl core::ops::Deref for Findings {
    type Target = [Finding];

    fn deref(&self) -> &[Finding] {
        &self.0
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|finding| finding.fmt(f).and_then(|()| f.write_char('\n')))
    }
}
