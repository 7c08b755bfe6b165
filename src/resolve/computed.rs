//! Defaults that are computed at start-up.
//!
//! Nothing declares what a computation reads. When it asks for a flag, the defaults that bear on
//! that flag are computed first, there and then. So each function runs once, and sees only values
//! that are final. A live write leaves a default as it is unless something that it has read differs.

use super::log::Log;
use super::notes::{DefaultsReads, Reads, Topic, seen};
use super::view::Watch;
use super::work::Work;
use super::{Policy, View};
use crate::base::arena::Arena;
use crate::base::buffer::Buffer;
use crate::base::{FAST, bitset, need};
use crate::cell::kept::Holder;
use crate::error::{Error, ErrorKind, error, no_room};
use crate::meta::row::store_range;
use crate::meta::{Attributes, FlagIndex};
use crate::rule::Origin;
use crate::rule::entry::{Action, Mark};
use crate::value::{Encoded, Invalid, Raw, Repr};
use core::cell::{OnceCell, RefCell};

/// The bytes of computed text that computations can read from each other without a heap.
const READABLE_TEXT: usize = 512;

pub type Compute = fn(&View<'_>, Proposal<'_>);

/// A flag's way to compute its default.
#[derive(Clone, Copy)]
pub(crate) struct Computed {
    function: Compute,
    /// Naming this here keeps the rest of the file out of programs that compute no default.
    compute_all: fn(&mut Work<'_>, Option<&View<'_>>) -> Result<(), Error>,
}

impl Computed {
    pub(crate) const fn new(function: Compute) -> Self {
        Self { function, compute_all }
    }
}

impl Work<'_> {
    /// Gives every flag its value, computed defaults included.
    pub(crate) fn evaluate_and_compute(&mut self) -> Result<(), Error> {
        self.evaluate_and_compute_since(None)
    }

    /// The same, but takes from `earlier` each default that would see what it saw there.
    pub(crate) fn evaluate_and_compute_since(
        &mut self,
        earlier: Option<&View<'_>>,
    ) -> Result<(), Error> {
        let is_known = FAST && earlier.is_some_and(|earlier| earlier.outcome.computes_nothing);
        let callbacks = if is_known || !need::EXTRAS.arises() { &[] } else { self.log.callbacks };
        match callbacks.iter().find_map(|callbacks| callbacks.computed) {
            Some(computed) => (computed.compute_all)(self, earlier),
            None => self.evaluate().inspect(|()| self.outcome.computes_nothing = FAST),
        }
    }
}

/// Evaluates `work`, and again with the defaults that it turns out to lack.
#[inline(never)]
fn compute_all(work: &mut Work<'_>, earlier: Option<&View<'_>>) -> Result<(), Error> {
    match work.evaluate() {
        Err(error) if error.kind() == ErrorKind::NoRoom => return Err(error),
        result if work.view().uncomputed().next().is_none() => return result,
        // A conflict may be due to a default that is missing. If not, it comes again in the end.
        _ => {}
    }
    let reads = DefaultsReads::default();
    // The program's functions borrow their text from a view, so they get one of a copy.
    Work::with_spare(work.spare, |copy| {
        copy.become_copy_of(&work.view(), *work.policy)?;
        let mut room = [0; READABLE_TEXT];
        let computer = Computer {
            before: copy.view(),
            earlier,
            reads: &reads,
            work: RefCell::new(&mut *work),
            texts: Arena::new(&mut room),
            objects: Holder::default(),
            failure: OnceCell::new(),
        };
        for flag in computer.before.uncomputed() {
            computer.compute(flag, None);
        }
        computer.failure.into_inner().map_or(Ok(()), Err)
    })?;
    work.reopen();
    work.evaluate()?;
    work.note_defaults(&reads);
    Ok(())
}

impl View<'_> {
    /// The flags whose computed defaults would count and have not been worked out.
    fn uncomputed(&self) -> impl Iterator<Item = FlagIndex> {
        let extras = self.table.parts.extras.iter();
        extras.map(|extra| extra.flag).filter(|&flag| self.is_uncomputed(flag))
    }

    fn is_uncomputed(&self, flag: FlagIndex) -> bool {
        let row = self.table.row(flag);
        self.table.extra(flag).options.computed.is_some()
            && self.slots[flag].entry.is_none()
            && !row.has(Attributes::CONSTANT)
            && (row.has(Attributes::LIVE) || !self.outcome.is_frozen)
    }

    /// An uncomputed flag that `flag` is, or that rules derive it from. The search passes over the
    /// flags in `seen`, and adds those that it visits.
    fn uncomputed_behind(&self, flag: FlagIndex, seen: &mut [usize]) -> Option<FlagIndex> {
        if bitset::contains(seen, flag.get()) {
            return None;
        }
        bitset::insert(seen, flag.get());
        if self.is_uncomputed(flag) {
            return Some(flag);
        }
        let (state, graph) = (self.state(), &self.table.graph);
        // A rule that changed an explicit value would be an error.
        if self.policy() != Policy::Lenient
            && state.is_given(flag)
            && state.gives_present(flag, state.unruled(flag))
        {
            return None;
        }

        let mut premises = graph
            .rules_of(flag)
            .iter()
            .flat_map(|rule| graph.condition(rule))
            .filter(|node| node.reads_a_flag());
        premises.find_map(|node| self.uncomputed_behind(node.flag, seen))
    }
}

/// Computes the defaults of one resolution.
struct Computer<'a, 'w> {
    /// The values before any default was computed.
    before: View<'a>,
    /// The set that a live write replaces, or that overrides are laid on.
    earlier: Option<&'a View<'a>>,
    reads: &'a DefaultsReads,
    /// The values so far. It is never borrowed while one of the program's functions runs.
    work: RefCell<&'a mut Work<'w>>,
    texts: Arena<'a>,
    objects: Holder,
    /// The first error. A function that is running cannot be stopped, but no other is started.
    failure: OnceCell<Error>,
}

