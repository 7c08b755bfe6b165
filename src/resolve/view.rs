//! A resolved set of values, borrowed and without its generics. Every report starts from one.

use super::log::Written;
use super::rule_code::RuleCode;
use super::{Explanation, Policy};
use crate::base::bytes;
use crate::meta::row::Row;
use crate::meta::{FlagIndex, Role};
use crate::rule::Origin;
use crate::rule::entry::Entry;
use crate::rule::state::{Copied, Decider, Slot, State};
use crate::table::{FlagInfo, Shown, Table};
use crate::value::{KeptSet, Raw, Repr};
use core::fmt;

/// Sees each read that one of the program's functions makes.
pub(crate) trait Watch {
    /// Is told the identifier of a flag that was asked for, and that the registry lacks.
    fn notice_lacking(&self, flag: &'static str);

    /// Is told of a look at one flag, or with `None` at all of them.
    fn notice(&self, _flag: Option<FlagIndex>) {}

    /// The value of `flag` and its origin, if they may not be those in the view.
    fn read(&self, _flag: FlagIndex) -> Option<(Raw<'_>, Origin)> {
        None
    }
}

/// The values of a [`Resolved`](crate::Resolved), for code that does not know the registry:
/// constraints, computed defaults and reports.
///
/// ```
/// use flagstone::{Registry, Settings};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
///     /// Threads that sweep.
///     pub Sweepers: u32 = 1, computed("half of the markers", |flags| flags.get::<Markers>() / 2);
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--markers=8")?;
/// let resolved = settings.resolve()?;
/// let view = resolved.view();
/// assert_eq!(view.value(Vm::find("sweepers").unwrap()).to_string(), "4");
/// assert_eq!(view.changed().count(), 2);
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) table: &'static Table,
    pub(crate) rules: Option<&'static RuleCode>,
    pub(crate) entries: &'a [Entry],
    pub(crate) text: &'a [u8],
    pub(crate) kept: KeptSet<'a>,
    pub(crate) slots: &'a [Slot],
    pub(crate) copies: &'a [Copied],
    /// The flags that may differ from their declared defaults.
    pub(crate) touched: &'a [usize],
    pub(crate) outcome: super::work::Outcome,
    /// Present while one of the program's functions runs.
    pub(crate) watch: Option<&'a dyn Watch>,
}

