//! Changes while the program runs. Writes, resets, reloads and phases all take this one path.

use super::commit::{expect_differences, store};
#[cfg(feature = "operate")]
use super::operate::{Cause, News, Occasion, refresh_snapshots};
use super::publish::Purpose;
use super::revision::Revision;
use super::running::AnyRunning;
use super::scope;
use crate::base::FAST;
use crate::cell::{Latch, Writer};
use crate::error::{Error, error};
use crate::resolve::View;
use core::ops::Range;

/// Makes the next set of a registry.
type Prepare<'a> = &'a mut dyn FnMut(&mut Revision<'_>) -> Result<(), Error>;

/// What becomes of a draft that has passed every check.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Commit,
    #[cfg(feature = "operate")]
    Drop,
}

/// Lets `prepare` make the next set of a registry, and installs that. After an error or a panic,
/// nothing has changed.
#[inline]
pub(crate) fn change(running: &dyn AnyRunning, prepare: Prepare<'_>) -> Result<(), Error> {
    transact(running, Fate::Commit, prepare)
}

pub(super) fn transact(
    running: &dyn AnyRunning,
    fate: Fate,
    prepare: Prepare<'_>,
) -> Result<(), Error> {
    #[cfg(feature = "operate")]
    let _occasion = Occasion::begin(Cause::Write, None);
    let scope = scope::to_write(running.standing().table)?;
    let running = scope.as_ref().map_or(running, scope::Scoped::running);
    if !running.is_installed() {
        return Err(error!(
            NotInstalled,
            None, "this registry has not started; change flags through one that has"
        ));
    }
    expect_differences();
    let writer = Writer::acquire();
    let mut draft = running.draft();
    Revision::within(&mut draft, prepare)?;

    let (now, next) = draft.halves();
    let (now, next) = (now.unwrap_or(next).resolved.view(), next.resolved.view());
    let mut latch = match (fate, &scope) {
        #[cfg(feature = "operate")]
        (Fate::Drop, _) => return check_with_neighbours(&next),
        (Fate::Commit, Some(scope)) => {
            let latch = Latch::acquire();
            scope.publish(&next);
            #[cfg(feature = "operate")]
            if let Some(news) = News::of_write(&now, &next, Some(scope), &latch) {
                news.post(true, &latch);
            }
            latch
        }
        (Fate::Commit, None) => {
            store(&next, &writer, Purpose::LiveWrite(&now, &changed_range(&now, &next)))?
        }
    };
    draft.commit(&mut latch);
    #[cfg(feature = "operate")]
    refresh_snapshots(running.standing().table, &latch);
    Ok(())
}

/// The flags from the first that differs to the last.
fn changed_range(now: &View<'_>, next: &View<'_>) -> Range<usize> {
    if !FAST || now.table.parts.groups.len() == 1 {
        return 0..now.table.len();
    }
    let mut range = None;
    now.for_each_touched_with(next, |flag| {
        if now.differs(next, flag) {
            range.get_or_insert(flag.get()..0).end = flag.get() + 1;
        }
    });
    range.unwrap_or(0..0)
}

/// Refuses what a commit of `next` would. A test's scope has no neighbours.
#[cfg(feature = "operate")]
fn check_with_neighbours(next: &View<'_>) -> Result<(), Error> {
    if scope::around(next.table).is_empty() { super::commit::consult(next) } else { Ok(()) }
}

#[cfg(feature = "operate")]
impl Revision<'_> {
    /// Makes sure that the commit will not be refused, before a step that cannot be taken back.
    pub(crate) fn rehearse(&self) -> Result<(), Error> {
        check_with_neighbours(&self.next.view())
    }
}
