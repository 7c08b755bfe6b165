//! Checks a registry's rules from a test, and makes command lines for fuzzers.
//!
//! Both put settings to the resolver that start-up uses, and neither installs anything.
//! [`Audit`] and [`CommandLines`] have examples, and [`Finding`] lists what an audit can find.
//!
//! # What a finding proves
//!
//! "Never" covers any number of explicit settings with any values, under the standard policy, in
//! this build. It does not cover host defaults, ergonomics or the lenient policy. `develop` flags
//! are constants in a release build, so the findings there can differ.
//!
//! Rules tell values apart only by comparing them, so the search tries each value that a rule names
//! and one from each gap between them. It reads from each result which flags had a say, and varies
//! only those. Gates and required flags are supplied as needed.
//!
//! It says "not found" in place of "never" when:
//!
//! - it has used up its [`budget`](Audit::budget);
//! - a flag that matters has a `check`, or values that it cannot list: a `Parsed`, your own type,
//!   or text that is compared with `<`. [`samples`](Audit::samples) adds values;
//! - a `constraint` or a computed default is in the way. To get past a constraint, it changes one
//!   more flag of any kind.
//!
//! The search for pairs skips two settings only if no rule connects what they change, and one
//! number or text stands for all that clash in the same pair. It does not report conflicts that
//! need three settings, pairs with a setting that is refused alone, or pairs that only a
//! `constraint` refuses.

mod blame;
mod domain;
mod finding;
mod generator;
mod lab;
mod pairs;
mod search;
mod wiring;

pub use finding::{Finding, Findings};
pub use generator::CommandLines;
pub use lab::Setting;

use crate::manual::RuleInfo;
use crate::{Registry, Settings, Store};
use core::{fmt, marker::PhantomData};
use lab::Lab;
use search::{BUDGET, Discovery, Explorer, Goal};
use std::{vec, vec::Vec};

/// A search of `R` for switches that can never be on, rules that can never fire, and settings
/// that contradict each other. It judges as [`Policy::Standard`](crate::Policy::Standard) does.
///
/// ```
/// use flagstone::audit::Audit;
///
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
/// Audit::<Vm>::new().run().assert_known("contradiction: --jitless --turbo");
/// ```
#[must_use]
pub struct Audit<R> {
    samples: Vec<Setting>,
    budget: usize,
    registry: PhantomData<fn() -> R>,
}

impl<R: Registry> Audit<R> {
    /// An audit that may resolve 20,000 times for each switch and each rule.
    pub fn new() -> Self {
        Self { samples: Vec::new(), budget: BUDGET, registry: PhantomData }
    }

    /// Changes how often it may resolve for one switch or rule before it says "not found".
    pub fn budget(self, resolutions: usize) -> Self {
        Self { budget: resolutions, ..self }
    }

    /// Adds values to try, for flags whose valid values cannot be guessed: one that is `Parsed`,
    /// of your own type, or has a `check`.
    pub fn samples<S: Store>(mut self, samples: &Settings<R, S>) -> Self {
        self.samples.extend(Setting::all_of(samples));
        self
    }

    /// Runs the audit.
    pub fn run(&self) -> Findings {
        Findings::new(audit(Explorer::new(Lab::new::<R>(), &self.samples), self.budget))
    }
}

impl<R: Registry> Default for Audit<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> fmt::Debug for Audit<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("budget", &self.budget).finish_non_exhaustive()
    }
}

fn audit(mut explorer: Explorer, budget: usize) -> Vec<Finding> {
    let table = explorer.lab.table;
    let base = match explorer.search(Goal::Resolves, budget) {
        Discovery::Found(base) => base,
        answer => {
            return vec![Finding::NothingResolves { is_proven: answer == Discovery::Impossible }];
        }
    };
    let mut misses = |goal| match explorer.search(goal, budget) {
        Discovery::Found(_) => None,
        answer => Some(answer == Discovery::Impossible),
    };

    let mut findings = Vec::new();
    for flag in table.flags().filter(|&flag| flag.kind().is_switch() && !domain::is_constant(flag))
    {
        let missed = misses(Goal::On(flag.index));
        findings.extend(missed.map(|is_proven| Finding::NeverOn { flag, is_proven }));
    }
    let mut rules: Vec<_> = RuleInfo::all(table).collect();
    rules.sort_by_cached_key(|rule| rule.target().index);
    for rule in rules {
        let missed = misses(Goal::Fires(rule.index));
        findings.extend(missed.map(|is_proven| Finding::NeverFires { rule, is_proven }));
    }
    findings.extend(pairs::contradictions(&mut explorer, &base));
    findings
}
