//! Changes while the program runs. Each is a whole resolution of what start-up was told and what
//! has been written since, so it gives what start-up would have given.

use super::HasState;
use super::globals::{Values, with_stored};
use super::publish::{Purpose, publish};
use super::running::{AnyRunning, Kept, Stage, keeps_state};
use crate::base::bitset;
use crate::cell::Writer;
use crate::error::{Error, error};
use crate::meta::storage::Storage;
use crate::meta::{Attributes, EntryIndex, FlagIndex};
use crate::resolve::log::Written;
use crate::resolve::work::Work;
use crate::resolve::{Phase, View};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark};
use crate::rule::solver::{Clash, Conflict};
use crate::settings::{Resolved, Settings};
use crate::table::{FlagInfo, Table};
use crate::value::{Encoded, Raw};

/// Puts the second set in the place of the first: in every thread, or in one test's scope.
type Publish<'a> = &'a dyn Fn(&View<'_>, &View<'_>) -> Result<(), Error>;

/// The installed set, and the one that is to take its place.
struct Change<'a> {
    now: &'a View<'a>,
    next: Work<'a>,
    is_frozen: bool,
}

/// Runs `prepare`, which fills and resolves the next set, and then installs that.
fn change<R: HasState>(
    kept: &mut Kept<Resolved<R>>,
    publish: Publish<'_>,
    prepare: &mut dyn FnMut(&mut Change<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (now, mut next) = (kept.resolved.view(), Resolved::blank());
    next.settings.set_policy(kept.resolved.policy());
    prepare(&mut Change { now: &now, next: next.work(), is_frozen: kept.stage == Stage::Frozen })?;
    publish(&now, &next.view())?;
    kept.resolved.take_from(&mut next);
    Ok(())
}

/// Takes the locks, and catches up with any other registry that shares a group.
fn locked<R: HasState, T>(
    action: impl FnOnce(&mut Kept<Resolved<R>>, Publish<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    const {
        assert!(
            keeps_state(R::TABLE),
            "without `std`, only a registry with live flags remembers its start-up; keep the `Resolved`"
        )
    };
    #[cfg(feature = "testing")]
    if let Some((layer, running)) = super::scope::innermost::<R>() {
        return action(&mut running.0.lock(), &|_, next| {
            layer.publish(next);
            Ok(())
        });
    }
    let mut kept = R::running().0.lock();
    if kept.stage == Stage::Idle {
        return Err(error!(
            NotInstalled,
            None, "no flags are installed yet; start up before changing one"
        ));
    }
    let writer = Writer::acquire();
    let publish =
        &|now: &View<'_>, next: &View<'_>| publish(next, &writer, Purpose::LiveWrite(now));
    if kept.agreed != writer.turn() && written_elsewhere(&kept.resolved.view()).next().is_some() {
        change(&mut kept, publish, &mut |change| change.adopt())?;
    }
    let result = action(&mut kept, publish);
    kept.agreed = writer.turn();
    result
}

pub(crate) fn current<R: HasState>() -> Resolved<R> {
    locked(|kept, _| Ok(kept.resolved.clone())).unwrap_or_else(|_| match &*R::running().0.lock() {
        Kept { stage: Stage::Idle, .. } => Resolved::blank(),
        kept => kept.resolved.clone(),
    })
}

pub(crate) fn write<R: HasState>(
    fill: impl FnOnce(&Resolved<R>, &mut Settings<R>) -> Result<(), Error>,
) -> Result<(), Error> {
    locked(|kept, publish| {
        let mut batch = Settings::new();
        fill(&kept.resolved, &mut batch)?;
        change(kept, publish, &mut |change| change.write(&batch.written()))
    })
}

pub(crate) fn reset<R: HasState>(flag: FlagIndex) -> Result<(), Error> {
    locked::<R, ()>(|kept, publish| {
        change(kept, publish, &mut |change| {
            change.carry_over_except(core::iter::once(flag))?;
            change.resolve()
        })
    })
}

pub(crate) fn reach<R: HasState>(phase: Phase) -> Result<(), Error> {
    locked::<R, ()>(|kept, _| kept.resolved.reach(phase))
}

pub(crate) fn reload<R: HasState>(
    fresh: &View<'_>,
    needs_restart: &mut dyn FnMut(FlagInfo),
) -> Result<(), Error> {
    let result = locked::<R, _>(|kept, publish| {
        change(kept, publish, &mut |change| change.reload(fresh))?;
        Ok((kept.stage == Stage::Frozen).then(|| kept.resolved.clone()))
    })?;
    if let Some(now) = result.as_ref().map(Resolved::view) {
        now.differing(*fresh).filter(|flag| !flag.has(Attributes::LIVE)).for_each(needs_restart);
    }
    Ok(())
}

/// The installed values of a registry.
#[derive(Clone, Copy)]
pub(crate) struct Globals {
    table: &'static Table,
    running: Option<&'static AnyRunning>,
}

impl Globals {
    #[inline]
    pub(crate) fn of<R: HasState>() -> Self {
        let running =
            if const { keeps_state(R::TABLE) } { Some(R::running().erased()) } else { None };
        Self { table: R::TABLE, running }
    }

    /// Lends the values, and holds off writers meanwhile.
    pub(crate) fn with<T>(self, reader: impl FnOnce(&Values<'_>) -> T) -> T {
        #[cfg(feature = "testing")]
        if let Some(running) = super::scope::innermost_of(self.table) {
            return reader(&running.erased().lock().resolved.view().into());
        }
        let kept = self.running.map(AnyRunning::lock);
        let view =
            kept.as_ref().filter(|kept| kept.stage != Stage::Idle).map(|kept| kept.resolved.view());
        let _writer = Writer::acquire();
        reader(&Values { table: self.table, view, is_global: true })
    }
}

/// The flags whose installed values are not those of `view`.
fn written_elsewhere<'a>(
    view: &'a View<'a>,
) -> impl Iterator<Item = (FlagIndex, &'static Storage)> {
    view.table.stored_groups().flat_map(move |(group, storage)| {
        let differs =
            move |flag| with_stored(view.table, storage, flag, |raw| raw != view.raw(flag));
        let changed = storage.region.changed(group.end - group.start);
        changed
            .map(|index| group.flag(index))
            .filter_map(move |flag| differs(flag).then_some((flag, storage)))
    })
}

impl<'a> Change<'a> {
    /// Tells whether an entry is a value for a flag that can change.
    fn takes_effect(&self) -> impl Fn(&Entry) -> bool + Copy + use<'a> {
        let (table, is_frozen) = (self.now.table, self.is_frozen);
        move |entry| entry.is_value() && (!is_frozen || table.row(entry.flag).has(Attributes::LIVE))
    }

    /// Copies what was said and is to be `kept`. Defaults that may change are computed again.
    fn carry_over(&mut self, kept: &mut dyn FnMut(&Entry) -> bool) -> Result<(), Error> {
        let takes_effect = self.takes_effect();
        self.next.log.copy(&self.now.written(), &mut |entry| {
            let is_stale = entry.mark.origin == Origin::Computed && takes_effect(&entry);
            (!is_stale && kept(&entry)).then_some(entry)
        })
    }

    /// Carries over all but the live writes to `flags`.
    fn carry_over_except(&mut self, flags: impl Iterator<Item = FlagIndex>) -> Result<(), Error> {
        let replaced = core::mem::take(&mut self.next.pending);
        flags.for_each(|flag| bitset::insert(replaced, flag.get()));
        let result = self.carry_over(&mut |entry| {
            entry.mark.origin != Origin::Live || !bitset::contains(replaced, entry.flag.get())
        });
        self.next.pending = replaced;
        result
    }

    fn resolve(&mut self) -> Result<(), Error> {
        self.next.frozen = self.is_frozen.then_some(self.now);
        self.next.resolve(None)
    }

    /// Takes the values that another registry has written as live writes of this one's.
    fn adopt(&mut self) -> Result<(), Error> {
        self.carry_over_except(written_elsewhere(self.now).map(|(flag, _)| flag))?;
        for (flag, storage) in written_elsewhere(self.now) {
            let log = &mut self.next.log;
            let failure = with_stored(self.now.table, storage, flag, |raw| {
                log.set(flag, Action::Set, Mark::program(Origin::Live), |out| {
                    match (raw, raw.bytes()) {
                        (Raw::Bits(bits), _) => Ok(Encoded::Bits(bits)),
                        (_, Some(bytes)) => Ok(out.append(bytes).map(|()| Encoded::Appended)?),
                        (_, None) => Ok(Encoded::Unset),
                    }
                })
                .err()
            });
            failure.map_or(Ok(()), Err)?;
        }
        self.resolve()
    }

    fn write(&mut self, batch: &Written<'_>) -> Result<(), Error> {
        let takes_effect = self.takes_effect();
        let writes = batch.entries.iter().filter(|entry| takes_effect(entry));
        let flags = writes.map(|entry| entry.flag);
        self.carry_over_except(flags.clone())?;

        // All become live writes, so their order has to stand for their ranks.
        let origins = batch.entries.iter().map(|entry| entry.mark.origin);
        let above = |&last: &Origin| origins.clone().filter(|&origin| origin > last).min();
        let outranked = core::mem::take(&mut self.next.pending);
        for origin in core::iter::successors(origins.clone().min(), above) {
            find_outranked(batch, origin, outranked);
            let counts = |entry: &Entry| {
                entry.mark.origin == origin
                    && !(entry.is_value() && bitset::contains(outranked, entry.flag.get()))
            };
            let mut entries = batch.entries.iter().filter(|entry| counts(entry));
            entries.try_for_each(|entry| self.admit(batch, entry))?;
            self.next.log.copy(batch, &mut |entry| {
                (counts(&entry) && takes_effect(&entry)).then_some(entry.at(Origin::Live))
            })?;
        }
        self.next.pending = outranked;
        self.resolve()?;

        // A write that a lenient policy lets a rule override would do nothing, so it is refused.
        let next = self.next.view();
        let state = next.state();
        match flags.into_iter().find(|&flag| !state.gives_present(flag, state.unruled(flag))) {
            Some(flag) => {
                let deciders = [state.decider(flag), state.unruled(flag)];
                Err(next.contradiction(Conflict { clash: Clash::Disagreement, flag, deciders }))
            }
            None => Ok(()),
        }
    }

    /// Refuses an entry that cannot take effect, whatever the policy.
    fn admit(&self, batch: &Written<'_>, entry: &Entry) -> Result<(), Error> {
        let (table, source) = (self.now.table, batch.source(entry.mark));
        match entry.action {
            Action::Unknown => {
                let name = batch.name(entry);
                return Err(crate::error::unknown_flag(table, table.dialect, name, source, true));
            }
            Action::Retired | Action::Misspelt => {
                return Err(error!(UnknownFlag, None, "{}", batch.names_no_flag(entry)));
            }
            Action::Reached => return Ok(()),
            Action::Set | Action::Append | Action::Joined | Action::Misused => {}
        }
        let flag = table.flag(entry.flag);
        if entry.is_value() && batch.show(entry).raw == self.now.raw(flag.index) {
            Ok(())
        } else if flag.has(Attributes::CONSTANT) {
            Err(error!(ReadOnly, flag, "{}", crate::error::constancy(flag)))
        } else if self.takes_effect()(entry) {
            Ok(())
        } else {
            Err(error!(
                Frozen,
                flag, "{flag} is frozen; only live flags can change without a restart"
            ))
        }
    }

    fn reload(&mut self, fresh: &View<'_>) -> Result<(), Error> {
        let (now, takes_effect) = (self.now, self.takes_effect());
        self.carry_over(&mut |entry| match entry.mark.origin {
            _ if !takes_effect(entry) => entry.is_value() || entry.action == Action::Reached,
            Origin::Live => sourced(now, entry.flag).eq(sourced(fresh, entry.flag)),
            _ => false,
        })?;
        // Warnings are those of the new sources; their unknown names have been judged already.
        self.next.log.copy(&fresh.written(), &mut |entry| {
            let is_warning = matches!(entry.action, Action::Retired | Action::Misspelt);
            let is_followed = takes_effect(&entry) && entry.mark.origin != Origin::Computed;
            (is_warning || is_followed).then_some(entry)
        })?;
        self.resolve()
    }
}

/// Finds the flags for which a batch has a value of a higher rank in place of those of `origin`.
fn find_outranked(batch: &Written<'_>, origin: Origin, flags: &mut [usize]) {
    flags.fill(0);
    for entry in batch.entries.iter().filter(|entry| entry.mark.origin > origin) {
        // Items are added to those of any rank but a default's.
        if entry.action == Action::Set || (entry.is_value() && !origin.is_explicit()) {
            bitset::insert(flags, entry.flag.get());
        }
    }
}

/// All that the sources say about `flag`, from the highest rank down.
fn sourced<'a>(view: &View<'a>, flag: FlagIndex) -> impl Iterator<Item = Raw<'a>> {
    let said = view.written();
    let top = view.slots[flag].entry.map(EntryIndex::get).and_then(|top| {
        // A joined list was not said. It stands in the place of its last part.
        let is_last_part = |entry: &&Entry| {
            entry.is_value() && (entry.flag, entry.previous) == (flag, view.entries[top].previous)
        };
        said.entries.get(top).or_else(|| said.entries.iter().find(is_last_part))
    });
    let below = move |entry: &&Entry| said.entries.get(entry.previous?.get());
    core::iter::successors(top, below)
        .filter(|entry| entry.mark.origin.is_explicit() && entry.mark.origin != Origin::Live)
        .map(move |entry| said.show(entry).raw)
}