impl<'a> View<'a> {
    /// The value of a flag of this registry.
    ///
    /// # Panics
    ///
    /// If `flag` is another registry's.
    pub fn value(&self, flag: FlagInfo) -> Shown<'a> {
        self.notice_own(flag);
        flag.show(self.watched(flag.index).map_or_else(|| self.raw(flag.index), |(raw, _)| raw))
    }

    /// Why a flag of this registry has its value.
    ///
    /// # Panics
    ///
    /// If `flag` is another registry's.
    #[inline(never)]
    pub fn why(&self, flag: FlagInfo) -> Explanation<'a> {
        self.notice_own(flag);
        self.explain(flag.index)
    }

    #[inline(never)]
    pub(super) fn notice_own(&self, flag: FlagInfo) {
        assert!(core::ptr::eq(flag.table, self.table), "the flag is from another registry");
        self.notice(Some(flag.index));
    }

    #[inline]
    pub(crate) fn explain(&self, flag: FlagIndex) -> Explanation<'a> {
        Explanation::new(*self, flag, self.state().decider(flag))
    }

    /// Every flag of the registry.
    pub fn flags(&self) -> impl ExactSizeIterator<Item = FlagInfo> + Clone + use<> {
        self.table.flags()
    }

    /// The flags whose values differ from their declared defaults, in the order of declaration.
    pub fn changed(&self) -> impl Iterator<Item = FlagInfo> + use<'a> {
        let view = *self;
        self.touched()
            .filter(move |&flag| view.if_changed(flag).is_some())
            .map(move |flag| view.table.flag(flag))
    }

    /// The policy that was applied, which `--flag-processing-mode` may have chosen.
    pub fn policy(&self) -> Policy {
        self.outcome.policy
    }

    #[inline]
    pub(crate) fn state(&self) -> State<'a> {
        State {
            graph: &self.table.graph,
            entries: self.entries,
            text: self.text,
            slots: self.slots,
            copies: self.copies,
        }
    }

    /// What was said, without the entries that resolving has derived from it.
    pub(crate) fn written(&self) -> Written<'a> {
        Written {
            table: self.table,
            entries: bytes::part(self.entries, 0, self.outcome.said.entries),
            text: self.text,
            kept: self.kept,
        }
    }

    #[inline(never)]
    pub(crate) fn raw(&self, flag: FlagIndex) -> Raw<'a> {
        self.raw_here(flag)
    }

    /// [`raw`](Self::raw) without a call, for a reader that knows the flag as a constant.
    #[inline]
    pub(crate) fn raw_here(&self, flag: FlagIndex) -> Raw<'a> {
        self.raw_of(flag, self.state().bits(flag))
    }

    /// The value that `decider` gives `flag`.
    #[inline(never)]
    pub(crate) fn raw_by(&self, flag: FlagIndex, decider: Decider) -> Raw<'a> {
        self.raw_of(flag, self.state().bits_by(flag, decider))
    }

    /// Whether `flag` has another value in `other`, which is of the same registry.
    #[inline(never)]
    pub(crate) fn differs(&self, other: &View<'_>, flag: FlagIndex) -> bool {
        match self.table.row(flag).repr {
            Repr::Span => self.raw(flag) != other.raw(flag),
            _ => self.state().bits(flag) != other.state().bits(flag),
        }
    }

    /// The value of `flag`, unless that is its declared default.
    #[inline]
    pub(crate) fn if_changed(&self, flag: FlagIndex) -> Option<Raw<'a>> {
        match self.table.row(flag) {
            Row { repr: Repr::Span, .. } => {
                Some(self.raw(flag)).filter(|raw| *raw != self.table.default(flag))
            }
            row => Some(self.state().bits(flag)).filter(|&bits| bits != row.default).map(Raw::Bits),
        }
    }

    #[inline]
    fn raw_of(&self, flag: FlagIndex, bits: u64) -> Raw<'a> {
        self.table.with_object(flag, self.state().raw(flag, bits), self.kept)
    }

    /// The value of `flag` and its origin, for one of the program's own functions.
    pub(crate) fn read(&self, flag: FlagIndex) -> (Raw<'a>, Origin) {
        self.watched(flag).unwrap_or_else(|| (self.raw(flag), self.origin_at(flag)))
    }

    /// What any watch has for `flag` in the place of the view's own value and origin.
    #[inline]
    fn watched(&self, flag: FlagIndex) -> Option<(Raw<'a>, Origin)> {
        self.watch?.read(flag)
    }

    /// Tells any watch that the program looks at one flag, or with `None` at all of them.
    pub(crate) fn notice(&self, flag: Option<FlagIndex>) {
        if let Some(watch) = self.watch {
            watch.notice(flag);
        }
    }

    /// The value that `flag` was given explicitly, whatever it has in the end.
    pub(crate) fn given(&self, flag: FlagIndex) -> Option<Raw<'a>> {
        Some(self.raw_by(flag, Decider::Entry(self.state().explicit_entry(flag)?)))
    }

    /// Whether a user or the host has named a value for `flag`.
    pub(crate) fn is_chosen(&self, flag: FlagIndex) -> bool {
        let state = self.state();
        state.is_given(flag) || state.origin_of(state.unruled(flag)) == Origin::Host
    }

    #[inline(never)]
    pub(crate) fn origin_at(&self, flag: FlagIndex) -> Origin {
        let state = self.state();
        state.origin_of(state.decider(flag))
    }

    pub(crate) fn touched(&self) -> impl Iterator<Item = FlagIndex> + use<'a> {
        self.notice(None);
        FlagIndex::in_set(self.touched)
    }

    /// Whether the switch in `role` is on, if the registry has one.
    #[inline(never)]
    pub(crate) fn switch(&self, role: Role) -> Option<bool> {
        self.table.role(role).map(|flag| self.state().bits(flag) != 0)
    }
}

/// Lists the values that differ from their declared defaults. Secrets are redacted.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.changed().map(|flag| (flag, self.value(flag)))).finish()
    }
}