/// One function while it runs, and the one that is waiting for its result.
struct Computation<'c, 'a, 'w> {
    computer: &'c Computer<'a, 'w>,
    flag: FlagIndex,
    waiting: Option<&'c Self>,
    reads: Reads,
}

impl<'a, 'w> Computer<'a, 'w> {
    fn compute(&self, flag: FlagIndex, waiting: Option<&Computation<'_, 'a, 'w>>) {
        let work = self.work.borrow();
        let is_due = self.failure.get().is_none() && work.view().is_uncomputed(flag);
        let Some(computed) = work.log.callbacks_of(flag).computed.filter(|_| is_due) else {
            return;
        };
        drop(work);

        let mut computation =
            Computation { computer: self, flag, waiting, reads: Reads::default() };
        let mark = Mark::program(Origin::Computed);
        if let Some(value) = computation.earlier_value() {
            self.add(&mut |log| log.put(flag, value, mark));
        } else {
            computation.reads = Reads::default();
            let view = View { watch: Some(&computation), ..self.before };
            let propose = &mut |encode: Encode<'_>| {
                self.add(&mut |log| log.set(flag, Action::Set, mark, &mut *encode));
            };
            (computed.function)(&view, Proposal(propose));
        }
        self.reads.add(flag, &computation.reads);
    }

    /// Lets `add` give a flag its default, and works out what follows from that.
    fn add(&self, add: &mut dyn FnMut(&mut Log<'_>) -> Result<(), Error>) {
        let mut work = self.work.borrow_mut();
        work.reopen();
        if let Err(error) = add(&mut work.log) {
            self.fail(error);
        }
        // Conflicts are judged when all defaults are there.
        let _ = work.evaluate();
    }

    fn fail(&self, error: Error) {
        let _ = self.failure.set(error);
    }
}

impl<'a> Computation<'_, 'a, '_> {
    /// What the function gave last time, if it would read the same again. The flags are compared in
    /// the order of reading, so none is computed that the function would not have asked for.
    fn earlier_value(&self) -> Option<Raw<'a>> {
        let earlier = self.computer.earlier?;
        let is_same = |flag| {
            self.notice(Some(flag));
            self.read(flag).is_some()
                && seen(earlier, flag) == seen(&self.computer.work.borrow().view(), flag)
        };
        let written = earlier.written();
        let mut entries = written.entries.iter();
        let entry =
            entries.find(|it| it.flag == self.flag && it.mark.origin == Origin::Computed)?;
        let mut read = earlier.noted(Topic::ReadByDefaults).read_by_default_of(self.flag)?;
        read.all(is_same).then(|| written.show(entry).raw)
    }

    /// A default that must be computed before this function can read `flag`. Its own is not one:
    /// it sees that flag as it would be without the function.
    fn needs(&self, flag: FlagIndex) -> Option<FlagIndex> {
        let mut work = self.computer.work.borrow_mut();
        let seen = core::mem::take(&mut work.pending);
        seen.fill(0);
        bitset::insert(seen, self.flag.get());
        let needed = work.view().uncomputed_behind(flag, seen);
        work.pending = seen;
        needed
    }

    fn is_waiting(&self, flag: FlagIndex) -> bool {
        core::iter::successors(self.waiting, |outer| outer.waiting).any(|outer| outer.flag == flag)
    }
}

impl Watch for Computation<'_, '_, '_> {
    fn notice_lacking(&self, lacking: &'static str) {
        self.reads.notice_lacking(lacking);
        if let Err(why) = self.reads.check_all_were_there() {
            let flag = self.computer.before.table.flag(self.flag);
            self.computer
                .fail(error!(Constraint, flag, "the default of {flag} cannot be computed: {why}"));
        }
    }

    fn notice(&self, flag: Option<FlagIndex>) {
        self.reads.notice(flag);
    }

    fn read(&self, flag: FlagIndex) -> Option<(Raw<'_>, Origin)> {
        let (computer, table) = (self.computer, self.computer.before.table);
        while let Some(needed) = self.needs(flag).filter(|_| computer.failure.get().is_none()) {
            if self.is_waiting(needed) {
                let (flag, other) = (table.flag(self.flag), table.flag(needed));
                computer.fail(error!(
                    Contradiction,
                    flag,
                    "the computed default of {flag} depends on {other}, in a loop; give one a value"
                ));
            }
            computer.compute(needed, Some(self));
        }

        let work = computer.work.borrow();
        let (now, before) = (work.view(), &computer.before);
        let bits = now.state().bits(flag);
        let raw = match store_range(bits).filter(|_| table.row(flag).repr == Repr::Span) {
            None => table.raw(flag, bits),
            Some(_) if now.raw(flag) == before.raw(flag) => before.raw(flag),
            Some(range) => match now.raw(flag).kept() {
                Some(object) => Raw::Kept(computer.objects.hold(object)),
                None => {
                    let kept = computer.texts.keep(&now.text[range]);
                    Raw::Bytes(kept.ok_or_else(|| computer.fail(no_room("TEXT"))).ok()?)
                }
            },
        };
        Some((raw, now.origin_at(flag)))
    }
}

type Encode<'a> = &'a mut dyn FnMut(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>;

/// Takes the value that a function has computed.
pub struct Proposal<'a>(&'a mut dyn FnMut(Encode<'_>));

impl Proposal<'_> {
    pub(crate) fn make(self, encode: impl FnOnce(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>) {
        let mut encode = Some(encode);
        self.0(&mut |out| encode.take().map_or(Err(Invalid::Malformed), |encode| encode(out)));
    }
}
