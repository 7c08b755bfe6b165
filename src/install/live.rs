//! Changes while the program runs. Each is a whole resolution of what start-up was told and what
//! has been written since, so it gives what start-up would have given.

use super::globals::{Values, with_stored};
use super::publish::{Purpose, publish};
use super::{Kept, Stage, keeps_state};
use crate::Error;
use crate::base::bitset;
use crate::cell::Writer;
use crate::flag::Attributes;
use crate::flag::storage::Home;
use crate::registry::{FlagInfo, Registry};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry, Mark};
use crate::rule::solver::{Clash, Conflict};
use crate::rule::state::Decider;
use crate::settings::log::Written;
use crate::settings::resolve::Work;
use crate::settings::{Phase, Resolved, Settings, View, error::error};
use crate::value::{Encoded, Raw};

/// The installed set, and the one that is to take its place.
struct Change<'a> {
    now: &'a View<'a>,
    next: Work<'a>,
    writer: &'a Writer,
    is_frozen: bool,
}

/// Runs `prepare`, which fills and resolves the next set, and then installs that.
fn change<R: Registry>(
    kept: &mut Kept<R>,
    writer: &Writer,
    prepare: &mut dyn FnMut(&mut Change<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (now, mut next) = (kept.resolved.view(), Resolved::blank());
    next.settings.set_policy(kept.resolved.policy());
    let mut change =
        Change { now: &now, next: next.work(), writer, is_frozen: kept.stage == Stage::Frozen };
    prepare(&mut change)?;
    change.publish()?;
    kept.resolved = next;
    Ok(())
}

/// Takes the locks, and catches up with any other registry that shares a live flag.
fn locked<R: Registry, T>(
    action: impl FnOnce(&mut Kept<R>, &Writer) -> Result<T, Error>,
) -> Result<T, Error> {
    const {
        assert!(
            keeps_state(R::TABLE),
            "without `std`, only a registry with live flags remembers its start-up; keep the `Resolved`"
        )
    };
    let mut kept = R::running().0.lock();
    if kept.stage == Stage::Idle {
        return Err(error!(
            NotInstalled,
            None, "no flags are installed yet; start up before changing one"
        ));
    }
    let writer = Writer::acquire();
    if written_elsewhere(&kept.resolved.view()).next().is_some() {
        change(&mut kept, &writer, &mut |change| change.adopt())?;
    }
    action(&mut kept, &writer)
}

pub(crate) fn current<R: Registry>() -> Resolved<R> {
    locked(|kept, _| Ok(kept.resolved.clone())).unwrap_or_else(|_| match &*R::running().0.lock() {
        Kept { stage: Stage::Idle, .. } => Resolved::blank(),
        kept => kept.resolved.clone(),
    })
}

pub(crate) fn write<R: Registry>(
    fill: impl FnOnce(&Resolved<R>, &mut Settings<R>) -> Result<(), Error>,
) -> Result<(), Error> {
    locked(|kept, writer| {
        let mut batch = Settings::new();
        fill(&kept.resolved, &mut batch)?;
        change(kept, writer, &mut |change| change.write(&batch.written()))
    })
}

pub(crate) fn reset<R: Registry>(flag: usize) -> Result<(), Error> {
    locked::<R, ()>(|kept, writer| {
        change(kept, writer, &mut |change| {
            change.carry_over(&mut |entry| {
                entry.mark.origin != Origin::Live || usize::from(entry.flag) != flag
            })?;
            change.resolve()
        })
    })
}

pub(crate) fn reach<R: Registry>(phase: Phase) -> Result<(), Error> {
    locked::<R, ()>(|kept, _| kept.resolved.reach(phase))
}

pub(crate) fn reload<R: Registry>(
    fresh: &View<'_>,
    needs_restart: &mut dyn FnMut(FlagInfo),
) -> Result<(), Error> {
    let result = locked::<R, _>(|kept, writer| {
        change(kept, writer, &mut |change| change.reload(fresh))?;
        Ok((kept.stage == Stage::Frozen).then(|| kept.resolved.clone()))
    })?;
    if let Some(now) = result.as_ref().map(Resolved::view) {
        let differs = |flag: &FlagInfo| {
            !flag.has(Attributes::LIVE) && now.raw(flag.index) != fresh.raw(flag.index)
        };
        now.flags().filter(differs).for_each(needs_restart);
    }
    Ok(())
}

/// Lends the installed values, and holds off writers meanwhile.
pub(crate) fn with_globals<R: Registry, T>(reader: impl FnOnce(&Values<'_>) -> T) -> T {
    let kept = if const { keeps_state(R::TABLE) } { Some(R::running().0.lock()) } else { None };
    let view =
        kept.as_ref().filter(|kept| kept.stage != Stage::Idle).map(|kept| kept.resolved.view());
    let _writer = Writer::acquire();
    reader(&Values { table: R::TABLE, view, is_global: true })
}

/// The live flags whose installed values are not those of `view`.
fn written_elsewhere<'a>(
    view: &'a View<'a>,
) -> impl Iterator<Item = (usize, &'static crate::flag::storage::Storage)> {
    view.table.stored_groups().flat_map(move |(group, storage)| {
        let flags =
            storage.region.changed(group.end - group.start).map(|index| group.start + index);
        let live = flags
            .filter(|&flag| matches!(view.table.row(flag).home, Home::LiveWord | Home::LiveText));
        live.filter(move |&flag| {
            with_stored(view.table, storage, flag, |raw| raw != view.raw(flag))
        })
        .map(move |flag| (flag, storage))
    })
}

impl Change<'_> {
    fn can_change(&self, flag: usize) -> bool {
        !self.is_frozen || self.now.table.row(flag).has(Attributes::LIVE)
    }

    /// Copies what was said and is to be `kept`. Defaults that may change are computed again.
    fn carry_over(&mut self, kept: &mut dyn FnMut(&Entry) -> bool) -> Result<(), Error> {
        let (table, is_frozen) = (self.now.table, self.is_frozen);
        self.next.log.copy(&self.now.written(), &mut |entry| {
            let is_stale = match entry.mark.origin {
                Origin::Computed => {
                    !is_frozen || table.row(entry.flag.into()).has(Attributes::LIVE)
                }
                origin => origin == Origin::Live && !entry.is_value(),
            };
            (!is_stale && kept(&entry)).then_some(entry)
        })
    }

    /// Carries over all but the live writes to `flags`, which are about to be replaced.
    fn carry_over_except(&mut self, flags: impl Iterator<Item = usize>) -> Result<(), Error> {
        let replaced = core::mem::take(&mut self.next.pending);
        flags.for_each(|flag| bitset::insert(replaced, flag));
        let result = self.carry_over(&mut |entry| {
            entry.mark.origin != Origin::Live || !bitset::contains(replaced, entry.flag.into())
        });
        self.next.pending = replaced;
        result
    }

    fn resolve(&mut self) -> Result<(), Error> {
        self.next.frozen = self.is_frozen.then_some(self.now);
        self.next.resolve(None)
    }

    fn publish(&self) -> Result<(), Error> {
        publish(&self.next.view(), self.writer, Purpose::LiveWrite)
    }

    fn adopt(&mut self) -> Result<(), Error> {
        self.carry_over_except(written_elsewhere(self.now).map(|(flag, _)| flag))?;
        for (flag, storage) in written_elsewhere(self.now) {
            let mut result = Ok(());
            with_stored(self.now.table, storage, flag, |raw| {
                result =
                    self.next.log.set(
                        flag,
                        Action::Set,
                        Mark::program(Origin::Live),
                        |out| match (raw, raw.bytes()) {
                            (Raw::Bits(bits), _) => Ok(Encoded::Bits(bits)),
                            (_, Some(bytes)) => {
                                Ok(out.append(bytes).map(|()| Encoded::Appended)?)
                            }
                            (_, None) => Ok(Encoded::Unset),
                        },
                    );
            });
            result?;
        }
        self.resolve()
    }

    fn write(&mut self, batch: &Written<'_>) -> Result<(), Error> {
        let (now, table) = (self.now, self.now.table);
        let flags = batch
            .entries
            .iter()
            .filter(|entry| entry.is_value())
            .map(|entry| usize::from(entry.flag));
        for entry in batch.entries {
            self.admit(batch, entry)?;
        }
        self.carry_over_except(flags.clone())?;
        let is_frozen = self.is_frozen;
        let mut next_origin = batch.entries.iter().map(|entry| entry.mark.origin).min();
        while let Some(origin) = next_origin {
            self.next.log.copy(batch, &mut |entry| {
                let counts = !entry.is_value()
                    || !is_frozen
                    || table.row(entry.flag.into()).has(Attributes::LIVE);
                (counts && entry.mark.origin == origin)
                    .then_some(Entry { mark: Mark { origin: Origin::Live, ..entry.mark }, ..entry })
            })?;
            next_origin = batch
                .entries
                .iter()
                .map(|entry| entry.mark.origin)
                .filter(|&other| other > origin)
                .min();
        }
        self.resolve()?;

        // A write that a lenient policy lets a rule override would do nothing, so it is refused.
        let next = self.next.view();
        let state = next.state();
        for flag in flags.filter(|&flag| !is_frozen || now.table.row(flag).has(Attributes::LIVE)) {
            if let (Decider::Rule(_), given @ Decider::Entry(_)) =
                (state.decider(flag), state.unruled(flag))
                && !state.same(flag, state.bits(flag), state.bits_by(flag, given))
            {
                return Err(next.contradiction(Conflict {
                    clash: Clash::Disagreement,
                    flag,
                    deciders: [state.decider(flag), given],
                }));
            }
        }
        Ok(())
    }

    /// Refuses an entry that cannot take effect, whatever the policy.
    fn admit(&self, batch: &Written<'_>, entry: &Entry) -> Result<(), Error> {
        let table = self.now.table;
        if entry.action == Action::Unknown {
            return Err(crate::parse::unknown_flag(
                table,
                table.dialect,
                batch.name(entry),
                batch.source(entry.mark),
                true,
            ));
        }
        let flag = table.flag(entry.flag.into());
        let changes = entry.action == Action::Misused
            || (entry.is_value() && batch.show(entry).raw != self.now.raw(flag.index));
        match changes {
            true if flag.has(Attributes::CONSTANT) => {
                Err(error!(ReadOnly, flag, "{}", crate::settings::checks::constancy(flag)))
            }
            true if !self.can_change(flag.index) => Err(error!(
                Frozen,
                flag, "{flag} is frozen; only live flags can change without a restart"
            )),
            _ => Ok(()),
        }
    }

    fn reload(&mut self, fresh: &View<'_>) -> Result<(), Error> {
        let (now, is_frozen) = (self.now, self.is_frozen);
        let follows = |entry: &Entry| {
            entry.is_value()
                && (!is_frozen || now.table.row(entry.flag.into()).has(Attributes::LIVE))
        };
        self.carry_over(&mut |entry| match entry.mark.origin {
            Origin::Live => sourced(now, entry.flag.into()).eq(sourced(fresh, entry.flag.into())),
            _ => entry.action == Action::Reached || (entry.is_value() && !follows(entry)),
        })?;
        // Warnings are those of the new sources; their unknown names have been judged already.
        let is_warning = |entry: &Entry| matches!(entry.action, Action::Retired | Action::Misspelt);
        self.next.log.copy(&fresh.written(), &mut |entry| {
            (is_warning(&entry) || (follows(&entry) && entry.mark.origin != Origin::Computed))
                .then_some(entry)
        })?;
        self.resolve()
    }
}

/// What the sources say about `flag`, from the entry that wins back to the first.
fn sourced<'a>(view: &'a View<'a>, flag: usize) -> impl Iterator<Item = Raw<'a>> {
    let said = view.written().entries;
    let chain = core::iter::successors(
        view.entries.get((view.slots[flag].entry as usize).wrapping_sub(1)),
        move |entry| said.get((entry.previous as usize).wrapping_sub(1)),
    );
    chain
        .filter(|entry| entry.mark.origin.is_explicit() && entry.mark.origin != Origin::Live)
        .map(|entry| view.written().show(entry).raw)
}
