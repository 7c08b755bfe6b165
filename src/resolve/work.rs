//! A set of values without its generics, while it is being made.

use super::log::{Checkpoint, Log, Written};
use super::notes::NoteCount;
use super::sparse::for_each_in_either;
use super::{Policy, View};
use crate::base::need;
use crate::error::Error;
use crate::meta::{Attributes, FlagIndex};
use crate::rule::entry::{Action, Entry, Mark};
use crate::rule::state::{Copied, Slot};
use crate::value::{KeptSet, Raw};

/// What a resolution has found beside the values.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) policy: Policy,
    /// The log before any list was joined.
    pub(crate) said: Checkpoint,
    /// Whether any entry or rule is worth a second look, for an error or a warning.
    pub(crate) is_notable: bool,
    /// Those that any flag with an entry has.
    pub(super) attributes: Attributes,
    /// Whether it was made from an earlier set, whose frozen flags it had to leave as they were.
    pub(crate) is_frozen: bool,
    /// Whether it is a copy of an installed set, and so holds no guess at a secret.
    pub(crate) was_installed: bool,
    pub(crate) had_ergonomics: bool,
    /// Whether it is known that no flag of the table has a computed default.
    pub(super) computes_nothing: bool,
    pub(super) notes: NoteCount,
}

impl Outcome {
    pub(crate) const BLANK: Self = Self {
        policy: Policy::Standard,
        said: Checkpoint::START,
        is_notable: false,
        attributes: Attributes::NONE,
        is_frozen: false,
        was_installed: false,
        had_ergonomics: false,
        computes_nothing: false,
        notes: NoteCount::NONE,
    };
}

/// Calls its argument with a blank set, of the same registry and in the same type of store.
pub(crate) type Spare = fn(&mut dyn FnMut(&mut Work<'_>));

/// The parts of a `Resolved`, borrowed to be changed.
pub(crate) struct Work<'a> {
    pub(crate) log: Log<'a>,
    pub(crate) slots: &'a mut [Slot],
    pub(crate) copies: &'a mut [Copied],
    pub(crate) touched: &'a mut [usize],
    pub(crate) pending: &'a mut [usize],
    pub(crate) outcome: &'a mut Outcome,
    pub(crate) policy: &'a mut Policy,
    /// The installed values, if all but live flags must keep them. [`Work::hold`] sets it.
    pub(crate) frozen: Option<&'a View<'a>>,
    pub(crate) spare: Spare,
}

impl<'a> Work<'a> {
    /// Makes all but live flags keep their values in `frozen`, or with `None` frees them again.
    #[inline]
    pub(crate) fn hold(&mut self, frozen: Option<&'a View<'a>>) {
        need::FROZEN.announce();
        self.frozen = frozen;
    }

    #[inline(always)]
    pub(super) fn held(&self) -> Option<&'a View<'a>> {
        self.frozen.filter(|_| need::FROZEN.arises())
    }

    #[cfg_attr(feature = "fast", inline(never))]
    pub(crate) fn view(&self) -> View<'_> {
        let (table, entries, text) =
            (self.log.table, self.log.entries.items(), self.log.text.items());
        View {
            table,
            rules: self.log.rules,
            entries,
            text,
            kept: KeptSet::of(self.log.text),
            slots: self.slots,
            copies: self.copies,
            touched: self.touched,
            outcome: *self.outcome,
            watch: None,
        }
    }

    pub(crate) fn reborrow<'b>(&'b mut self) -> Work<'b> {
        let Self { log, slots, copies, touched, pending, outcome, policy, frozen, spare } = self;
        Work {
            log: log.reborrow(),
            slots,
            copies,
            touched,
            pending,
            outcome,
            policy,
            frozen: *frozen,
            spare: *spare,
        }
    }

    /// Makes it blank again, in time that follows what it holds and not the size of the table.
    pub(crate) fn clear(&mut self) {
        for_each_in_either([self.touched; 2], |flag| self.slots[flag] = Slot::BLANK);
        self.touched.fill(0);
        self.log.roll_back(Checkpoint::START);
        *self.outcome = Outcome::BLANK;
    }

    /// Runs `step` on a blank set of the registry, and in the type of store, that `spare` is for.
    pub(crate) fn with_spare<T>(spare: Spare, step: impl FnOnce(&mut Work<'_>) -> T) -> T {
        let (mut step, mut result) = (Some(step), None);
        spare(&mut |work| result = step.take().map(|step| step(work)));
        result.expect("a spare set is lent to its borrower")
    }

    /// Becomes a copy of a set that may be in another type of store, and has `policy` of its own.
    pub(crate) fn become_copy_of(&mut self, from: &View<'_>, policy: Policy) -> Result<(), Error> {
        self.clear();
        *self.policy = policy;
        self.log.fill(&Written { entries: from.entries, ..from.written() })?;
        *self.outcome = from.outcome;
        self.touched.copy_from_slice(from.touched);
        self.copies.copy_from_slice(from.copies);
        from.touched().for_each(|flag| self.slots[flag] = from.slots[flag]);
        Ok(())
    }

    /// Decides the flags of a blank set by the entries of its log alone, with no rule.
    pub(crate) fn rank_alone(&mut self) -> Result<(), Error> {
        self.outcome.said = self.log.checkpoint();
        self.rank();
        self.gather_lists()
    }

    /// Drops what the last evaluation derived, so that more can be said.
    pub(super) fn reopen(&mut self) {
        self.log.roll_back(self.outcome.said);
    }
}

impl Log<'_> {
    /// Adds a value that another set has checked already.
    pub(crate) fn put(&mut self, flag: FlagIndex, value: Raw<'_>, mark: Mark) -> Result<(), Error> {
        let bits = self.keep_value(value)?;
        self.push(Entry::new(Action::Set, flag, bits, mark))
    }
}
